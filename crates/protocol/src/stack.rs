//! The stack of a run, with the chain that goes through it.

use serde::{Deserialize, Serialize};

use crate::State;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stack {
    /// The oldest first, which is also from the highest address down.
    pub frames: Vec<StackFrame>,
    /// What `fs:[0]` holds.
    pub head: u32,
    pub head_changed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StackFrame {
    pub kind: FrameKind,
    pub title: String,
    /// What it is doing or holding, in a few words.
    pub note: String,
    pub is_new: bool,
    /// The event is about this frame's record.
    pub consulted: bool,
    /// The exception has passed it, and it will never run again.
    pub unwound: bool,
    /// The thrown object lies in it, or it is where the fault struck.
    pub is_source: bool,
    pub state: Option<State>,
    /// From the highest address down.
    pub nodes: Vec<StackNode>,
    /// The oldest first.
    pub objects: Vec<StackObject>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StackObject {
    /// `Guard inner`.
    pub label: String,
    /// A row that stands for several objects has none.
    pub status: Option<ObjectStatus>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ObjectStatus {
    UnderConstruction,
    Alive,
    Destroyed,
    NeverFinished,
    NeverDestroyed,
}

impl ObjectStatus {
    pub fn words(self) -> &'static str {
        match self {
            Self::UnderConstruction => "under construction",
            Self::Alive => "alive",
            Self::Destroyed => "destroyed",
            Self::NeverFinished => "never finished",
            Self::NeverDestroyed => "never destroyed",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FrameKind {
    Function,
    /// A catch or a cleanup, which has a return address of its own but uses its function's frame.
    Funclet,
    Runtime,
    /// What is left of a function that returned without unlinking.
    Dead,
    /// Stands for frames that there is no room to show.
    Omitted,
    /// No frame, but drawn like one after them all.
    Heap,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StackNode {
    pub address: u32,
    /// What it is called when it is drawn without its fields.
    pub label: String,
    /// The node that it leads to, if it is on the chain. The last leads to `u32::MAX`.
    pub next: Option<u32>,
    /// The record around it, from the highest address down. The runtime's own nodes show none.
    pub fields: Vec<StackField>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StackField {
    pub address: u32,
    pub name: String,
    /// In hexadecimal, or the name of what it points at.
    pub value: String,
    /// Set for the State field.
    pub state: Option<State>,
    pub changed: bool,
}
