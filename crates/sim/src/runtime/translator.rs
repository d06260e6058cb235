//! `_set_se_translator`: a function of the program's that turns a fault into a C++ exception.
//!
//! It is not called once for the fault, but once for each function with a `try` that the search
//! reaches. What it throws is offered to that function alone. If no catch there takes it, it is
//! destroyed, and the search for the fault goes on.

use super::Task;
use super::context::Raised;
use super::cxx_search::{Question, Scan};
use crate::calls::Hook;
use crate::event::{End, Event};
use crate::node::{Guard, Node};
use crate::process::{Process, Trap};

/// A call of the translator that has not returned.
#[derive(Clone, Copy)]
pub(crate) struct Translation {
    guard: u32,
    scan: Scan,
    /// The dispatcher's guard, which was the head of the chain before the call.
    head: Option<Node>,
}

impl Process {
    pub(super) fn call_translator(&mut self, scan: Scan) -> Result<(), Trap> {
        let Question { frame, raised, .. } = scan.question;
        let pointers = self.add_locals(&[raised.exception, raised.context])?;
        let (guard, head) = (self.add_locals(&[0, 0])?, self.node(self.chain_head()));
        self.link_guard(guard, Guard::Translator)?;
        self.tell(Event::Translate { record: frame.record, translator: self.hooks.translator });
        self.schedule(&[Task::TranslatorReturned(Translation { guard, scan, head })]);
        let code = self.memory.word(raised.exception)?;
        self.call_hook(Hook::Translator, self.hooks.translator, &[code, pointers])
    }

    /// The translator threw nothing, so the fault is left to `catch (...)`.
    pub(super) fn translator_returned(&mut self, translation: Translation) -> Result<(), Trap> {
        self.schedule(&[Task::FindCatch(translation.scan)]);
        self.unlink(translation.guard)
    }

    /// The search for what the translator threw has reached the translator's guard.
    pub(super) fn ask_about_translation(&mut self, guard: u32, raised: Raised) -> Result<(), Trap> {
        let pending = self.tasks.iter().rev().find_map(|task| match *task {
            Task::TranslatorReturned(translation) if translation.guard == guard => {
                Some(translation)
            }
            _ => None,
        });
        let translation = pending.ok_or(End::BadReturn)?;
        self.schedule(&[Task::GiveUpTranslation { translation, exception: raised.exception }]);
        self.ask_frame(Question { raised, is_translated: true, ..translation.scan.question })
    }

    /// No catch has kept the translation. One that threw it again has already unwound the translator.
    pub(super) fn give_up_translation(
        &mut self,
        translation: Translation,
        exception: u32,
    ) -> Result<(), Trap> {
        self.schedule(&[Task::ReturnToFault(translation)]);
        if self.node(translation.guard).is_some() {
            self.schedule(&[Task::Unwind { target: translation.guard, exception }]);
        }
        Ok(())
    }

    pub(super) fn return_to_fault(&mut self, translation: Translation) -> Result<(), Trap> {
        let Translation { guard, head, .. } = translation;
        let was_unwound = self.node(guard).is_none();
        self.unlink(self.chain_head())?;
        self.return_to_routine(guard);
        if was_unwound {
            self.relink(head)?;
        }
        // That was the task for a translator that returns.
        self.tasks.pop();
        Ok(())
    }
}
