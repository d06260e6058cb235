//! The back end: IR that has been through the state pass becomes a [`machine::Program`].

pub mod listing;
pub mod machine;
