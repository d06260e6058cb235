//! Runs a machine program against a model of the Win32 runtime.
//!
//! An [`Image`] is the program laid out in 32-bit memory. A [`Process`] runs it a step at a time,
//! as a [`Scenario`] says, and tells of each thing worth knowing in an [`Event`]. The runtime finds
//! the chain, the states and the tables where the real one does: in that memory.
//!
//! A run is deterministic and a process is cheap to clone. That is all a [`Recording`] needs to go
//! back in time, and all that [`compare`] and [`explore`] need to ask what else could have happened.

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

pub use calls::{Frame, Phase};
pub use cpu::Cpu;
pub use event::*;
pub use image::{Image, Instruction, LoadError, Site, Throwable};
pub use memory::{Memory, Violation};
pub use node::{Guard, Node, Owner, Record, Scheme};
pub use process::Process;
pub use recording::{Moment, Recording};
pub use runtime::DISPATCHER;
pub use scenario::{Outcome, Rule, Scenario, Switch, Value};
