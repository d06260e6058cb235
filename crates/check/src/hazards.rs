//! Where LLVM's own rules lose or misdirect a hardware fault.
//!
//! LLVM keeps the state true only at calls, but under SEH or /EHa the runtime reads it at any
//! instruction that faults. The IR does not say which scope such an instruction is in, so each note
//! rests on one of three kinds of evidence: a marker of /EHa just before it, two paths that reach it
//! in different states, or an `invoke` just after it.

use crate::faults::describe;
use crate::paths::{Link, Paths, Record, Way};
use crate::{Function, MOST_FINDINGS, Verdict};
use trylevel_eh::{Action, State};
use trylevel_ir::cfg::Cfg;
use trylevel_ir::{BinaryOp, BlockId, Constant, Diagnostic, InstId, Op, SecondaryMap, Value};

/// A marker says that a scope begins or ends, and so which state is true after it.
#[derive(Clone, Copy)]
struct Marker {
    inst: InstId,
    kind: MarkerKind,
    true_state: State,
}

#[derive(Clone, Copy)]
enum MarkerKind {
    TryBegin,
    TryEnd,
    ScopeEnd,
}

struct Search<'a> {
    function: Function<'a>,
    paths: &'a Paths,
    /// For each state, the innermost one at or around it that does anything about a fault.
    effective: Vec<State>,
    has_markers: bool,
}

pub(crate) fn find(function: Function, paths: &Paths, verdict: &mut Verdict) {
    let has_markers = trylevel_eh::is_asynchronous(function.module);
    let search = Search { function, paths, effective: effective_states(function), has_markers };
    let cfg = Cfg::new(function.body);
    let mut markers = SecondaryMap::<BlockId, Option<Marker>>::new();
    let mut notes = Vec::new();
    for &block in &cfg.reverse_postorder {
        // What a marker says holds until the next call, or until another path joins.
        let mut marker =
            if let [only] = cfg.predecessors[block][..] { markers[only] } else { None };
        notes.extend(search.block(block, &mut marker, notes.len() < MOST_FINDINGS, verdict));
        markers[block] = marker;
    }
    verdict.findings.extend(notes);
}

fn effective_states(function: Function) -> Vec<State> {
    let numbering = &function.frame.numbering;
    let mut catches_faults = vec![false; numbering.states.len()];
    for block in &numbering.tries {
        catches_faults[block.low.0 as usize] = block.catches_faults();
    }
    let mut effective = Vec::new();
    for (number, row) in (0..).zip(&numbering.states) {
        let acts =
            catches_faults[number as usize] || !matches!(row.action, Action::Try | Action::Catch);
        // A parent is numbered before its children.
        let around = effective.get(row.parent.0 as usize).copied().unwrap_or(row.parent);
        effective.push(if acts { State(number) } else { around });
    }
    effective
}

impl Search<'_> {
    fn effective(&self, state: State) -> State {
        self.effective.get(state.0 as usize).copied().unwrap_or(state)
    }

    fn fault_at(&self, access: InstId) -> String {
        format!("a hardware fault {}", self.function.on_line(access).unwrap_or("here".into()))
    }

    /// At most one note for the block. Leaves in `marker` what holds at its end.
    fn block(
        &self,
        block: BlockId,
        marker: &mut Option<Marker>,
        wants_note: bool,
        verdict: &mut Verdict,
    ) -> Option<Diagnostic> {
        let (function, paths) = (self.function, self.paths);
        let mut records: Vec<(Way, Record)> =
            paths.ways_into(block).map(|way| (way, paths.record(way))).collect();
        let mut note = None;
        // The first instruction since the last call that can fault, and the state that it runs in.
        let mut exposed = None;
        if function.body.is_pad(block) {
            *marker = None;
        }
        for &inst in &function.body.blocks[block].insts {
            let opens_try = marker.is_some_and(|it| matches!(it.kind, MarkerKind::TryBegin));
            let can_fault =
                function.can_fault(inst) || opens_try && function.calls_unguarded(block, inst);
            if wants_note && note.is_none() && can_fault {
                let linked = records.iter().filter(|(_, record)| record.link == Link::Linked);
                let states: Vec<(Way, State)> =
                    linked.filter_map(|(way, it)| Some((*way, it.state?))).collect();
                note = marker
                    .and_then(|it| self.against_marker(inst, it, &states))
                    .or_else(|| self.stale(inst, &states));
                exposed = exposed.or(states.first().map(|&(_, state)| (inst, state)));
            }
            if let Some(needs) = function.needs(block, inst) {
                *marker = None;
                if let Some((access, state)) = exposed.take().filter(|_| !self.has_markers) {
                    let missed = self.before_first_call(access, state, inst, needs);
                    verdict.before_first_call =
                        verdict.before_first_call.or(missed.as_ref().map(|_| access));
                    note = note.or(missed);
                }
            }
            *marker = function.marker(inst).or(*marker);
            records.iter_mut().for_each(|(_, record)| *record = function.after(*record, inst));
        }
        note
    }

    fn against_marker(
        &self,
        access: InstId,
        marker: Marker,
        states: &[(Way, State)],
    ) -> Option<Diagnostic> {
        let truth = marker.true_state;
        let &(_, state) =
            states.iter().find(|&&(_, it)| self.effective(it) != self.effective(truth))?;
        let (fate, why, label) = match marker.kind {
            MarkerKind::TryBegin => (
                "is not caught by the `try` that it is in",
                "under the C++ personality LLVM stores no state for `llvm.seh.try.begin`, as it is `nounwind`",
                "the `try` begins here",
            ),
            MarkerKind::TryEnd => (
                "is still taken to be inside the `__try` that has ended",
                "LLVM changes the state only before calls, so nothing resets it after `llvm.seh.try.end`",
                "the `__try` ends here",
            ),
            MarkerKind::ScopeEnd => (
                "skips the destructors and handlers of the scopes that are still open",
                "for `llvm.seh.scope.end` LLVM stores the state that is outside every scope, and not that of the enclosing one",
                "only the inner scope ends here",
            ),
        };
        let message = format!(
            "{} {fate}: it runs in {}, not {}",
            self.fault_at(access),
            self.function.name_of_state(state),
            self.function.name_of_state(truth)
        );
        let note = Diagnostic::note(self.function.span(access), message).with_help(why);
        Some(note.with_related(self.function.span(marker.inst), label))
    }

    fn stale(&self, access: InstId, states: &[(Way, State)]) -> Option<Diagnostic> {
        let effective = |&&(_, state): &&(Way, State)| self.effective(state);
        let (outer, inner) =
            (states.iter().min_by_key(effective)?, states.iter().max_by_key(effective)?);
        let (function, ended) = (self.function, effective(&inner));
        function.frame.numbering.row(ended).filter(|_| ended != effective(&outer))?;
        let message = format!(
            "{} can go to {}, whose scope has ended: state {} is left over on the path {}",
            self.fault_at(access),
            function.names().state(ended).scope.name,
            inner.1,
            describe(function, &self.paths.blocks(inner.0), access),
        );
        let why =
            "LLVM changes the state only before calls, so nothing resets it where a scope ends";
        Some(Diagnostic::note(self.function.span(access), message).with_help(why))
    }

    fn before_first_call(
        &self,
        access: InstId,
        state: State,
        call: InstId,
        needs: State,
    ) -> Option<Diagnostic> {
        (needs > state && self.function.frame.numbering.row(needs).is_some()).then(|| {
            let message = format!(
                "if this is inside the `__try`, {} is missed by it: {} is stored only before the next call", self.fault_at(access), self.function.name_of_state(needs)
            );
            Diagnostic::note(self.function.span(access), message)
                .with_help("compile with `-fasync-exceptions`, or move the access into a function of its own")
                .with_related(self.function.span(call), format!("the first call in state {needs}"))
        })
    }
}

impl Function<'_> {
    fn marker(&self, inst: InstId) -> Option<Marker> {
        let Op::Invoke { call, unwind, .. } = self.body.op(inst) else { return None };
        let is = |stem: &str| self.module.calls_intrinsic(call, stem);
        let state = *self.frame.numbering.pad_states.get(unwind)?;
        let parent = self.frame.numbering.row(state)?.parent;
        let (kind, true_state) = match () {
            () if is("seh.try.begin") => (MarkerKind::TryBegin, state),
            () if is("seh.try.end") => (MarkerKind::TryEnd, parent),
            () if is("seh.scope.end") => (MarkerKind::ScopeEnd, parent),
            () => return None,
        };
        Some(Marker { inst, kind, true_state })
    }

    /// A call that needs no state as it cannot throw, though its callee can still fault.
    fn calls_unguarded(&self, block: BlockId, inst: InstId) -> bool {
        let callee = self.body.op(inst).as_call().map(|call| call.callee.as_global());
        callee.is_some_and(|callee| callee.is_none_or(|id| !self.module.globals[id].is_intrinsic()))
            && self.needs(block, inst).is_none()
    }

    /// An access through a pointer that may be bad, or a division that may be by zero.
    fn can_fault(&self, inst: InstId) -> bool {
        use BinaryOp::{SDiv, SRem, UDiv, URem};
        self.frame.roles[inst].is_none()
            && match self.body.op(inst) {
                Op::Load { address, .. }
                | Op::Store { address, .. }
                | Op::AtomicRmw { address, .. }
                | Op::CmpXchg { address, .. } => !self.is_variable(&address.value),
                Op::Binary { op: SDiv | UDiv | SRem | URem, rhs, .. } => {
                    rhs.value.as_int().is_none_or(|it| it == 0)
                }
                _ => false,
            }
    }

    fn is_variable(&self, address: &Value) -> bool {
        self.base_and_offset(address).is_some_and(|(base, _)| match base.as_constant() {
            Some(Constant::Gep { base, .. }) => base.value.as_global().is_some(),
            _ => {
                base.as_global().is_some()
                    || self
                        .body
                        .definition(base)
                        .is_some_and(|it| matches!(self.body.op(it), Op::Alloca { .. }))
            }
        })
    }
}
