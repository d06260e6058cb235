//! One plain sentence for each event.

use trylevel_ir::Type;
use trylevel_sim::limits::{EVENTS, HEAP_BYTES, Limit, OUTPUT_BYTES, STACK_BYTES};
use trylevel_sim::{
    End, Event, Exception, Moment, Passing, Process, Record, Recording, Termination, code,
};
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
            Event::Rethrow { exception } => {
                format!("`throw;` raises the same {} again, and a new search starts at `fs:[0]`", self.kind_of(exception))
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
                format!("{reason}, so the search goes on to the next node")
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
            Event::OuterAccepts => "the search reaches the outer frame, which accepts anything".into(),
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
            Event::AskToUnwind { .. } => format!("`RtlUnwind` calls the handler of {who}, this time to clean up"),
            Event::Pop { abandoned: false, .. } => format!("`RtlUnwind` takes the record of {who} off the chain"),
            Event::Pop { abandoned: true, .. } => format!(
                "the record of {who} was already being unwound, so it is taken off the chain with the rest of its cleanups left undone"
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
            Event::TerminateHandler { cause } => format!("{}, and that calls the program's terminate handler", termination(cause)),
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
                    "{culprit} runs into `int3`, where the compiler was told that nothing could get to"
                )
            }
            Exception::Other { code } if by.is_none() && self.image.instruction(pc).is_none() => {
                format!("{culprit} raises {}", fault_name(code))
            }
            Exception::Other { code } => format!("{culprit} faults with {}", fault_name(code)),
        };
        format!("{what}, and the dispatcher starts to search the chain from `fs:[0]`")
    }

    pub(crate) fn ending(&self, end: End) -> String {
        let table = |record: Record| self.owner(record);
        match end {
            End::Exited(status) => format!("the program exits with status {status}"),
            End::Returned { entry, eax } => {
                let result = self
                    .integer_result(entry, eax)
                    .map_or(String::new(), |result| format!(" {result}"));
                format!("`{}` returns{result}, and the run is over", self.name_of(entry))
            }
            End::Escaped(exception) => format!(
                "the outer frame has caught {}, and the run is over",
                self.kind_of(exception)
            ),
            End::Unhandled(exception) => format!(
                "the chain ends and no handler has accepted {}, so the process dies without running any cleanup",
                self.kind_of(exception)
            ),
            End::Terminated(cause) => format!("{}, and the process ends", termination(cause)),
            End::Aborted => "the program aborts".into(),
            End::BrokenChain { left_by: Some(unit), .. } => format!(
                "the chain leads to the dead record of `{}`: Windows would trust whatever lies there now, so the run stops",
                self.name_of(unit)
            ),
            End::BrokenChain { node, .. } => format!(
                "the chain leads to 0x{node:08X}, where there is no live node, so the run stops"
            ),
            End::UnsafeHandler { record } => format!(
                "the handler in the record of {} is not listed by `.safeseh`, so Windows ends the process",
                table(record)
            ),
            End::BadCookie { record } => format!(
                "the record of {} fails the check against the security cookie, so the process is ended at once",
                table(record)
            ),
            End::BadState { record, state } => {
                format!(
                    "the tables of {} have no row for state {state}, so the runtime cannot go on",
                    table(record)
                )
            }
            End::BadFree { block } => {
                format!(
                    "the program frees 0x{block:08X}, which it has freed already or never allocated, so the run stops"
                )
            }
            End::BadReturn => {
                "the program returns to the runtime with a damaged stack, so the run stops".into()
            }
            End::Limit(limit) => format!("the run is stopped at {}", limit_reached(limit)),
        }
    }

    /// What EAX means when the function returns, if its result is an integer that fits there.
    fn integer_result(&self, unit: u32, eax: u32) -> Option<i32> {
        let signature = self.module.function(self.function_of(unit)?)?.signature;
        match self.module.types[self.module.types.signature(signature)?.result] {
            Type::Int(1) => Some(eax as i32 & 1),
            Type::Int(bits @ 2..=32) => Some((eax << (32 - bits)) as i32 >> (32 - bits)),
            _ => None,
        }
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

fn termination(cause: Termination) -> &'static str {
    match cause {
        Termination::Called => "the program calls `std::terminate`",
        Termination::Noexcept => {
            "the exception may not leave a `noexcept` function, so `std::terminate` is called"
        }
        Termination::ThrowWhileUnwinding => {
            "a destructor throws while another exception is being unwound, so `std::terminate` is called"
        }
        Termination::NothingToRethrow => {
            "`throw;` finds no running catch to take its exception from, so `std::terminate` is called"
        }
    }
}

fn limit_reached(limit: Limit) -> String {
    match limit {
        Limit::Steps(steps) => {
            format!("the limit of {} steps, which usually means an endless loop", grouped(steps))
        }
        Limit::Stack => format!(
            "the limit of {} MiB of stack, which usually means runaway recursion",
            STACK_BYTES >> 20
        ),
        Limit::Heap => format!("the limit of {} MiB of allocated memory", HEAP_BYTES >> 20),
        Limit::Output => format!("the limit of {} MiB of output", OUTPUT_BYTES >> 20),
        Limit::Events => {
            format!("the limit of {} events that the page can keep", grouped(EVENTS as u32))
        }
    }
}

/// `20,000,000`.
fn grouped(number: u32) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

fn excerpt(printed: &[u8]) -> String {
    const LONGEST: usize = 60;
    let shown = String::from_utf8_lossy(&printed[..printed.len().min(LONGEST)]).replace('`', "'");
    let shown = shown.strip_suffix('\n').filter(|line| !line.is_empty()).unwrap_or(&shown);
    format!("{}{}", printable(shown), if printed.len() > LONGEST { "…" } else { "" })
}
