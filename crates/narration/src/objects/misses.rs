//! Watches a run for the reasons why a destructor is not called.

use trylevel_sim::{End, Event, Exception, Node, Process, Record, Termination};

use super::life::{Fate, Home, Miss};
use super::watch::Watch;

impl Watch<'_> {
    pub(super) fn note_unwinding(&mut self, process: &Process, event: Event) {
        let is_fault =
            !matches!(self.cause, None | Some(Exception::Cxx { .. } | Exception::Rethrow));
        match event {
            Event::Unwind { target, .. } => self.unwind_to(process, target, is_fault),
            Event::Ignore { record, unwinding: true } => {
                self.pass_over(process, record, Miss::Synchronous { is_fault });
            }
            Event::Pop { record, abandoned: true } => {
                self.pass_over(process, record, Miss::Interrupted)
            }
            Event::TerminateHandler { cause } => {
                self.doom = Some(self.true_reason(process, End::Terminated(cause)));
            }
            Event::AskLastFilter { .. } => self.doom = self.cause.map(End::Unhandled),
            Event::Resume { .. } | Event::Landed { .. } => self.doom = None,
            _ => {}
        }
    }

    /// Fails the constructors that the unwind leaves, and notes for each local in its way what
    /// would be to blame if it survived.
    fn unwind_to(&mut self, process: &Process, target: Record, is_fault: bool) {
        let last = depth_of(process, target);
        let by_throw = !is_fault && self.cause.is_some();
        while let Some((index, _)) = self.constructing.pop_if(|&mut (_, frames)| frames > last + 1)
        {
            self.end(index, process.steps(), Fate::Unfinished { by_throw });
        }
        if self.cause.is_some() {
            self.note_skipped_deletes(process, last);
        }
        let has_cleanups = |unit| self.loaded.func_info(unit).is_some_and(|info| !info.cxx_only);
        for &(_, index) in &self.living {
            let life = &mut self.lives[index];
            match life.home {
                Home::Frame { depth, unit, .. }
                    if depth > last && is_fault && !has_cleanups(unit) =>
                {
                    life.passed_over = Some(Miss::Synchronous { is_fault });
                }
                Home::Frame { depth, .. } if depth >= last => {
                    life.passed_over = life.passed_over.or(Some(Miss::Unlisted));
                }
                // The stack has the lowest addresses, and its young end comes first.
                _ => break,
            }
        }
        for node in process.chain().take_while(|node| node.address <= target.node) {
            if self.states.get(&node.address).is_some_and(|&(_, is_switched)| is_switched) {
                self.pass_over(process, node.record(), Miss::SwitchedStore);
            }
        }
    }

    fn pass_over(&mut self, process: &Process, record: Record, miss: Miss) {
        for &index in self.residents.get(depth_of(process, record)).into_iter().flatten() {
            self.lives[index].passed_over = Some(miss);
        }
    }

    /// Clang drops a `try` that holds only `noexcept` calls, so a throw that breaks that promise
    /// often finds no catch at all.
    fn true_reason(&mut self, process: &Process, end: End) -> End {
        let terminates = |funclet| {
            let call = self.loaded.calls_in(funclet).next();
            call.and_then(|call| self.loaded.callee_of(call)) == Some("__std_terminate")
        };
        let is_noexcept = |node: Node| {
            let state = self.states.get(&node.address);
            state.is_some_and(|&(state, _)| self.cleanups(node.record(), state).any(terminates))
        };
        match end {
            End::Terminated(Termination::Uncaught { .. }) if process.chain().any(is_noexcept) => {
                self.is_noexcept_to_blame = true;
                End::Terminated(Termination::Noexcept)
            }
            _ => end,
        }
    }

    /// Says of each object that is still alive why it is, as far as the run shows.
    pub(super) fn finish(&mut self, process: &Process, end: End) {
        let is_orderly = |end| matches!(end, End::Returned { .. } | End::Escaped(_));
        let end = self.doom.unwrap_or_else(|| self.true_reason(process, end));
        let has_left_main = process.frames().len() == 1;
        for (_, index) in std::mem::take(&mut self.living) {
            let life = &self.lives[index];
            let fate = match (life.home, life.passed_over, end) {
                // A function may well return what it has allocated, and a limit is no ending.
                (.., end) if is_orderly(end) || matches!(end, End::Limit(_)) => continue,
                (Home::Heap { .. }, _, End::Exited(_)) if life.built.is_some() => Fate::Leaked,
                _ if !self.is_due(life) => continue,
                (Home::Static, _, End::Exited(_)) if has_left_main => continue,
                (_, Some(miss @ Miss::Synchronous { .. }), _) => Fate::Missed(miss),
                _ if life.built.is_none() => continue,
                (.., end) => Fate::Missed(Miss::Ended(end)),
            };
            self.end(index, process.steps(), fate);
        }
    }
}

/// The index of the frame that holds the record.
fn depth_of(process: &Process, record: Record) -> usize {
    process.frames().rposition(|frame| frame.top > record.node).unwrap_or(0)
}
