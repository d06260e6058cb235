//! Small parts that any pane may use.

mod advice;
mod choice;
mod code;
mod copyable;
pub mod description;
pub mod drawing;
mod icon;
mod messages;
mod notice;
mod popover;
mod prose;
mod reveal;
mod throw_here;

pub use advice::advice;
pub use choice::{Segmented, Select, labels};
pub use code::{
    Command, badge_label, severity_class, severity_icon, severity_label, state_badge, state_class,
    token_class, tokens,
};
pub use copyable::{copyable, save_as_file, url};
pub use icon::{Icon, icon_button};
pub use messages::{Messages, unavailable};
pub use notice::{megabytes, notice};
pub use popover::Popover;
pub use prose::prose;
pub use reveal::reveal;
pub use throw_here::{ThrowHere, call_of};
