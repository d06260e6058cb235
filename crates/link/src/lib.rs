//! A whole playground in the fragment of a URL.
//!
//! ```text
//! v1.BASE64URL( ZLIB( settings as one line of JSON, "\n", the IR ) )
//! ```
//!
//! The zlib stream is primed with a dictionary of common IR, which shortens a typical link by two
//! thirds, and ends in a checksum, so that a damaged or cut link is noticed.
//!
//! ```
//! use trylevel_link::{Personality, Settings, decode, encode};
//!
//! let settings = Settings { personality: Some(Personality::Seh3), ..Settings::default() };
//! let url = format!("https://example.org/#{}", encode("declare void @f()", &settings)?);
//! let link = decode(&url)?;
//! assert_eq!((link.ir.as_str(), link.settings), ("declare void @f()", settings));
//! # Ok::<(), trylevel_link::Error>(())
//! ```

mod compile;
mod error;
mod exercise;
mod pack;
mod run;
mod settings;
mod unpack;

pub use compile::*;
pub use error::Error;
pub use exercise::*;
pub use pack::{Packer, encode};
pub use run::Run;
pub use settings::*;
pub use unpack::{decode, is_link};

/// What a link carries.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub ir: String,
    pub settings: Settings,
}

/// The most that a link may unpack to, in bytes.
pub const MAX_UNPACKED: usize = 32 << 20;

const VERSION: &str = "1";
/// Frozen: every version 1 link ever made refers to these bytes.
const DICTIONARY: &[u8] = include_bytes!("dictionary-v1.txt");
const WINDOW_BITS: u8 = 15;
/// How much is packed or unpacked in one call to zlib.
const CHUNK: usize = 64 << 10;
