//! The model of Windows and of the C++ runtime.
//!
//! The real routines call back into the program, and often never return. A run must also be able to
//! stop, and be copied, at any point. So a routine here is not a Rust function that is under way, but
//! a frame with a list of [`Task`]s. Each task does one thing, and may schedule more or make a call.

mod context;
mod cxx_catch;
mod cxx_object;
mod cxx_search;
mod dispatch;
mod guards;
mod hooks;
mod jump;
mod raise;
mod routines;
mod seh;
mod stand_in;
mod start;
mod thread;
mod translator;
mod unwind;

pub(crate) use cxx_catch::Catch;
pub use dispatch::DISPATCHER;
pub(crate) use hooks::Hooks;
pub(crate) use routines::ROUTINES;
pub(crate) use stand_in::StandIns;

use crate::event::{End, Event};
use crate::library::{self, Sort};
use crate::node::Node;
use crate::process::{Process, Trap};
use context::Raised;
use cxx_search::{CxxFrame, Scan};
use dispatch::Search;
use seh::SehFrame;
use translator::Translation;

/// Two routines that the program cannot name, and only meets as addresses.
const GUARD_HANDLER: &str = "guard's handler";
const START_UP_FILTER: &str = "start-up code's filter";

fn address_of(routine: &str) -> u32 {
    library::find(routine).expect("it is one of ROUTINES")
}

/// What a handler tells the dispatcher.
const CONTINUE_EXECUTION: u32 = 0;
const CONTINUE_SEARCH: u32 = 1;

#[derive(Clone, Copy)]
pub(crate) enum Task {
    /// Calls a function of the program that takes no arguments.
    Call(u32),
    /// Returns from the routine, removing `pops` bytes of arguments.
    Return {
        result: u32,
        pops: u32,
    },
    Unlink(u32),
    Tell(Event),
    End(End),

    // The life of the process.
    LinkOuterFrame,
    CallEntry,
    EntryReturned,
    Exit(i32),
    /// The outer frame, at this node, has caught an exception.
    LandInOuterFrame {
        node: u32,
        exception: u32,
    },

    // The dispatcher.
    AskVectored {
        raised: Raised,
        from: i32,
    },
    TakeVectoredAnswer {
        raised: Raised,
        rank: i32,
    },
    Search(Search),
    TakeAnswer(Search),
    TakeLastAnswer(Raised),

    // RtlUnwind.
    Unwind {
        target: u32,
        exception: u32,
    },
    UnwindNext {
        target: u32,
        exception: u32,
        previous: u32,
    },

    // __CxxFrameHandler3.
    FindCatch(Scan),
    BuildCatchObject(Scan),
    KeepDispatcher {
        guard: Option<Node>,
        exception: u32,
    },
    RunCleanups {
        frame: CxxFrame,
        until: i32,
    },
    LeaveState {
        frame: CxxFrame,
        state: i32,
        until: i32,
    },
    CleanupReturned,
    EnterCatch(Scan),
    TakeRethrow {
        guard: u32,
        exception: u32,
    },
    // These three name a catch by its guard.
    StopCatch(u32),
    CatchEnded(u32),
    SearchOn(u32),
    ReleaseException(Catch),
    Continue {
        frame: CxxFrame,
        at: u32,
    },
    DestroyException(u32),

    // The translator.
    TranslatorReturned(Translation),
    GiveUpTranslation {
        translation: Translation,
        exception: u32,
    },
    ReturnToFault(Translation),

    // _except_handler3 and 4.
    AskScope {
        frame: SehFrame,
        exception: u32,
        state: i32,
        tried: bool,
    },
    TakeFilterResult {
        frame: SehFrame,
        exception: u32,
        state: i32,
    },
    RunFinally {
        frame: SehFrame,
        until: i32,
    },
    FinallyReturned {
        guard: u32,
        frame: SehFrame,
        until: i32,
    },
    EnterExcept {
        frame: SehFrame,
        state: i32,
    },

    // longjmp, with the address of its jmp_buf.
    UnwindJumpFrame(u32),
    Land {
        buffer: u32,
        value: u32,
    },

    Sort(Sort),
    /// `operator new`, for this many bytes, after its handler has run.
    TryNew(u32),
}

impl Task {
    const DECLINE: Self = Self::Return { result: CONTINUE_SEARCH, pops: 0 };
}

impl Process {
    pub(crate) fn perform(&mut self, task: Task) -> Result<(), Trap> {
        match task {
            Task::Call(function) => self.call_and_tell(function, &[]),
            Task::Return { result, pops } => self.return_from_routine(result, pops),
            Task::Unlink(node) => self.unlink(node),
            Task::Tell(event) => {
                self.tell(event);
                Ok(())
            }
            Task::End(end) => Err(end.into()),

            Task::LinkOuterFrame => self.link_outer_frame(),
            Task::CallEntry => self.call_entry(),
            Task::EntryReturned => self.entry_returned(),
            Task::Exit(status) => self.exit(status),
            Task::LandInOuterFrame { node, exception } => self.land_in_outer_frame(node, exception),

            Task::AskVectored { raised, from } => self.ask_vectored(raised, from),
            Task::TakeVectoredAnswer { raised, rank } => self.take_vectored_answer(raised, rank),
            Task::Search(search) => self.search(search),
            Task::TakeAnswer(search) => self.take_answer(search),
            Task::TakeLastAnswer(raised) => self.take_last_answer(raised),

            Task::Unwind { target, exception } => self.unwind(target, exception),
            Task::UnwindNext { target, exception, previous } => {
                self.unwind_next(target, exception, previous)
            }

            Task::FindCatch(scan) => self.find_catch(scan),
            Task::BuildCatchObject(scan) => self.build_catch_object(scan),
            Task::KeepDispatcher { guard, exception } => self.keep_dispatcher(guard, exception),
            Task::RunCleanups { frame, until } => self.run_cleanups(frame, until),
            Task::LeaveState { frame, state, until } => self.leave_state(frame, state, until),
            Task::CleanupReturned => self.count_uncaught(-1),
            Task::EnterCatch(scan) => self.enter_catch(scan),
            Task::TakeRethrow { guard, exception } => self.take_rethrow(guard, exception),
            Task::StopCatch(guard) => self.stop_catch(guard),
            Task::CatchEnded(guard) => self.catch_ended(guard),
            Task::SearchOn(guard) => self.search_on(guard),
            Task::ReleaseException(catch) => self.release_exception(catch, false),
            Task::Continue { frame, at } => self.continue_after_catch(frame, at),
            Task::DestroyException(exception) => self.destroy_exception(exception, false),

            Task::TranslatorReturned(translation) => self.translator_returned(translation),
            Task::GiveUpTranslation { translation, exception } => {
                self.give_up_translation(translation, exception)
            }
            Task::ReturnToFault(translation) => self.return_to_fault(translation),

            Task::AskScope { frame, exception, state, tried } => {
                self.ask_scope(frame, exception, state, tried)
            }
            Task::TakeFilterResult { frame, exception, state } => {
                self.take_filter_result(frame, exception, state)
            }
            Task::RunFinally { frame, until } => self.run_finally(frame, until),
            Task::FinallyReturned { guard, .. } => self.unlink(guard),
            Task::EnterExcept { frame, state } => self.enter_except(frame, state),

            Task::UnwindJumpFrame(buffer) => self.unwind_jump_frame(buffer),
            Task::Land { buffer, value } => self.land(buffer, value),

            Task::Sort(sort) => self.sort(sort),
            Task::TryNew(size) => self.try_new(size),
        }
    }

    fn call_and_tell(&mut self, function: u32, arguments: &[u32]) -> Result<(), Trap> {
        if self.image.instruction(function).is_some() {
            self.tell(Event::Call { caller: None, callee: function });
        }
        self.call(function, arguments)
    }
}
