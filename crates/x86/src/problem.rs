//! What the back end says when it cannot compile something.

/// A sentence that names what stands in the way. The caller knows where it is.
#[derive(Debug)]
pub struct Problem(pub String);

pub type Result<T> = std::result::Result<T, Problem>;

pub fn unsupported<T>(what: impl std::fmt::Display) -> Result<T> {
    Err(Problem(format!("the back end does not support {what}")))
}

pub fn invalid<T>(why: &str) -> Result<T> {
    Err(Problem(why.into()))
}
