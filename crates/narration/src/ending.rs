//! How a run ended, in words.

use trylevel_ir::Type;
use trylevel_sim::limits::{EVENTS, HEAP_BYTES, Limit, OUTPUT_BYTES, STACK_BYTES};
use trylevel_sim::{End, Record, Termination};

use crate::Loaded;

impl Loaded<'_> {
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
                self.thrown(exception)
            ),
            End::Unhandled(exception) => format!(
                "nothing on the chain has accepted {}, so the process ends and no more cleanups run",
                self.thrown(exception)
            ),
            End::EndedByFilter(exception) => format!(
                "the unhandled-exception filter has accepted {}, which ends the process",
                self.thrown(exception)
            ),
            End::Terminated(cause @ Termination::Uncaught { .. }) => {
                format!("{}, and the process ends without destroying the locals that are still alive", self.termination(cause))
            }
            End::Terminated(cause) => format!("{}, and the process ends", self.termination(cause)),
            End::Aborted => "the program aborts".into(),
            End::BrokenChain { left_by: Some(unit), .. } => format!(
                "the chain leads to the record of `{}`, which has returned. Windows would trust whatever is there now, so the run stops",
                self.name_of(unit)
            ),
            End::BrokenChain { node, .. } => format!(
                "the chain leads to 0x{node:08X}, where there is no record, so the run stops"
            ),
            End::UnsafeHandler { record } => format!(
                "the frame handler in the record of {} is not listed as safe (`.safeseh`), so Windows ends the process",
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
            End::StateOutsideCatch { record, state } => format!(
                "a catch block of {} is running, but state {state} belongs to none of its catch blocks, so the runtime aborts",
                table(record)
            ),
            End::JumpIntoCatch { record } => format!(
                "`setjmp` was called inside a catch block of {}, so it saved the runtime's guard in place of the function's own record, and the runtime aborts",
                table(record)
            ),
            End::CodeAsBytes => "the program reads its own code or counts on the length of an instruction, but the simulator does not encode instructions, so the run stops".into(),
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

    pub(crate) fn termination(&self, cause: Termination) -> String {
        match cause {
            Termination::Called => "the program calls `std::terminate`",
            Termination::Noexcept => "the exception may not leave a `noexcept` function, so `std::terminate` is called",
            Termination::ThrowWhileUnwinding => "a destructor throws while another exception is being unwound, so `std::terminate` is called",
            Termination::NothingToRethrow => "`throw;` was used while no catch block was running, so `std::terminate` is called",
            Termination::Uncaught { info } => {
                return format!("nothing catches {}, so `std::terminate` is called", self.type_in_words(info));
            }
            Termination::FaultInTranslator => "the translator itself has faulted, so the runtime aborts",
            Termination::CopyFailed => "an exception has left the copy constructor of a catch block's parameter, so the runtime aborts",
        }
        .into()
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
