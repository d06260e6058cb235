//! Each call of a function that is not for Win32, for the report.

use trylevel_eh::Verdict;
use trylevel_ir::{BlockId, InstId, Op};
use trylevel_protocol::Target;
use trylevel_session::Subject;
use trylevel_targets::is_real_call;

use super::itanium::label;
use super::side::Side;
use super::win64::sees_faults;
use crate::details::Site;

pub(crate) fn calls(subject: &Subject, target: Target) -> Vec<Site> {
    let Ok(side) = Side::new(subject.clone(), target, true) else { return Vec::new() };
    let calls =
        side.body.walk().filter(|&(_, inst)| is_real_call(side.module(), side.body.op(inst)));
    let site = |(block, inst)| {
        let plain = Site::of(&side.explainer, subject.function, side.body, block, inst);
        match (target, side.body.op(inst)) {
            (Target::Win64, _) => on_x64(&side, block, inst, plain),
            (_, &Op::Invoke { unwind, .. }) => Site {
                landing_pad: Some(side.body.blocks[unwind].name.plain().into()),
                reason: format!("An exception from it goes to {}.", label(&side, unwind)),
                ..plain
            },
            _ if side.can_throw(inst) => {
                Site { reason: "An exception from it goes on to the caller.".into(), ..plain }
            }
            _ => Site { verdict: cannot_raise(), reason: "It cannot throw.".into(), ..plain },
        }
    };
    calls.map(site).collect()
}

fn cannot_raise() -> Option<Verdict> {
    Some(Verdict::CannotRaise(trylevel_eh::Harmless::NoUnwind))
}

fn on_x64(side: &Side, block: BlockId, inst: InstId, plain: Site) -> Site {
    match side.facts() {
        None => {
            let reason = "The function has nothing to catch or clean up.".into();
            Site { state: Some(-1), reason, ..plain }
        }
        Some(facts) if facts.funclets.is_in_cleanup(side.body, block) => Site {
            verdict: Some(Verdict::InsideCleanup),
            reason: "It is inside a cleanup, which no row of the tables covers.".into(),
            ..plain
        },
        Some(_) if !side.can_throw(inst) && !sees_faults(side) => Site {
            verdict: cannot_raise(),
            reason: "It cannot throw, so it lies in whichever range is around it.".into(),
            ..plain
        },
        Some(_) => plain,
    }
}
