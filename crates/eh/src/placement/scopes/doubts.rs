//! Where the IR cannot tell which scope an instruction is in, so that the placement has guessed.

use super::{Clue, Scopes, Stretch};
use crate::placement::Function;
use crate::{Action, Analysis, Names, State};
use rustc_hash::FxHashSet;
use trylevel_ir::{BlockId, Diagnostic, GlobalId, InstId, Module, SecondaryMap};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Unmarked {
    Beginning,
    End,
}

/// A note at the first such instruction of each scope that does anything about a fault.
pub(crate) fn doubts(module: &Module, id: GlobalId, analysis: &Analysis) -> Vec<Diagnostic> {
    let body = module.body(id).expect("only a definition has an analysis");
    let function = Function::without_sites(module, body, analysis);
    if !function.sees_faults() {
        return Vec::new();
    }
    let scopes = Scopes::of(&function);
    let names = Names::of(module, id, &analysis.numbering, &analysis.funclets);
    let stays_inside = scopes.blocks_that_stay_inside();
    let deaf = tries_deaf_to_faults(&function);
    let (mut notes, mut noted) = (Vec::new(), FxHashSet::default());
    for block in function.storing_blocks() {
        let stretches = &scopes.stretches[block];
        // What follows a stretch that proves nothing is the next stretch, or the next block.
        let mut confirmed = stays_inside[block];
        let mut found = Vec::new();
        for (index, stretch) in stretches.iter().enumerate().rev() {
            confirmed = scopes.confirms(stretch).unwrap_or(confirmed);
            let doubt = match scopes.leads_into(stretch) {
                Some(state) => {
                    stretch.exposed.first().map(|&inst| (inst, state, Unmarked::Beginning))
                }
                None if confirmed || scopes.clues.is_seen_to_end(stretch.state) => None,
                None => {
                    let skipped = usize::from(index == 0 && scopes.opens_in_known_scope(block));
                    stretch.exposed.get(skipped).map(|&inst| (inst, stretch.state, Unmarked::End))
                }
            };
            found.extend(doubt);
        }
        for (inst, state, what) in found.into_iter().rev() {
            if !deaf.contains(&state) && noted.insert((state, what)) {
                notes.push(note(&function, &names, inst, state, what));
            }
        }
    }
    notes
}

impl Scopes<'_> {
    /// Whether the clue at the end of the stretch is still in the scope in which the stretch began.
    fn confirms(&self, stretch: &Stretch) -> Option<bool> {
        let clue = stretch.clue?.1;
        // A `__finally` begins twice, with a marker of each kind.
        let next = if clue == Clue::Begins(stretch.state) {
            stretch.state
        } else {
            self.clues.before(clue)?
        };
        Some(self.clues.tree.holds(stretch.state, next))
    }

    /// The blocks from whose end some path reaches a clue without leaving the scope. As no jump leads
    /// back into a scope, it cannot have ended before.
    fn blocks_that_stay_inside(&self) -> SecondaryMap<BlockId, bool> {
        let Function { body, cfg, .. } = self.function;
        let first_verdict =
            |block: BlockId| self.stretches[block].iter().find_map(|it| self.confirms(it));
        let mut pending: Vec<BlockId> = self
            .function
            .storing_blocks()
            .filter(|&block| first_verdict(block) == Some(true))
            .collect();
        let mut stays_inside = SecondaryMap::new();
        while let Some(block) = pending.pop() {
            let state = self.stretches[block][0].state;
            for &from in cfg.predecessors[block].iter().filter(|_| !body.is_pad(block)) {
                let arrives_inside =
                    self.stretches[from].last().is_some_and(|last| last.state == state);
                if arrives_inside
                    && !std::mem::replace(&mut stays_inside[from], true)
                    && first_verdict(from).is_none()
                {
                    pending.push(from);
                }
            }
        }
        stays_inside
    }

    /// Whether the first thing that can fault in the block is surely in its scope. Nobody writes a `try`
    /// around nothing that can raise, and what follows the end of an object's scope is its destructor.
    fn opens_in_known_scope(&self, block: BlockId) -> bool {
        let Function { body, cfg, .. } = self.function;
        let [from] = cfg.predecessors[block][..] else { return false };
        match self.clues.at(from, body.terminator(from)) {
            Some(Clue::Begins(_)) => true,
            Some(Clue::Ends(state)) => self.clues.is_cleanup(state),
            _ => false,
        }
    }
}

/// A typed handler takes a fault only once a translator has made a C++ exception of it.
fn tries_deaf_to_faults(function: &Function) -> FxHashSet<State> {
    const TRANSLATOR_SETTERS: [&str; 2] =
        ["_set_se_translator", "?_set_se_translator@@YAP6AXIPAU_EXCEPTION_POINTERS@@@ZP6AXI0@Z@Z"];
    let translates =
        TRANSLATOR_SETTERS.iter().any(|name| function.module.global_named(name).is_some());
    let tries = function.analysis.numbering.tries.iter();
    tries.filter(|block| !translates && !block.catches_faults()).map(|block| block.low).collect()
}

fn note(
    function: &Function,
    names: &Names,
    inst: InstId,
    state: State,
    what: Unmarked,
) -> Diagnostic {
    let Function { body, analysis, .. } = function;
    let row = analysis.numbering.row(state).expect("the base state is never in doubt");
    let scope = match row.action {
        Action::Cleanup(_) if names.has_lines() => {
            &format!("the scope of {}", names.state(state).scope.name)
        }
        _ if names.has_lines() => &names.state(state).scope.name,
        Action::Try => "the `try`",
        _ if analysis.personality().is_seh() => "the `__try`",
        _ => "the cleanup's scope",
    };
    let (edge, reason) = match what {
        Unmarked::Beginning => ("begins", "it comes just before the first call there"),
        Unmarked::End => ("ends", "nothing shows that it has ended"),
    };
    let message = format!(
        "the IR does not say where {scope} {edge}, so a hardware fault here is taken to be inside it, as {reason}"
    );
    let help = match (what, crate::is_asynchronous(function.module)) {
        (_, false) => "compile with /EHa (`-fasync-exceptions`), under which clang marks a `__try`",
        (Unmarked::Beginning, true) => {
            "clang marks the beginning of a `try` only if it has a `catch (...)`"
        }
        (Unmarked::End, true) => {
            "clang marks neither the end of a `try` nor a jump out of a `__try`; if this is outside, put it or the block in a function of its own"
        }
    };
    let span = |inst: InstId| body.insts[inst].origin.span();
    Diagnostic::note(span(inst), message)
        .with_help(help)
        .with_related(span(body.head(row.pad)), "the scope's pad")
}
