//! The Run tab's part of a link. The rules in `settings.rs` hold here too.

use serde::{Deserialize, Serialize};

use crate::settings::is_default;

/// Values, rules and switches are spelled as on the command line. What is left out, the engine chooses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    /// The IR name of the function to call.
    #[serde(skip_serializing_if = "is_default")]
    pub entry: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub arguments: Vec<String>,
    /// Rules such as `f#2@1=throw:.H`, or `f/g#1of2~…@1=throw:.H`, whose name for the call outlives edits.
    /// An empty list lets every call return.
    #[serde(skip_serializing_if = "is_default")]
    pub calls: Option<Vec<String>>,
    #[serde(skip_serializing_if = "is_default")]
    pub outer_frame: Option<bool>,
    /// `false` lets the runtime call frame handlers that the compiler did not list.
    #[serde(skip_serializing_if = "is_default")]
    pub safe_seh: Option<bool>,
    /// Such as `store:f#2`.
    #[serde(skip_serializing_if = "is_default")]
    pub switches: Vec<String>,
    /// Such as `.?AUNotFound@@=.?AUError@@`: the bases that the user has named.
    #[serde(skip_serializing_if = "is_default")]
    pub bases: Vec<String>,
    /// How many steps have been taken.
    #[serde(skip_serializing_if = "is_default")]
    pub step: Option<u32>,
}
