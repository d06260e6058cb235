//! The IR as the state holds it.

use std::cell::LazyCell;
use std::rc::Rc;

type Contents = LazyCell<String, Box<dyn FnOnce() -> String>>;

/// One version of the editor's text. It is copied out of the editor only if someone reads it, so a
/// keystroke costs the same in a large module as in a small one. Versions are compared by identity.
#[derive(Clone)]
pub struct Text {
    contents: Rc<Contents>,
    is_empty: bool,
}

impl Text {
    /// Line ends become `\n`, as they do in the editor, so that its offsets are also the engine's.
    pub fn new(text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self::lazy(text.is_empty(), move || text)
    }

    pub fn lazy(is_empty: bool, read: impl FnOnce() -> String + 'static) -> Self {
        Self { contents: Rc::new(LazyCell::new(Box::new(read))), is_empty }
    }

    pub fn as_str(&self) -> &str {
        &self.contents
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::new("")
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.contents, &other.contents)
    }
}
