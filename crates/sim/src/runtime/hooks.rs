//! The functions that a program installs to hear of exceptions, apart from those on the chain.

#[derive(Clone, Default)]
pub(crate) struct Hooks {
    pub terminate_handler: u32,
    pub unhandled_filter: u32,
}
