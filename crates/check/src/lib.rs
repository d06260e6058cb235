//! Checks a function that has a record, whoever put it there: on every path, each call that can
//! raise runs linked and in the right state, and each return has unlinked.
//!
//! This is the second opinion on the placements, so it shares none of their code. From the pass it
//! takes only the numbering, the funclets, and which stores are to the record. What a call needs,
//! and what the runtime does to the state, are worked out again here.

mod calls;
mod faults;
mod hazards;
mod paths;
mod record;

use std::cell::OnceCell;
use trylevel_eh::{Frame, Names, Personality, State};
use trylevel_ir::{Body, Diagnostic, GlobalId, InstId, Linkage, Module, Span};

/// After so many findings of one kind in a function, more would not help.
const MOST_FINDINGS: usize = 10;

/// What the checker made of one function.
#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// How many calls that can raise, and how many returns, some path reaches.
    pub calls: usize,
    pub returns: usize,
    /// An error is a path that goes wrong. A note is a place where a hardware fault would be lost
    /// or misdirected although every call is right.
    pub findings: Vec<Diagnostic>,
    /// Of those places, the first that /EHa would mend: it can fault before the first call of a `__try`.
    pub before_first_call: Option<InstId>,
}

impl Verdict {
    pub fn passed(&self) -> bool {
        !self.findings.iter().any(Diagnostic::is_error)
    }
}

/// `None` if the function has no record and needs none. It must have passed the verifier.
pub fn check(module: &Module, id: GlobalId) -> Option<Verdict> {
    let (body, personality) = (module.body(id)?, Personality::of(module, id)?);
    let header = module.globals[id].origin.span();
    let mut verdict = match Frame::of(module, id) {
        Ok(Some(frame)) => {
            let names = &OnceCell::new();
            let function = Function { module, id, body, frame: &frame, header, names };
            let paths = paths::Paths::of(function);
            let mut verdict = faults::find(function, &paths);
            verdict.findings.extend(record::check(function));
            if verdict.passed() && (personality.is_seh() || trylevel_eh::is_asynchronous(module)) {
                hazards::find(function, &paths, &mut verdict);
            }
            verdict
        }
        Ok(None) if module.globals[id].linkage == Linkage::AvailableExternally => return None,
        Ok(None) => {
            Verdict { findings: vec![faults::no_record(body, header)?], ..Verdict::default() }
        }
        Err(unnumbered) => Verdict { findings: vec![unnumbered], ..Verdict::default() },
    };
    verdict.findings.iter_mut().for_each(|finding| finding.function = Some(id));
    Some(verdict)
}

#[derive(Clone, Copy)]
struct Function<'a> {
    module: &'a Module,
    body: &'a Body,
    frame: &'a Frame,
    header: Span,
    id: GlobalId,
    /// Only a finding needs them.
    names: &'a OnceCell<Names>,
}

impl Function<'_> {
    fn names(&self) -> &Names {
        let Frame { numbering, funclets, .. } = self.frame;
        self.names.get_or_init(|| Names::of(self.module, self.id, numbering, funclets))
    }

    /// With line information, a state's number comes with what it means.
    fn name_of_state(&self, state: State) -> String {
        let is_known = self.frame.numbering.row(state).is_some()
            || state == self.frame.personality().base_state();
        match is_known && self.names().has_lines() {
            true => self.names().state_in_full(state),
            false => format!("state {state}"),
        }
    }

    /// "on line 12", if the source is known.
    fn on_line(&self, inst: InstId) -> Option<String> {
        Some(format!("on {}", self.names().line(self.module, self.body, inst)?))
    }

    /// An inserted line is nowhere in the text, so the header stands in for it.
    fn span(&self, inst: InstId) -> Span {
        self.written(inst).unwrap_or(self.header)
    }

    fn written(&self, inst: InstId) -> Option<Span> {
        Some(self.body.insts[inst].origin.span()).filter(|span| !span.range().is_empty())
    }
}
