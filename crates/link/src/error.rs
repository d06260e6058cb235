//! Why a link could not be made or opened.

use std::fmt;

use crate::MAX_UNPACKED;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The text has no `vN.` fragment.
    NotALink,
    /// It has a version, or a value for a setting, that this release does not know.
    Newer,
    /// It stops before its checksum.
    Cut,
    /// It does not unpack, or its checksum is wrong.
    Damaged,
    /// Its contents exceed [`MAX_UNPACKED`].
    TooLarge,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotALink => f.write_str(
                "This link is damaged, or is not a trylevel link: the part after # should begin with \"v1.\".",
            ),
            Self::Newer => f.write_str("This link was made by a newer release of trylevel, and needs that release."),
            Self::Cut => f.write_str(
                "This link is damaged: it was cut short. Chat and mail programs do that to long links; ask for it again.",
            ),
            Self::Damaged => f.write_str("This link is damaged: some of its characters have changed. Ask for it again."),
            Self::TooLarge => write!(f, "A link may hold at most {} MiB of text, and this is more.", MAX_UNPACKED >> 20),
        }
    }
}

impl std::error::Error for Error {}
