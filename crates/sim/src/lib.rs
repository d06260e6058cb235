//! Runs a machine program against a model of the Win32 runtime.
//!
//! An [`Image`] is the program laid out in 32-bit memory. A [`Process`] runs it a step at a time,
//! as a [`Scenario`] says, and tells of each thing worth knowing in an [`Event`]. The runtime finds
//! the chain, the states and the tables where the real one does: in that memory.
//!
//! A run is deterministic and a process is cheap to clone. That is all a [`Recording`] needs to go
//! back in time, and all that [`compare`] and [`explore`] need to ask what else could have happened.
//!
//! Read it from the bottom up:
//!
//! 1. `layout`, `memory`, `node`, `tables` and `event` are plain data, and `cpu` runs one instruction.
//! 2. `process` is the loop. `calls`, `chain`, `runtime` and `library` are the rest of its methods.
//! 3. `recording`, `compare` and `explore` use a process from outside.

mod calls;
mod chain;
pub mod compare;
mod cpu;
mod event;
pub mod explore;
mod image;
pub mod layout;
mod library;
pub mod limits;
mod memory;
mod node;
mod process;
mod recording;
mod runtime;
mod scenario;
pub mod tables;
mod trap;

pub use calls::{Frame, Hook};
pub use cpu::Cpu;
pub use event::*;
pub use image::{Image, Instruction, LoadError, Read, Site, Throwable};
pub use memory::{Memory, Violation};
pub use node::{Guard, Node, Owner, Record};
pub use process::Process;
pub use recording::Recording;
pub use runtime::DISPATCHER;
pub use scenario::{Base, Outcome, Rule, Scenario, Switch, Value};
pub use trylevel_win32::{Field, Personality};
