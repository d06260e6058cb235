//! What people call a function's states and places: "`inner` is alive", "the `try` on line 6".
//!
//! Every view and message takes its names from here. With line information they are the source's;
//! without it they are the IR's labels. Code is in backquotes.

mod chores;
mod lines;
mod objects;
mod tries;
mod variables;

use crate::{Action, Code, Funclets, Numbering, State};
use objects::Objects;
use rustc_hash::FxHashMap;
use trylevel_ir::{BlockId, Body, GlobalId, InstId, Module};

pub use lines::Lines;
pub use tries::catch_clause;
pub use variables::{value_name, variable_name};

#[derive(Clone, Debug)]
pub struct Names {
    /// From state 0 up.
    states: Vec<StateName>,
    outside: StateName,
    /// By catchpad.
    handlers: FxHashMap<BlockId, Place>,
    pub lines: Lines,
}

#[derive(Clone, Debug, Default)]
pub struct StateName {
    /// What is true while the function is in the state: "`inner` is alive", "inside the `try` on line 6".
    pub meaning: String,
    /// "the `try` on line 6", "the cleanup that destroys `inner`".
    pub scope: Place,
    /// What unwinding the state does, to follow "to": "destroy `inner`". Only a cleanup has one.
    pub deed: Option<String>,
}

/// A piece of the function. Its lines are those of the main source file, where they are known.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub name: String,
    /// The object's declaration, or the keyword. The `try` and `catch` keywords are found only if
    /// the module has the text that it was [compiled from](Module::compiled_from).
    pub first_line: Option<u32>,
    /// The closing brace, or the end of a temporary's statement.
    pub last_line: Option<u32>,
}

/// The function that is being named.
#[derive(Clone, Copy)]
struct Subject<'a> {
    module: &'a Module,
    id: GlobalId,
    body: &'a Body,
    numbering: &'a Numbering,
    lines: &'a Lines,
}

impl Names {
    pub fn of(module: &Module, id: GlobalId, numbering: &Numbering, funclets: &Funclets) -> Names {
        let body = module.body(id).expect("only a definition has states");
        let lines = Lines::of(module, id);
        let subject = Subject { module, id, body, numbering, lines: &lines };
        let objects = Objects::of(subject);
        let mut members = FxHashMap::<BlockId, Vec<BlockId>>::default();
        for &block in &body.order {
            members.entry(funclets.owner(block).unwrap_or(block)).or_default().push(block);
        }
        let handlers: FxHashMap<_, _> = subject.handlers().collect();
        let states = numbering.states.iter().map(|row| match row.action {
            Action::Try | Action::Except { .. } => subject.inside_try(row),
            Action::Catch => subject.inside_catch(row, &handlers),
            Action::Cleanup(code) => {
                let blocks = match code {
                    Code::Funclet(pad) => members.get(&pad).map_or(&[][..], Vec::as_slice),
                    Code::Outlined(_) => &[],
                };
                subject.cleanup(row.pad, code, blocks, &objects)
            }
        });
        let outside = StateName {
            meaning: "nothing to catch or clean up".into(),
            scope: Place { name: "the function itself".into(), ..Place::default() },
            deed: None,
        };
        Names { states: states.collect(), outside, handlers, lines }
    }

    /// A state that has no row is named as the base state is.
    pub fn state(&self, state: State) -> &StateName {
        let row = usize::try_from(state.0).ok().and_then(|row| self.states.get(row));
        row.unwrap_or(&self.outside)
    }

    /// "state 2 (`inner` is alive)".
    pub fn state_in_full(&self, state: State) -> String {
        format!("state {state} ({})", self.state(state).meaning)
    }

    /// "the `catch (Error&)` on line 9", for a catchpad.
    pub fn handler(&self, pad: BlockId) -> Option<&Place> {
        self.handlers.get(&pad)
    }

    /// Whether the names are the source's.
    pub fn has_lines(&self) -> bool {
        self.lines.are_known()
    }

    /// "line 12", or "line 12 of `vector`" in a header.
    pub fn line(&self, module: &Module, body: &Body, inst: InstId) -> Option<String> {
        Some(self.lines.spell(self.lines.of_inst(module, body, inst)?))
    }

    /// The line on which a block ends or, without one, its label.
    pub fn end_of(&self, module: &Module, body: &Body, block: BlockId) -> String {
        let mut insts = body.blocks[block].insts.iter().rev();
        insts.find_map(|&inst| self.line(module, body, inst)).unwrap_or_else(|| label(body, block))
    }
}

impl Subject<'_> {
    fn line_of(self, inst: InstId) -> Option<u32> {
        self.lines.of_inst(self.module, self.body, inst)
    }

    fn place(self, name: String, first_line: Option<u32>, last_line: Option<u32>) -> Place {
        let own = |line: Option<u32>| line.filter(|_| self.lines.are_of_main_file());
        Place { name, first_line: own(first_line), last_line: own(last_line) }
    }

    /// Where a pad is, for lack of a better name: "that ends on line 10", or "at `%ehcleanup`".
    fn whereabouts(self, pad: BlockId) -> String {
        let head = self.body.head(pad);
        match self.line_of(head).map(|line| self.lines.spell(line)) {
            Some(line) if self.is_inlined(head) => format!("in the function called on {line}"),
            Some(line) => format!("that ends on {line}"),
            None if self.lines.are_known() => "that the compiler added".into(),
            None => format!("at {}", label(self.body, pad)),
        }
    }

    fn is_inlined(self, inst: InstId) -> bool {
        let location = self.body.insts[inst].attachment("dbg");
        let location = location.and_then(|it| self.module.metadata_node(it));
        location.is_some_and(|it| it.field("inlinedAt").is_some())
    }
}

fn label(body: &Body, block: BlockId) -> String {
    format!("`%{}`", body.blocks[block].name)
}
