//! The runtime's own nodes. It has one on the chain whenever it calls the program, so that it hears
//! of exceptions that are raised in there.

use super::Task;
use super::context::Raised;
use super::{GUARD_HANDLER, address_of};
use crate::event::{End, Termination, code};
use crate::library::Reply;
use crate::node::{Guard, Node, Owner};
use crate::process::{Process, Trap};

impl Process {
    /// Puts a guard on the chain until the call that is about to be made returns.
    pub(super) fn guard_next_call(&mut self, guard: Guard) -> Result<u32, Trap> {
        let node = self.reserve(8)?;
        self.link_guard(node, guard)?;
        self.schedule(&[Task::Unlink(node)]);
        Ok(node)
    }

    pub(super) fn link_guard(&mut self, node: u32, guard: Guard) -> Result<(), Trap> {
        self.link(node, Owner::Guard(guard), address_of(GUARD_HANDLER))
    }

    /// Puts a guard that an unwind has removed back at the head of the chain.
    pub(super) fn relink(&mut self, node: Option<Node>) -> Result<(), Trap> {
        match node {
            Some(Node { address, owner: Owner::Guard(guard) }) => self.link_guard(address, guard),
            _ => Ok(()),
        }
    }

    /// The search reaches a guard that has no catch to offer. A fault may pass one that is around
    /// a destructor, but a second C++ exception may not.
    pub(super) fn pass_guard(&mut self, guard: Guard, raised: Raised) -> Result<(), Trap> {
        if matches!(guard, Guard::Cleanup | Guard::ThrownObject)
            && self.memory.word(raised.exception)? == code::CXX
        {
            self.set_current_exception(raised)?;
            return self.terminate(Termination::ThrowWhileUnwinding);
        }
        Ok(())
    }

    /// The handler of every guard that has more to do than that.
    pub(super) fn guard_handler(&mut self) -> Result<Reply, Trap> {
        let [exception, node, context] = self.arguments()?;
        let raised = Raised { exception, context };
        let Some(Owner::Guard(guard)) = self.node(node).map(|node| node.owner) else {
            return Err(End::BadReturn.into());
        };
        let is_unwinding = self.is_unwinding(exception)?;
        self.begin_routine(GUARD_HANDLER)?;
        self.schedule(&[Task::DECLINE]);
        match (guard, is_unwinding) {
            (Guard::Catch, false) => self.ask_running_catch(node, raised)?,
            (Guard::Catch, true) => self.abandon_catch(node)?,
            (Guard::Translator, false) => self.ask_about_translation(node, raised)?,
            (Guard::Finally, true) => self.finish_interrupted_finally(node)?,
            (Guard::CatchVariable, false) => {
                self.unwind_and_end(node, exception, End::Terminated(Termination::CopyFailed));
            }
            (Guard::TerminateHandler, false) => self.unwind_and_end(node, exception, End::Aborted),
            _ => {}
        }
        Ok(Reply::Later)
    }

    /// What an `__except (1) { abort(); }` at this guard does.
    fn unwind_and_end(&mut self, guard: u32, exception: u32, end: End) {
        self.schedule(&[
            Task::DestroyException(exception),
            Task::Unwind { target: guard, exception },
            Task::End(end),
        ]);
    }
}
