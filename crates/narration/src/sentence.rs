//! One plain sentence for each event.

use trylevel_names::Structor;
use trylevel_sim::{Event, Exception, Moment, Passing, Process, Record, Recording, code};
use trylevel_views::text::printable;
use trylevel_x86::machine::{Op, Role};

use crate::Loaded;
use crate::words::{capitalised, fault_name, states_of};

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
        let unit = moment.event.record().and_then(|record| record.function);
        let in_full =
            |state| unit.map_or(format!("state {state}"), |unit| self.state_in_full(unit, state));
        capitalised(&match moment.event {
            Event::OuterFrame => "the simulator adds an outer frame that catches everything, and puts its record on the chain".into(),
            Event::Call { caller: None, callee } => format!("{} is called", self.mention_at(callee)),
            Event::Call { caller: Some(caller), callee } if self.is_hidden_at(caller) => {
                format!("the library calls `{}`", self.name_at(callee))
            }
            Event::Call { caller: Some(caller), callee } => {
                format!("{} calls {}{}", self.mention_at(caller), self.mention_at(callee), self.on_line(caller))
            }
            Event::StoodIn { callee, value } => {
                let value = value.map_or(String::new(), |value| format!(" {}", value as i32));
                let reason = if self.image.is_undefined(callee) { "is only declared" } else { "is skipped" };
                format!("`{}` {reason}, so it simply returns{value}", self.name_at(callee))
            }
            Event::Output { .. } if printed == b"\n" => "the program prints a line break".into(),
            Event::Output { .. } => format!("the program prints `{}`", excerpt(printed)),

            Event::Link { .. } => format!(
                "{who} links its record into the chain: `fs:[0]` now points to it, and its Next to what was first before"
            ),
            Event::Unlink { .. } => format!("{who} unlinks its record from the chain: `fs:[0]` gets its old value back"),
            Event::Store { old, new, written, first, switched, .. } => match (switched && !self.keeps_answers, first) {
                (true, _) if new != old || new == written => self.switched_store(&who, new, written),
                (true, true) => format!("{who} leaves out its first state store, so the record holds {old}, which happened to be on the stack"),
                (true, false) => format!("{who} would store state {written} here, but that store is switched off and the state stays {old}"),
                (false, true) if new < 0 => format!("{who} sets up its record in state {new}: there is nothing to catch or clean up yet"),
                (false, false) if new == old => format!("{who} stores state {new}{}, which the record holds already", self.on_line(moment.pc)),
                (false, _) => {
                    let name = unit.and_then(|unit| self.state_name(unit, new));
                    let meaning = name.map_or(String::new(), |name| format!(": {}", name.meaning));
                    format!("{who} stores state {new}{}{meaning}", self.on_line(moment.pc))
                }
            },
            Event::UnlinkSwitchedOff { .. } => format!("{who} would unlink its record here, but that is switched off and `fs:[0]` stays as it is"),
            Event::DeadRecord { .. } => format!(
                "{who} returns while `fs:[0]` still points into its frame, which the next call will overwrite"
            ),

            Event::Raise { exception, by, call } => self.raise(exception, by, moment.pc, call),
            Event::Rethrow { exception: Exception::Rethrow } => {
                "`throw;` has nothing to throw again, because no catch block is running".into()
            }
            Event::Rethrow { exception } => {
                format!("`throw;` makes no new exception object: it throws the caught {} again", self.bare_kind_of(exception))
            }
            Event::AskVectored { handler } => {
                format!("before it looks at the chain, Windows calls the vectored handler `{}`", self.name_at(handler))
            }
            Event::AskLastFilter { filter } => {
                format!("nothing on the chain has accepted the exception, so Windows calls the unhandled-exception filter `{}`", self.name_at(filter))
            }
            Event::Ask { .. } => format!("Windows reaches the record of {who}, and asks its frame handler whether it catches the exception"),
            Event::AskCatchGuard { .. } => {
                format!("Windows first reaches the guard, a record that the runtime linked when it started the catch block of {who}")
            }
            Event::Ignore { unwinding: false, .. } => {
                format!("{who} was compiled for C++ exceptions only (/EHs), so its frame handler ignores this one")
            }
            Event::Ignore { unwinding: true, .. } => {
                format!("{who} was compiled for C++ exceptions only (/EHs), so this unwind runs none of its destructors")
            }
            Event::PassBreakpoint { .. } => {
                format!("a breakpoint is meant for a debugger, so no catch block of {who} accepts it, not even `catch (...)`")
            }
            Event::NothingToCatch { .. } => {
                format!("there is no exception object, so no catch block of {who} accepts the exception, not even `catch (...)`")
            }
            Event::Translate { translator, .. } => format!(
                "this is not a C++ exception, so the frame handler of {who} calls the translator `{}`, which may throw one in its place",
                self.name_at(translator)
            ),
            Event::DropTranslation { .. } => {
                format!("{who} has no catch block for what the translator threw, so that is dropped, and the search goes on with the original exception")
            }
            Event::TakeRethrow { .. } => {
                format!("the guard intercepts the `throw;`, so that it can end the running catch block of {who} and destroy its locals")
            }
            Event::SearchOn { .. } => {
                format!("the catch block of {who} is over but its exception was thrown again, so the search goes on from there")
            }
            Event::Clause { record, state, row, clause, accepts } => {
                let (catch, thrown) = (self.catch_block(record, row, clause), self.thrown_at(moment));
                let inside = format!("the record holds state {state}, which is inside {}", self.try_block(record, row));
                match accepts {
                    true => format!("{inside}, and {catch} accepts {thrown}"),
                    false => format!("{inside}, but {catch} does not accept {thrown}"),
                }
            }
            Event::Decline { state, tried, within_catch, .. } => {
                let is_cxx = unit.is_some_and(|unit| self.func_info(unit).is_some());
                let reason = match (tried, is_cxx) {
                    (true, true) => format!("{who} has no other catch block for state {state}"),
                    (true, false) => format!("{who} has no other filter for state {state}"),
                    (false, _) if within_catch => format!("that catch block has no `try` of its own around state {state}"),
                    (false, true) => format!("{who} is in {}, with no `try` around it", in_full(state)),
                    (false, false) => format!("{who} is in {}, with no `__except` around it", in_full(state)),
                };
                if within_catch { reason } else { format!("{reason}, so the search goes on to the next record") }
            }
            Event::PassFinally { state, .. } => {
                format!("{} has a cleanup and no filter, so the search passes it. Cleanups run later, in the unwind", in_full(state))
            }
            Event::Filter { state, .. } => {
                format!("{} has a filter, so the frame handler of {who} calls it to ask what to do", in_full(state))
            }
            Event::FilterResult { record, state, result, .. } => match result {
                ..0 => format!("the filter returns {result}, which means that the program should go on from where the exception was raised"),
                0 => "the filter returns 0, which means that the search should go on".into(),
                _ => format!("the filter returns {result}, so {} gets the exception", self.except_block(record, state)),
            },
            Event::CookieChecked { .. } => {
                "the frame handler checks the frame against the security cookie, and finds that it has not been overwritten".into()
            }
            Event::RefuseTable { .. } => format!(
                "the scope table of {who} is in writable memory or does not point at code, so the frame handler treats it as forged and calls no filter"
            ),
            Event::OuterAccepts => "the search reaches the outer frame, which accepts anything".into(),
            Event::Resume { is_moved: true, .. } => "nothing is unwound: the registers are restored, and the program goes on at the address that the handler put in EIP".into(),
            Event::Resume { .. } => "nothing is unwound: the registers are restored, and the program goes on where it was stopped".into(),
            Event::CatchObject { how, .. } => format!(
                "before any destructor runs, {}",
                match how {
                    Passing::Reference => "the catch block's parameter is bound to the exception object",
                    Passing::Bytes => "the exception object is copied into the catch block's parameter",
                    Passing::CopyConstructor => "the copy constructor makes the catch block's parameter from the exception object",
                }
            ),

            Event::Unwind { records: 0, .. } => format!("the unwind begins. No function that {who} has called has a record, so `RtlUnwind` has none to remove"),
            Event::Unwind { records: 1, .. } => format!("the unwind begins. One record comes before that of {who} on the chain, and `RtlUnwind` will remove it"),
            Event::Unwind { records, .. } => format!("the unwind begins. {records} records come before that of {who} on the chain, and `RtlUnwind` will remove them"),
            Event::UnwindForRuntime { is_whole_chain: true, .. } => "the process is about to end, but first `RtlUnwind` removes every record from the chain".into(),
            Event::UnwindForRuntime { .. } => "the exception may not pass the runtime's guard, so `RtlUnwind` removes every record that comes before the guard".into(),
            Event::AskToUnwind { .. } => format!("`RtlUnwind` calls the frame handler of {who}, this time to run its cleanups"),
            Event::Pop { abandoned: false, .. } => format!("`RtlUnwind` takes the record of {who} off the chain"),
            Event::Pop { abandoned: true, .. } => format!(
                "the record of {who} was already being unwound, so it is taken off the chain and its frame handler is not called again"
            ),
            Event::Collide { .. } => format!(
                "this unwind runs into an earlier one, which was running a `__finally` of {who}, and first finishes what that one left undone there"
            ),
            Event::Leave { state, parent, funclet: Some(_), .. } => format!(
                "the runtime takes {who} from state {state} to {parent}, and calls the cleanup of state {state} to {}",
                self.cleanup(unit, state)
            ),
            Event::Leave { state, parent, funclet: None, .. } => {
                format!("the runtime takes {who} from {} to {parent}, with nothing to clean up", in_full(state))
            }
            Event::EnterCatch { record, state, row, clause, .. } => format!(
                "the runtime stores state {state} and calls {} in {who}. The frame that threw is still on the stack",
                self.catch_block(record, row, clause)
            ),
            Event::AbandonCatch { .. } => format!("the exception leaves the running catch block of {who}, which will never finish"),
            Event::DestroyException { info, .. } => {
                format!("nothing needs the thrown `{}` any more, so its destructor is called", self.thrown_type(info))
            }
            Event::Continue { at, .. } => format!(
                "the catch block is over, so the runtime restores ESP from the record and {}",
                match self.leads_to_return(at) {
                    true => format!("{who} goes on to return"),
                    false => format!("hands control back to {who}"),
                }
            ),
            Event::EnterExcept { record, state, parent, .. } => format!(
                "the runtime stores state {parent} and jumps to {} in {who}. Every function that {who} had called is abandoned",
                self.except_block(record, state)
            ),

            Event::SetJump { state: Some(state) } => format!("`setjmp` saves the registers, `fs:[0]` and the state, which is {state}"),
            Event::SetJump { state: None } => "`setjmp` saves the registers and `fs:[0]`".into(),
            Event::LongJump { .. } => "`longjmp` needs no search: it unwinds straight to the record and the state that `setjmp` saved".into(),
            Event::Landed { value } => format!("`setjmp` returns a second time, with {}", value as i32),
            Event::TerminateHandler { cause } => format!("{}, and that calls the program's terminate handler", self.termination(cause)),
            Event::End(end) => self.ending(end),
        }) + "."
    }

    fn switched_store(&self, who: &str, new: i32, written: i32) -> String {
        match new == written {
            true => {
                format!("{who} would store state {written} here, and the record holds that anyway")
            }
            false => format!("{who} stores state {new}, where the compiler wrote {written}"),
        }
    }

    /// "the `try` on line 6" or, with no line information, "a `try` that covers states 1–2".
    fn try_block(&self, record: Record, row: u32) -> String {
        let Some((row, _)) = self.clause(record, row, 0) else { return "a `try`".into() };
        let name = record.function.and_then(|unit| self.state_name(unit, row.low));
        let in_source = name.map(|name| name.scope).filter(|scope| scope.last_line.is_some());
        in_source
            .map_or_else(|| format!("a `try` that covers {}", states_of(row)), |scope| scope.name)
    }

    /// Whether the code at an address returns with no choice to make, and no call but of destructors.
    fn leads_to_return(&self, mut address: u32) -> bool {
        const MOST_JUMPS: usize = 16;
        let is_destructor = |symbol| {
            trylevel_names::structor(symbol).is_some_and(|(kind, _)| kind != Structor::Constructor)
        };
        for _ in 0..MOST_JUMPS {
            let mut code = self.image.code_from(address).map(|(_, instruction)| instruction);
            let turn = code.find(|it| match it.call {
                Some(_) => !self.callee_of(it).is_some_and(is_destructor),
                None => matches!(it.op(), Op::Jmp | Op::JmpIf(_) | Op::Ret | Op::Int3),
            });
            match turn.filter(|it| it.call.is_none()).map(|it| (it, it.op(), self.image.target(it)))
            {
                Some((_, Op::Jmp, Some(target))) => address = target,
                Some((it, Op::Ret, _)) => return it.role != Role::FuncletReturn,
                _ => break,
            }
        }
        false
    }

    fn thrown_at(&self, moment: Moment) -> String {
        moment.thrown.map_or("the exception".into(), |info| self.type_in_words(info.get()))
    }

    fn raise(&self, exception: Exception, by: Option<u32>, pc: u32, call: u32) -> String {
        let culprit = format!("`{}`", self.name_at(by.unwrap_or(pc)));
        let on_line = self.on_line(if self.image.instruction(pc).is_some() { pc } else { call });
        let what = match exception {
            Exception::Cxx { .. } if by.is_some() => {
                format!("{culprit} throws {}{on_line}", self.thrown(exception))
            }
            Exception::Cxx { .. } if self.image.instruction(call).is_some() => {
                let thrower = if self.is_hidden_at(call) {
                    "the library".into()
                } else {
                    format!("`{}`", self.name_at(call))
                };
                format!("{thrower} throws {}{on_line}", self.thrown(exception))
            }
            Exception::Cxx { .. } => format!("{} is thrown", self.thrown(exception)),
            Exception::Rethrow => format!("{culprit} raises {}", self.kind_of(exception)),
            Exception::AccessViolation { address, write } => {
                format!(
                    "{culprit} {} address 0x{address:X}{on_line}, which is an access violation",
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
                    "{culprit} runs into `int3`: a breakpoint, or a place that the compiler took to be unreachable"
                )
            }
            Exception::Other { code } if by.is_none() && self.image.instruction(pc).is_none() => {
                format!("{culprit} raises {}{on_line}", fault_name(code))
            }
            Exception::Other { code } => {
                format!("{culprit} faults with {}{on_line}", fault_name(code))
            }
        };
        format!("{what}. Windows starts to search the chain from `fs:[0]` for a handler")
    }

    /// For a step that has no event.
    pub(crate) fn between_events(&self, before: &Process, now: &Process) -> String {
        if now.steps() == 0 {
            return "Nothing has run yet, and `fs:[0]` holds FFFFFFFF, which means that the chain is empty."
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
    let shown = shown.strip_suffix(['\n', ' ']).filter(|line| !line.is_empty()).unwrap_or(&shown);
    format!("{}{}", printable(shown), if printed.len() > LONGEST { "…" } else { "" })
}
