//! One plain sentence for each event.

use trylevel_sim::{Event, Exception, Moment, Passing, Process, Recording, code};
use trylevel_views::text::printable;
use trylevel_x86::machine::Role;

use crate::Loaded;
use crate::words::{capitalised, fault_name, span_of};

impl Loaded<'_> {
    pub(crate) fn sentence_at(&self, recording: &Recording, index: usize) -> String {
        let moment = recording.moments()[index];
        let printed = match moment.event {
            Event::Output { length, .. } => {
                &recording.output()[(moment.printed - length) as usize..moment.printed as usize]
            }
            _ => &[],
        };
        self.sentence(moment, printed)
    }

    /// `printed` is what the event's step printed.
    pub(crate) fn sentence(&self, moment: Moment, printed: &[u8]) -> String {
        let who = moment.event.record().map(|record| self.owner(record)).unwrap_or_default();
        capitalised(&match moment.event {
            Event::OuterFrame => "an outer frame that catches everything puts the first node on the chain".into(),
            Event::Call { caller: None, callee } => format!("`{}` is called", self.name_at(callee)),
            Event::Call { caller: Some(caller), callee } if self.is_hidden_at(caller) => {
                format!("the library calls `{}`", self.name_at(callee))
            }
            Event::Call { caller: Some(caller), callee } => {
                format!("`{}` calls `{}`", self.name_at(caller), self.name_at(callee))
            }
            Event::StoodIn { callee, value } => {
                let value = value.map_or(String::new(), |value| format!(" {}", value as i32));
                let reason = if self.image.is_undefined(callee) { "is only declared" } else { "is skipped" };
                format!("`{}` {reason}, so it simply returns{value}", self.name_at(callee))
            }
            Event::Output { .. } => format!("the program prints `{}`", excerpt(printed)),

            Event::Link { .. } => format!(
                "{who} links its record: Next keeps the old head of the chain, and `fs:[0]` points at the new node"
            ),
            Event::Unlink { .. } => format!("{who} unlinks its record: `fs:[0]` gets back what Next has kept"),
            Event::Store { record, old, new, written, first, switched } => match (switched && !self.keeps_answers, first) {
                (true, _) if new != old || new == written => self.switched_store(&who, new, written),
                (true, true) => format!("{who} leaves out its first store, so State holds {old}, which the stack happened to have there"),
                (true, false) => format!("{who} would store state {written} here, but State stays {old}"),
                (false, true) if new < 0 => format!("{who} sets up its record, starting in state {new}: no scope is live yet"),
                (false, _) => {
                    let meaning = record.function.and_then(|unit| self.meaning(unit, new));
                    format!("{who} stores state {new}{}", meaning.map_or(String::new(), |meaning| format!(": {meaning}")))
                }
            },
            Event::UnlinkSwitchedOff { .. } => format!("{who} would unlink its record here, but `fs:[0]` stays as it is"),
            Event::DeadRecord { .. } => format!(
                "{who} returns while `fs:[0]` still points into its frame, which the next call will overwrite"
            ),

            Event::Raise { exception, by } => self.raise(exception, by, moment.pc),
            Event::Rethrow { exception: Exception::Rethrow } => {
                "`throw;` raises an exception with no object, and no catch is running whose object it could stand for".into()
            }
            Event::Rethrow { exception } => {
                format!("`throw;` raises an exception with no object, which stands for the caught {}", self.bare_kind_of(exception))
            }
            Event::AskVectored { handler } => {
                format!("first, though, it calls the vectored handler `{}`, which is not on the chain", self.name_at(handler))
            }
            Event::AskLastFilter { filter } => {
                format!("the chain ends with no taker, so the unhandled-exception filter `{}` has the last word", self.name_at(filter))
            }
            Event::Ask { .. } => format!("the dispatcher reaches the node of {who} and asks its handler about the exception"),
            Event::AskCatchGuard { .. } => {
                format!("the dispatcher reaches the node that guards the running catch of {who}, and asks it first")
            }
            Event::Ignore { unwinding: false, .. } => {
                format!("{who} was compiled for C++ exceptions only (/EHs), so its handler passes this one on")
            }
            Event::Ignore { unwinding: true, .. } => {
                format!("{who} was compiled for C++ exceptions only (/EHs), so this unwind runs none of its destructors")
            }
            Event::PassBreakpoint { .. } => {
                format!("a breakpoint is meant for a debugger, so no catch of {who} takes it, not even `catch (...)`")
            }
            Event::NothingToCatch { .. } => {
                format!("there is no thrown object, so no catch of {who} takes the exception, not even `catch (...)`")
            }
            Event::Translate { translator, .. } => format!(
                "this is no C++ exception, so the handler of {who} calls the translator `{}`, which may throw one in its place",
                self.name_at(translator)
            ),
            Event::DropTranslation { .. } => {
                format!("{who} has no catch for what the translator threw, so that is given up, and the search will go on with the original exception")
            }
            Event::TakeRethrow { .. } => {
                format!("the guard takes the `throw;` itself, to end the running catch of {who} and destroy its locals")
            }
            Event::SearchOn { .. } => {
                format!("the catch of {who} is over but its exception lives, so the search that had found that catch goes on")
            }
            Event::Clause { record, state, row, clause, accepts } => {
                let block = self.clause(record, row, clause).map(|(row, _)| span_of(row)).unwrap_or_default();
                let (catch, thrown) = (self.catch_at(record, row, clause), self.thrown_at(moment));
                match accepts {
                    true => format!("state {state} lies in try block {block}, and `{catch}` accepts {thrown}"),
                    false => format!("state {state} lies in try block {block}, but `{catch}` does not accept {thrown}"),
                }
            }
            Event::Decline { record, state, tried, within_catch } => {
                let is_cxx = record.function.is_some_and(|unit| self.func_info(unit).is_some());
                let reason = match (tried, is_cxx) {
                    (true, true) => format!("{who} has no other catch for state {state}"),
                    (true, false) => format!("{who} has no other filter for state {state}"),
                    (false, _) if within_catch => format!("state {state} lies in no try block inside that catch"),
                    (false, true) => format!("state {state} lies in no try block of {who}"),
                    (false, false) => format!("state {state} lies in no `__try` of {who} that has a filter"),
                };
                if within_catch { reason } else { format!("{reason}, so the search goes on to the next node") }
            }
            Event::PassFinally { state, .. } => {
                format!("row {state} of the scope table has no filter: it is a cleanup, which waits for the unwind")
            }
            Event::Filter { state, .. } => {
                format!("row {state} of the scope table has a filter, so the handler calls it with the EBP of {who}")
            }
            Event::FilterResult { result, .. } => match result {
                ..0 => format!("the filter returns {result}: go on from where the exception was raised"),
                0 => "the filter returns 0: keep searching".into(),
                _ => format!("the filter returns {result}: its `__except` block takes the exception"),
            },
            Event::CookieChecked { .. } => {
                "the handler decodes the scope table's address with the security cookie, and finds the frame's guard intact".into()
            }
            Event::RefuseTable { .. } => format!(
                "the scope table of {who} lies in writable memory or does not point at code, so the handler takes it for a forgery and calls no filter"
            ),
            Event::OuterAccepts => "the search reaches the outer frame, which accepts anything".into(),
            Event::Resume { is_moved: true, .. } => "nothing is unwound: the registers are restored, and the program goes on where the handler has pointed EIP".into(),
            Event::Resume { .. } => "nothing is unwound: the registers are restored, and the program goes on where it was stopped".into(),
            Event::CatchObject { how, .. } => format!(
                "before any destructor runs, {}",
                match how {
                    Passing::Reference => "the catch's variable is pointed at the thrown object",
                    Passing::Bytes => "the thrown value is copied into the catch's variable",
                    Passing::CopyConstructor => "the copy constructor makes the catch's variable from the thrown object",
                }
            ),

            Event::Unwind { records: 0, .. } => format!("the unwind begins, but no frame younger than {who} has a record for `RtlUnwind` to remove"),
            Event::Unwind { records: 1, .. } => format!("the unwind begins: one frame younger than {who} has a record, which `RtlUnwind` will remove"),
            Event::Unwind { records, .. } => format!("the unwind begins: {records} frames younger than {who} have records, which `RtlUnwind` will remove"),
            Event::UnwindForRuntime { is_whole_chain: true, .. } => "the process is to end, but first `RtlUnwind` removes every record from the chain".into(),
            Event::UnwindForRuntime { .. } => "the exception may not go further than the runtime's guard, so `RtlUnwind` removes every record that is younger".into(),
            Event::AskToUnwind { .. } => format!("`RtlUnwind` calls the handler of {who}, this time to clean up"),
            Event::Pop { abandoned: false, .. } => format!("`RtlUnwind` takes the record of {who} off the chain"),
            Event::Pop { abandoned: true, .. } => format!(
                "the record of {who} was already being unwound, so it is taken off the chain without another call of its handler"
            ),
            Event::Collide { .. } => format!(
                "this unwind collides with an earlier one, which was running a `__finally` of {who}, and finishes that one's work there first"
            ),
            Event::Leave { state, parent, funclet: Some(funclet), .. } => format!(
                "{who} leaves state {state} for {parent}, and the runtime calls a funclet to {}",
                self.cleanup(funclet)
            ),
            Event::Leave { state, parent, funclet: None, .. } => {
                format!("{who} leaves state {state} for {parent}, with nothing to clean up")
            }
            Event::EnterCatch { record, state, row, clause, .. } => format!(
                "the runtime sets state {state} and calls `{}` of {who}, while the thrower's frame is still on the stack",
                self.catch_at(record, row, clause)
            ),
            Event::AbandonCatch { .. } => format!("the exception leaves the running catch of {who}, which will never return"),
            Event::DestroyException { info, .. } => {
                format!("nothing needs the thrown `{}` any more, so its destructor is called", self.thrown_type(info))
            }
            Event::Continue { .. } => {
                format!("the catch has returned, so ESP is reloaded from SavedESP and {who} goes on after the try")
            }
            Event::EnterExcept { parent, .. } => {
                format!("the runtime sets state {parent} and jumps to the `__except` block of {who}, abandoning every younger frame")
            }

            Event::SetJump { state: Some(state) } => format!("`setjmp` notes the registers, the head of the chain and state {state}"),
            Event::SetJump { state: None } => "`setjmp` notes the registers and the head of the chain".into(),
            Event::LongJump { .. } => "`longjmp` skips the search, and unwinds to the node and state that `setjmp` noted".into(),
            Event::Landed { value } => format!("`setjmp` returns a second time, with {}", value as i32),
            Event::TerminateHandler { cause } => format!("{}, and that calls the program's terminate handler", self.termination(cause)),
            Event::End(end) => self.ending(end),
        }) + "."
    }

    fn switched_store(&self, who: &str, new: i32, written: i32) -> String {
        match new == written {
            true => {
                format!("{who} would store state {written} here, and State has that value anyway")
            }
            false => format!("{who} stores state {new}, where the compiler wrote {written}"),
        }
    }

    fn thrown_at(&self, moment: Moment) -> String {
        moment
            .thrown
            .map_or("the exception".into(), |info| format!("`{}`", self.thrown_type(info.get())))
    }

    fn raise(&self, exception: Exception, by: Option<u32>, pc: u32) -> String {
        let culprit = format!("`{}`", self.name_at(by.unwrap_or(pc)));
        let what = match exception {
            Exception::Cxx { .. } if by.is_some() => {
                format!("{culprit} throws {}", self.kind_of(exception))
            }
            Exception::Cxx { .. } => format!("{} is thrown", self.kind_of(exception)),
            Exception::Rethrow => format!("{culprit} raises {}", self.kind_of(exception)),
            Exception::AccessViolation { address, write } => {
                format!(
                    "{culprit} {} address 0x{address:X}, an access violation",
                    if write { "writes to" } else { "reads" }
                )
            }
            Exception::Other { code: code::NOT_CONTINUABLE } => {
                "this exception cannot be resumed, so Windows raises 0xC0000025".into()
            }
            Exception::Other { code: code::INVALID_UNWIND_TARGET } => {
                "the target of the unwind is gone, so Windows raises 0xC0000029".into()
            }
            Exception::Other { code: code::BREAKPOINT } if by.is_none() => {
                format!(
                    "{culprit} runs into `int3`: a breakpoint, or a place that the compiler was told nothing could get to"
                )
            }
            Exception::Other { code } if by.is_none() && self.image.instruction(pc).is_none() => {
                format!("{culprit} raises {}", fault_name(code))
            }
            Exception::Other { code } => format!("{culprit} faults with {}", fault_name(code)),
        };
        format!("{what}, and the dispatcher starts to search the chain from `fs:[0]`")
    }

    /// For a step that has no event.
    pub(crate) fn between_events(&self, before: &Process, now: &Process) -> String {
        if now.steps() == 0 {
            return "Nothing has run yet, and `fs:[0]` holds FFFFFFFF, the end of an empty chain."
                .into();
        }
        let Some(instruction) = before.next_instruction() else {
            return format!("The runtime hands control to `{}`.", self.name_at(now.cpu().eip));
        };
        let name = self.name_of(instruction.unit);
        match instruction.role.explanation() {
            Some(reason) if instruction.role != Role::Spill => {
                format!("In `{name}`: {}{}", reason[..1].to_lowercase(), &reason[1..])
            }
            _ if instruction.call.is_some() => {
                format!("`{name}` calls `{}`.", self.name_at(now.cpu().eip))
            }
            _ => format!("`{name}` runs an ordinary instruction."),
        }
    }
}

fn excerpt(printed: &[u8]) -> String {
    const LONGEST: usize = 60;
    let shown = String::from_utf8_lossy(&printed[..printed.len().min(LONGEST)]).replace('`', "'");
    let shown = shown.strip_suffix('\n').filter(|line| !line.is_empty()).unwrap_or(&shown);
    format!("{}{}", printable(shown), if printed.len() > LONGEST { "…" } else { "" })
}
