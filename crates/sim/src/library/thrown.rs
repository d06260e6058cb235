//! The exceptions that the library throws by itself.
//!
//! The program may never have seen their classes, so the library has its own copy of the tables
//! that a compiler makes for a class and for a `throw`. Types are compared by name, so that is enough.

use super::{Reply, find};
use crate::layout::LIBRARY_DATA;
use crate::memory::{Access, Memory, PAGE_SIZE};
use crate::process::{Process, Trap};

#[derive(Clone, Copy)]
pub(super) enum Thrown {
    Alloc,
    Cast,
    Typeid,
    InvalidArgument,
    Length,
    Range,
}

/// Each class and its bases, in the order of [`Thrown`].
const CLASSES: [&[&str]; 6] = [
    &["bad_alloc", "exception"],
    &["bad_cast", "exception"],
    &["bad_typeid", "exception"],
    &["invalid_argument", "logic_error", "exception"],
    &["length_error", "logic_error", "exception"],
    &["out_of_range", "logic_error", "exception"],
];

/// The messages of the first few. The others are given theirs by the caller.
const MESSAGES: [&str; 3] =
    ["bad allocation", "Bad dynamic_cast!", "Attempted a typeid of nullptr pointer!"];

/// The page starts with a row for each class: its ThrowInfo, its vftable and its message.
const TABLES: u32 = LIBRARY_DATA + PAGE_SIZE;
const ROW_SIZE: u32 = 12;

/// A `std::exception` is a vftable, a message, and whether to free the message.
const OBJECT_SIZE: u32 = 12;

pub(super) const DESTRUCTOR: &str = "??_Gexception@std@@UAEPAXI@Z";
pub(super) const WHAT: &str = "?what@exception@std@@UBEPBDXZ";

pub(super) fn write_tables(memory: &mut Memory) {
    memory.protect(TABLES, PAGE_SIZE, Access::Write);
    let mut page = Page { memory, next: TABLES + ROW_SIZE * CLASSES.len() as u32 };
    let [destructor, what] = [DESTRUCTOR, WHAT].map(|name| find(name).expect("in the library"));
    for (index, names) in CLASSES.iter().enumerate() {
        let descriptor = |name| page.add(&[0, 0], &format!(".?AV{name}@std@@"));
        let types: Vec<u32> = names.iter().map(descriptor).collect();
        let count = types.len() as u32;

        let catchable = |&ty| page.add(&[0, ty, 0, u32::MAX, 0, OBJECT_SIZE, 0], "");
        let catchables: Vec<u32> = [count].into_iter().chain(types.iter().map(catchable)).collect();
        let catchables = page.add(&catchables, "");
        let throw_info = page.add(&[0, 0, 0, catchables], "");

        let bases: Vec<u32> =
            types.iter().map(|&ty| page.add(&[ty, 0, 0, u32::MAX, 0, 0], "")).collect();
        let bases = page.add(&bases, "");
        let hierarchy = page.add(&[0, 0, count, bases], "");
        let locator = page.add(&[0, 0, 0, types[0], hierarchy], "");
        let vftable = page.add(&[locator, destructor, what], "") + 4;

        let message = MESSAGES.get(index).map_or(0, |message| page.add(&[], message));
        let row = TABLES + ROW_SIZE * index as u32;
        page.memory.set_words(row, &[throw_info, vftable, message]).expect("just mapped");
    }
}

struct Page<'a> {
    memory: &'a mut Memory,
    next: u32,
}

impl Page<'_> {
    fn add(&mut self, words: &[u32], text: &str) -> u32 {
        let bytes: Vec<u8> =
            words.iter().flat_map(|word| word.to_le_bytes()).chain(text.bytes()).collect();
        let address = self.next;
        self.memory.write(address, &bytes).expect("the tables fit in a page");
        self.next = (address + bytes.len() as u32 + 1).next_multiple_of(4);
        address
    }
}

impl Process {
    /// Throws from the library function that has just been called.
    pub(super) fn throw_from(&mut self, name: &'static str, what: Thrown) -> Result<Reply, Trap> {
        let [argument] = self.arguments()?;
        self.begin_routine(name)?;
        self.throw_standard(what, argument)?;
        Ok(Reply::Later)
    }

    /// `message` is for a class that has none of its own.
    pub(super) fn throw_standard(&mut self, what: Thrown, message: u32) -> Result<(), Trap> {
        let [throw_info, vftable, own] = self.memory.words(TABLES + ROW_SIZE * what as u32)?;
        let object = self.add_locals(&[vftable, if own == 0 { message } else { own }, 0])?;
        self.throw(object, throw_info, None)
    }
}
