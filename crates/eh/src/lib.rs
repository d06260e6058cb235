//! What a compiler adds to a function so that 32-bit Windows can unwind through it.
//!
//! Windows finds handlers by walking a linked list that starts at `fs:[0]`. A function with
//! something to do when an exception passes puts a *record* in its frame and links the record's
//! *node* into that list. The record also holds the *state*, a number that says which `try` blocks
//! and destructors are live; tables tell the runtime what each number means.
//!
//! LLVM does this in one pass, X86WinEHState. Here it is two stages, so that each can be shown:
//!
//! 1. [`register`] numbers the states, builds the record, links it on entry and unlinks it on return.
//! 2. [`Lowering::store_states`] keeps the state true at every call that can raise.
//!
//! Before them comes what `llc` does to prepare a function, for the few that need it.
//! [`switch_personality`] may run first of all. [`Frame::of`] reads the result back, whoever made it.

mod escapes;
pub mod form2015;
mod frame;
mod naming;
mod numbering;
mod pass;
mod placement;
mod prepare;
mod reason;
mod record;
mod registration;
mod runtime;
mod scope;
mod setjmp;
mod sites;
mod stores;
mod switch;
mod tables;
pub mod x64;

pub use frame::{Frame, Role, displacement};
pub use naming::{Lines, Names, Place, StateName, catch_clause, value_name, variable_name};
pub use pass::{Analysis, Lowering, Outcome, register};
pub use placement::{CallFact, Placed, Placement, Store, StoreCause, Verdict, states_on_entry};
pub use prepare::Prepared;
pub use reason::{Why, stored_state};
pub use scope::LeftAlone;
pub use sites::{Harmless, emits_no_code};
pub use switch::{Loss, Rewrite, SwitchNote, switch_personality};
pub use tables::{Action, Code, Handler, Numbering, StateRow, TryBlock};
pub use trylevel_ir::Funclets;
pub use trylevel_win32::*;
