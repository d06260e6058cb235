//! What is known of one object, from its constructor to its end. Times are steps of the run.

use std::rc::Rc;

use trylevel_protocol::ObjectStatus;
use trylevel_sim::{End, Site};

pub(super) struct Life {
    /// A block from `new` in which no constructor was seen has none.
    pub class: Option<Rc<str>>,
    pub address: u32,
    pub home: Home,
    /// The nearest call in the user's own code.
    pub made_at: Option<Site>,
    /// The `new` in the user's own code that made room for it.
    pub allocated_at: Option<Site>,
    pub role: Role,

    pub begun: u32,
    pub built: Option<u32>,
    pub thrown: Option<u32>,
    pub end: Option<(u32, Fate)>,
    /// When its frame or its block was given up.
    pub vanished: Option<u32>,
    /// Why the last unwind that came by would have left it alive.
    pub passed_over: Option<Miss>,
    /// For one on the heap: where an exception first skipped code that might have deleted it.
    pub interrupted_at: Option<Site>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Home {
    /// `depth` indexes the process's frames, and `slot` the unit's.
    Frame {
        depth: usize,
        unit: u32,
        slot: Option<usize>,
    },
    Heap {
        block: u32,
    },
    Static,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Shown,
    /// A base or a member of another object, or one of the library's own.
    Hidden,
    /// A state says that it is alive, but nothing has yet borne that out.
    Suspected,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Destroyed,
    /// The constructor was left by a throw, or else by a fault or a `longjmp`.
    Unfinished {
        by_throw: bool,
    },
    /// It was still on the heap when the program exited.
    Leaked,
    Missed(Miss),
}

/// Why a finished object's destructor never ran.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Miss {
    Freed,
    /// Its function was compiled with /EHs, and took no notice of the unwind.
    Synchronous {
        is_fault: bool,
    },
    SwitchedStore,
    /// Another destructor of its frame faulted during the unwind.
    Interrupted,
    /// The frame's state did not list it.
    Unlisted,
    /// Its memory was given up, or used again, with no unwind.
    Dropped,
    /// The process ended first.
    Ended(End),
}

impl Life {
    pub fn status_at(&self, step: u32) -> Option<ObjectStatus> {
        let has_come = |time: Option<u32>| time.is_some_and(|time| time <= step);
        if step < self.begun || has_come(self.vanished) {
            return None;
        }
        Some(match self.end.filter(|&(time, _)| time <= step) {
            Some((_, Fate::Destroyed)) => ObjectStatus::Destroyed,
            Some((_, Fate::Unfinished { .. })) => ObjectStatus::NeverFinished,
            Some((_, Fate::Leaked | Fate::Missed(_))) => ObjectStatus::NeverDestroyed,
            None if has_come(self.built) => ObjectStatus::Alive,
            None => ObjectStatus::UnderConstruction,
        })
    }
}
