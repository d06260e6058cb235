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
}

/// The mangled name and the message of each, in the order of [`Thrown`].
const CLASSES: [(&str, &str); 3] = [
    (".?AVbad_alloc@std@@", "bad allocation"),
    (".?AVbad_cast@std@@", "Bad dynamic_cast!"),
    (".?AVbad_typeid@std@@", "Attempted a typeid of nullptr pointer!"),
];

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
    let base = page.add(&[0, 0], ".?AVexception@std@@");
    for (row, (name, message)) in (TABLES..).step_by(ROW_SIZE as usize).zip(CLASSES) {
        let own = page.add(&[0, 0], name);

        let [first, second] =
            [own, base].map(|ty| page.add(&[0, ty, 0, u32::MAX, 0, OBJECT_SIZE, 0], ""));
        let catchables = page.add(&[2, first, second], "");
        let throw_info = page.add(&[0, 0, 0, catchables], "");

        let bases = [own, base].map(|ty| page.add(&[ty, 0, 0, u32::MAX, 0, 0], ""));
        let bases = page.add(&bases, "");
        let hierarchy = page.add(&[0, 0, 2, bases], "");
        let locator = page.add(&[0, 0, 0, own, hierarchy], "");
        let vftable = page.add(&[locator, destructor, what], "") + 4;

        let message = page.add(&[], message);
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
        self.begin_routine(name)?;
        self.throw_standard(what)?;
        Ok(Reply::Later)
    }

    pub(super) fn throw_standard(&mut self, what: Thrown) -> Result<(), Trap> {
        let [throw_info, vftable, message] = self.memory.words(TABLES + ROW_SIZE * what as u32)?;
        let object = self.add_locals(&[vftable, message, 0])?;
        self.throw(object, throw_info, None)
    }
}
