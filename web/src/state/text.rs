//! The IR as the state holds it.

use std::cell::LazyCell;
use std::rc::Rc;

type Contents = LazyCell<String, Box<dyn FnOnce() -> String>>;

/// One version of the editor's text. It is copied out of the editor only if someone reads it, so a
/// keystroke costs the same in a large module as in a small one. Versions are compared by identity.
#[derive(Clone)]
pub struct Text {
    contents: Rc<Contents>,
    /// In UTF-16 units, as the editor counts.
    length: usize,
}

impl Text {
    /// Line ends become `\n`, as they do in the editor, so that its offsets are also the engine's.
    pub fn new(text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self::lazy(text.encode_utf16().count(), move || text)
    }

    pub fn lazy(length: usize, read: impl FnOnce() -> String + 'static) -> Self {
        Self { contents: Rc::new(LazyCell::new(Box::new(read))), length }
    }

    pub fn as_str(&self) -> &str {
        &self.contents
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn length(&self) -> usize {
        self.length
    }

    /// Whether the two have the same contents. Seldom has to read them to tell.
    pub fn reads_as(&self, other: &Self) -> bool {
        self == other || self.length == other.length && self.as_str() == other.as_str()
    }

    /// Seldom has to read the text to tell.
    pub fn is(&self, other: &str) -> bool {
        (self.length == other.len() || !other.is_ascii()) && self.as_str() == other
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
