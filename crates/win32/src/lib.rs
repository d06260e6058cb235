//! What the compiler and the runtime have to agree on, and how to recognise it in IR.

pub mod adjectives;
mod dialect;
mod personality;
mod record;

pub use dialect::{has_chained_pads, is_asynchronous, is_of_2015};
pub use personality::Personality;
pub use record::{FS_SEGMENT, Field, Member, NODE_TYPE, State, is_list_head, member_names};
