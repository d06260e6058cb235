//! The action table and the type table, which say what each landing pad is there for.

use rustc_hash::FxHashMap;
use trylevel_ir::cfg::Cfg;
use trylevel_ir::{BlockId, Body, Constant, GlobalId, Module, Op, Operand, Type};

#[derive(Clone, Debug, Default)]
pub struct Actions {
    /// Action 1 comes first.
    pub records: Vec<Action>,
    /// Type 1 comes first. `None` is `catch (...)`.
    pub types: Vec<Option<GlobalId>>,
    /// The lists of types that `throw(...)` specifications allow, each ended by a 0.
    pub allowed: Vec<usize>,
    first: FxHashMap<BlockId, usize>,
    type_numbers: FxHashMap<Option<GlobalId>, usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub clause: Clause,
    /// The number of the action to try next, or 0 at the end of a chain.
    pub next: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clause {
    Cleanup,
    /// Catches the type of this number.
    Catch(usize),
    /// Stops every type but those listed from this place in [`Actions::allowed`].
    Filter(usize),
}

impl Clause {
    /// The number that stands for it in the table.
    pub fn id(self) -> i64 {
        match self {
            Clause::Cleanup => 0,
            Clause::Catch(number) => number as i64,
            Clause::Filter(start) => -1 - start as i64,
        }
    }
}

impl Actions {
    /// Types are numbered as the back end meets them, which is in reverse postorder.
    pub(super) fn of(module: &Module, body: &Body, cfg: &Cfg) -> Actions {
        let (mut actions, mut pads) = (Actions::default(), Vec::new());
        for &block in &cfg.reverse_postorder {
            for &inst in &body.blocks[block].insts {
                match body.op(inst) {
                    Op::LandingPad { cleanup, clauses, .. } => {
                        pads.push((block, actions.last_first(module, *cleanup, clauses)))
                    }
                    Op::Call(call) if module.calls_intrinsic(call, "eh.typeid.for") => {
                        call.args.iter().for_each(|arg| _ = actions.type_number(&arg.operand))
                    }
                    _ => {}
                }
            }
        }
        actions.link(pads);
        actions
    }

    /// A pad that only cleans up needs no action at all.
    fn last_first(&mut self, module: &Module, cleanup: bool, clauses: &[Operand]) -> Vec<Clause> {
        let mut list = Vec::from_iter((cleanup && !clauses.is_empty()).then_some(Clause::Cleanup));
        for clause in clauses.iter().rev() {
            list.push(match (&module.types[clause.ty], clause.value.as_constant()) {
                (Type::Array { .. }, Some(Constant::Aggregate(types))) => self.filter(types),
                (Type::Array { .. }, _) => self.filter(&[]),
                _ => Clause::Catch(self.type_number(clause)),
            });
        }
        list
    }

    fn type_number(&mut self, type_info: &Operand) -> usize {
        let global = type_info.value.as_global();
        *self.type_numbers.entry(global).or_insert_with(|| {
            self.types.push(global);
            self.types.len()
        })
    }

    /// A list that is the tail of an earlier one is not written again.
    fn filter(&mut self, types: &[Operand]) -> Clause {
        let list: Vec<usize> = types.iter().map(|ty| self.type_number(ty)).chain([0]).collect();
        let known = self.allowed.windows(list.len()).position(|window| window == list);
        Clause::Filter(known.unwrap_or_else(|| {
            self.allowed.extend(&list);
            self.allowed.len() - list.len()
        }))
    }

    /// Nested `try` blocks end in the same clauses. Sorting brings such pads together, so that each
    /// chain can run into the one before it.
    fn link(&mut self, mut pads: Vec<(BlockId, Vec<Clause>)>) {
        pads.sort_by(|(_, a), (_, b)| a.iter().map(|it| it.id()).cmp(b.iter().map(|it| it.id())));
        let mut chain = Vec::<usize>::new();
        for (pad, clauses) in pads {
            let is_shared =
                |&(&number, &clause): &(&usize, &Clause)| self.records[number - 1].clause == clause;
            chain.truncate(chain.iter().zip(&clauses).take_while(is_shared).count());
            for &clause in &clauses[chain.len()..] {
                self.records.push(Action { clause, next: chain.last().copied().unwrap_or(0) });
                chain.push(self.records.len());
            }
            self.first.insert(pad, chain.last().copied().unwrap_or(0));
        }
    }

    /// The number of a landing pad's first action, or 0 if it only cleans up.
    pub fn first(&self, pad: BlockId) -> usize {
        self.first.get(&pad).copied().unwrap_or(0)
    }

    /// The actions that the runtime tries for a landing pad, in order, with their numbers.
    pub fn chain(&self, pad: BlockId) -> impl Iterator<Item = (usize, Clause)> {
        let numbered = |number: usize| Some((number, *self.records.get(number.checked_sub(1)?)?));
        std::iter::successors(numbered(self.first(pad)), move |(_, action)| numbered(action.next))
            .map(|(number, action)| (number, action.clause))
    }

    /// The numbers of the types that a [`Clause::Filter`] lets through.
    pub fn allowed_from(&self, start: usize) -> impl Iterator<Item = usize> {
        self.allowed[start..].iter().copied().take_while(|&number| number != 0)
    }
}
