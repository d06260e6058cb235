//! What the record can hold as each block begins, with a path that shows how.
//!
//! Paths are too many to list, but they carry little: whether the node is linked, and the state.
//! Nor are all states needed. If two different ones reach a call, one of them is wrong, so keeping
//! two for each kind of link finds every fault, and keeps the work in step with the function's size.

use crate::Function;
use std::collections::VecDeque;
use trylevel_eh::{Role, State};
use trylevel_ir::{BlockId, InstId, Op, SecondaryMap};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Link {
    NotYet,
    Linked,
    Unlinked(InstId),
    /// An exception is on its way. The runtime looks after the record, in cleanups too.
    Unwinding,
}

/// The record on one path.
#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub link: Link,
    /// `None` before the first store, and after one of something other than a constant.
    pub state: Option<State>,
    /// The store, or the catchpad, that the state comes from.
    pub set_by: Option<InstId>,
}

/// One of the ways into a block.
#[derive(Clone, Copy)]
pub(crate) struct Way {
    pub block: BlockId,
    index: usize,
}

#[derive(Clone, Copy)]
struct Arrival {
    record: Record,
    from: Option<Way>,
}

pub(crate) struct Paths {
    arrivals: SecondaryMap<BlockId, Vec<Arrival>>,
}

impl Paths {
    /// Searches breadth first, so the path kept for each arrival is a shortest one.
    pub fn of(function: Function) -> Paths {
        let body = function.body;
        let mut paths = Paths { arrivals: SecondaryMap::new() };
        let record = Record { link: Link::NotYet, state: None, set_by: None };
        let mut pending =
            VecDeque::from_iter(paths.admit(body.entry(), Arrival { record, from: None }));
        while let Some(way) = pending.pop_front() {
            let insts = body.blocks[way.block].insts.iter();
            let leaving =
                insts.fold(paths.record(way), |record, &inst| function.after(record, inst));
            body.op(body.terminator(way.block)).for_each_successor(|next| {
                let arrival = Arrival { record: function.entering(leaving, next), from: Some(way) };
                pending.extend(paths.admit(next, arrival));
            });
        }
        paths
    }

    fn admit(&mut self, block: BlockId, arrival: Arrival) -> Option<Way> {
        let known = &mut self.arrivals[block];
        let kind = |arrival: &Arrival| std::mem::discriminant(&arrival.record.link);
        let mut alike = known.iter().filter(|it| kind(it) == kind(&arrival));
        if alike.next().is_some_and(|first| first.record.state == arrival.record.state)
            || alike.next().is_some()
        {
            return None;
        }
        known.push(arrival);
        Some(Way { block, index: known.len() - 1 })
    }

    pub fn ways_into(&self, block: BlockId) -> impl Iterator<Item = Way> {
        (0..self.arrivals[block].len()).map(move |index| Way { block, index })
    }

    pub fn record(&self, way: Way) -> Record {
        self.arrivals[way.block][way.index].record
    }

    /// The blocks from the entry to where `way` leads.
    pub fn blocks(&self, way: Way) -> Vec<BlockId> {
        let back = std::iter::successors(Some(way), |way| self.arrivals[way.block][way.index].from);
        let mut blocks: Vec<BlockId> = back.map(|way| way.block).collect();
        blocks.reverse();
        blocks
    }
}

impl Function<'_> {
    pub(crate) fn after(&self, record: Record, inst: InstId) -> Record {
        if record.link == Link::Unwinding || !matches!(self.body.op(inst), Op::Store { .. }) {
            return record;
        }
        match self.frame.roles[inst] {
            Some(Role::StoresState(state)) => Record { state, set_by: Some(inst), ..record },
            Some(Role::Link) => Record { link: Link::Linked, ..record },
            Some(Role::Unlink) => Record { link: Link::Unlinked(inst), ..record },
            _ => record,
        }
    }

    /// The runtime sets the state before it enters a handler: to the catch's own under C++, and to
    /// the parent of the `__try` under SEH. It changes nothing at a `catchret`.
    fn entering(&self, record: Record, block: BlockId) -> Record {
        let head = self.body.head(block);
        match self.body.op(head) {
            Op::CatchPad { .. } => {
                let state = self.frame.numbering.handler_states.get(&block).copied();
                Record { link: Link::Linked, state, set_by: Some(head) }
            }
            op if op.is_pad() => Record { link: Link::Unwinding, state: None, set_by: None },
            _ => record,
        }
    }
}
