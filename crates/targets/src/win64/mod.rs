//! x64 Windows: which state each stretch of code is in. Mirrors LLVM's `WinException`.

mod asynchronous;

use trylevel_eh::{Funclets, Numbering, State, is_asynchronous, x64};
use trylevel_ir::{BlockId, Body, GlobalId, InstId, Module, Op, SecondaryMap};

use crate::{is_real_call, needs_a_row};

const NO_SCOPE: State = State(-1);

#[derive(Clone, Debug)]
pub struct Tables {
    pub numbering: Numbering,
    pub funclets: Funclets,
    /// The function's own code, and then each catch block. Under C++, these are the rows of the
    /// IP-to-state map. No range covers a cleanup, as the runtime looks nothing up there.
    pub ranges: Vec<Range>,
}

/// A stretch of code that is all in one state.
#[derive(Clone, Debug)]
pub struct Range {
    pub state: State,
    /// The entry block, or the pad of the catch block that it is in.
    pub funclet: BlockId,
    /// Its calls and, under /EHa, the first load or store of each block that has no call.
    pub sites: Vec<InstId>,
}

/// A row of `__C_specific_handler`'s scope table: a range, and one `__try` that is around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScopeRow {
    pub range: usize,
    pub scope: State,
}

impl Tables {
    /// `None` if the function has no states. `module` is as [`x64::prepare`] left it.
    pub fn of(module: &Module, function: GlobalId) -> Option<Tables> {
        let body = module.body(function)?;
        let (numbering, funclets) = x64::number(module, function)?.ok()?;
        let mut tables = Tables { numbering, funclets, ranges: Vec::new() };
        let block_states = is_asynchronous(module)
            .then(|| asynchronous::block_states(module, body, &tables.numbering, &tables.funclets));

        let mut members = SecondaryMap::<BlockId, Vec<BlockId>>::new();
        for &block in &body.order {
            if let Some(funclet) = tables.funclet_of(body, block) {
                members[funclet].push(block);
            }
        }
        for &funclet in body.order.iter().filter(|&&block| !members[block].is_empty()) {
            let base = tables.numbering.base_state_in(&tables.funclets, funclet);
            let mut cutter = Cutter::new(funclet, base, tables.numbering.personality.is_seh());
            for &block in &members[funclet] {
                let state = block_states.as_ref().and_then(|states| states[block]);
                cutter.block(module, body, &tables, block, state);
            }
            tables.ranges.extend(cutter.finish());
        }
        Some(tables)
    }

    /// An `__except` block is part of its function, where a catch block is compiled apart from it.
    fn funclet_of(&self, body: &Body, block: BlockId) -> Option<BlockId> {
        let owner = self.funclets.owner(block)?;
        match body.op(body.head(owner)) {
            Op::CleanupPad { .. } | Op::CatchSwitch { .. } => None,
            _ if self.numbering.personality.is_seh() => Some(body.entry()),
            _ => Some(owner),
        }
    }

    /// `state` and the states that unwinding it leads to, from the innermost out.
    pub fn scopes(&self, state: State) -> impl Iterator<Item = State> {
        let parent = |&state: &State| Some(self.numbering.row(state)?.parent);
        std::iter::successors(Some(state), parent).take_while(|&state| state != NO_SCOPE)
    }

    /// The scope table has no parents. A range has a row for each `__try` around it instead.
    pub fn scope_table(&self) -> impl Iterator<Item = ScopeRow> {
        self.ranges.iter().enumerate().flat_map(|(range, &Range { state, .. })| {
            self.scopes(state).map(move |scope| ScopeRow { range, scope })
        })
    }
}

/// Cuts one funclet into ranges.
struct Cutter {
    funclet: BlockId,
    base: State,
    /// A row of the scope table says where it ends. One of the IP-to-state map lasts until the next.
    has_gaps: bool,
    ranges: Vec<Range>,
    /// Calls that cannot throw, since the last that can. They lie in whichever range comes to cover them.
    undecided: Vec<InstId>,
}

impl Cutter {
    fn new(funclet: BlockId, base: State, has_gaps: bool) -> Cutter {
        let ranges = vec![Range { state: base, funclet, sites: Vec::new() }];
        Cutter { funclet, base, has_gaps, ranges, undecided: Vec::new() }
    }

    /// Under /EHa the block has a state of its own, which covers all of its code.
    fn block(
        &mut self,
        module: &Module,
        body: &Body,
        tables: &Tables,
        block: BlockId,
        own_state: Option<State>,
    ) {
        let insts = || body.blocks[block].insts.iter().copied();
        let is_call = |&inst: &InstId| is_real_call(module, body.op(inst));
        let is_access =
            |&inst: &InstId| matches!(body.op(inst), Op::Load { .. } | Op::Store { .. });
        if let Some(state) = own_state.filter(|_| insts().any(|it| is_call(&it) || is_access(&it)))
        {
            self.enter(state);
            if !insts().any(|inst| is_call(&inst) && !body.op(inst).is_terminator()) {
                self.current().sites.extend(insts().find(is_access));
            }
        }
        for inst in insts().filter(is_call) {
            match body.op(inst) {
                &Op::Invoke { unwind, .. } => {
                    self.enter(tables.numbering.state_of_invoke(&tables.funclets, block, unwind))
                }
                _ if own_state.is_some() => {}
                op if needs_a_row(module, op) => self.leave_scopes(),
                _ => {
                    self.undecided.push(inst);
                    continue;
                }
            }
            self.current().sites.push(inst);
        }
    }

    /// A scope's range starts just before its first call.
    fn enter(&mut self, state: State) {
        if self.has_gaps && state != self.current().state && !self.undecided.is_empty() {
            self.leave_scopes();
        }
        self.cover_undecided();
        self.switch_to(state);
    }

    /// It ends just after its last.
    fn leave_scopes(&mut self) {
        self.switch_to(self.base);
        self.cover_undecided();
    }

    fn switch_to(&mut self, state: State) {
        if state != self.current().state {
            self.ranges.push(Range { state, funclet: self.funclet, sites: Vec::new() });
        }
    }

    fn cover_undecided(&mut self) {
        let undecided = std::mem::take(&mut self.undecided);
        self.current().sites.extend(undecided);
    }

    fn current(&mut self) -> &mut Range {
        self.ranges.last_mut().expect("a funclet starts with a range")
    }

    fn finish(mut self) -> Vec<Range> {
        self.leave_scopes();
        self.ranges
    }
}
