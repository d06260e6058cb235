//! Words for the states of a function, shared by the diffs, the tables, the graph and the report.

use trylevel_eh::{Action, Code, Handler, Lines, State};
use trylevel_ir::{BlockId, Body, Call, CallConv, GlobalId, InstId, Module, Value};
use trylevel_session::Facts;

use crate::text::readable;

/// A longer list of calls or handlers is cut short.
const MOST_LISTED: usize = 3;

#[derive(Clone, Copy)]
pub struct Describer<'a> {
    pub module: &'a Module,
    pub body: &'a Body,
    pub facts: &'a Facts,
}

impl Describer<'_> {
    /// What a state means, in a few words.
    pub fn title(self, state: State) -> String {
        self.facts.names.state(state).meaning.clone()
    }

    /// What an exception does that meets a state.
    pub fn unwinding(self, state: State) -> String {
        let Some(row) = self.facts.numbering.row(state) else {
            let next =
                if self.facts.win64.is_some() { "caller" } else { "next record in the chain" };
            return format!("An exception passes this function by, and goes on to the {next}.");
        };
        let parent = row.parent;
        match row.action {
            Action::Try => {
                let handlers =
                    self.facts.try_starting_at(state).into_iter().flat_map(|block| &block.handlers);
                let clauses = list(handlers.map(|handler| match self.facts.names.has_lines() {
                    true => self.handler(handler.code),
                    false => format!("`{}`", self.clause(handler)),
                }));
                format!(
                    "An exception is offered to {clauses}. If it is not caught, state {parent} comes next."
                )
            }
            Action::Catch => format!(
                "The catch blocks of this `try` cannot catch a second exception, so state {parent} comes next."
            ),
            Action::Cleanup(_) => format!(
                "An exception makes the runtime {}. State {parent} comes next.",
                self.facts.names.state(state).deed.as_deref().unwrap_or_default()
            ),
            Action::Except { filter: Some(filter), handler } => format!(
                "An exception is offered to the filter `{}`. If that accepts it, {} runs. Either way, state {parent} comes next.",
                self.global(filter),
                self.handler(Code::Funclet(handler))
            ),
            Action::Except { filter: None, handler } if self.facts.win64.is_some() => format!(
                "It needs no filter, as {} takes every exception. State {parent} comes next.",
                self.handler(Code::Funclet(handler))
            ),
            Action::Except { filter: None, handler } => format!(
                "There is no filter, so the runtime mistakes {} for a `__finally` and calls it while unwinding. State {parent} comes next.",
                self.handler(Code::Funclet(handler))
            ),
        }
    }

    /// `catch (const Error&)`.
    pub fn clause(self, handler: &Handler) -> String {
        trylevel_eh::catch_clause(self.module, handler)
    }

    /// A catch block or an `__except` block, ready for a sentence.
    pub fn handler(self, code: Code) -> String {
        let named = match code {
            Code::Funclet(pad) => self.facts.names.handler(pad),
            Code::Outlined(_) => None,
        };
        named.map_or_else(|| format!("`{}`", self.code(code)), |place| place.name.clone())
    }

    /// The calls that a cleanup makes, in backquotes; `None` if it makes none.
    pub fn work(self, code: Code) -> Option<String> {
        let pad = match code {
            Code::Funclet(pad) => pad,
            Code::Outlined(function) => return Some(format!("`{}`", self.global(function))),
        };
        let insts =
            self.facts.members[pad].iter().flat_map(|&block| &self.body.blocks[block].insts);
        let is_call = |inst: &&InstId| {
            self.body.op(**inst).as_call().is_some_and(|call| !is_intrinsic(self.module, call))
        };
        let name = |&inst| call_name(self.module, self.body, &self.facts.names.lines, inst);
        Some(list(insts.filter(is_call).map(|inst| format!("`{}`", name(inst)))))
            .filter(|list| !list.is_empty())
    }

    pub fn code(self, code: Code) -> String {
        match code {
            Code::Funclet(pad) => self.label(pad),
            Code::Outlined(function) => self.global(function),
        }
    }

    pub fn label(self, block: BlockId) -> String {
        format!("%{}", self.body.blocks[block].name)
    }

    pub fn global(self, id: GlobalId) -> String {
        readable(&self.module.globals[id].name.plain())
    }
}

/// `step(1)`, `Guard::~Guard(&inner)`: a call with as much of its arguments as tells it from others.
/// Without line information, values have their names in the IR.
pub fn call_name(module: &Module, body: &Body, lines: &Lines, inst: InstId) -> String {
    let Some(call) = body.op(inst).as_call() else { return String::new() };
    let value_name = |local| match lines.are_known() {
        true => {
            trylevel_eh::value_name(module, body, lines, local, lines.of_inst(module, body, inst))
        }
        false => Some(format!("%{}", body.locals[local].name)),
    };
    let callee = match call.callee.strip_casts() {
        Value::Global(id) => readable(&module.globals[*id].name.plain()),
        Value::Local(local) => value_name(*local).unwrap_or("(*pointer)".into()),
        _ => "…".into(),
    };
    let first = call.args.first().and_then(|arg| match arg.operand.value {
        Value::Int(number) => Some(number.to_string()),
        Value::Local(local) if call.conv == CallConv::ThisCall || call.args.len() == 1 => {
            value_name(local)
        }
        Value::Global(id) => crate::text::string_literal(module, module.globals[id].name.text()?),
        _ => None,
    });
    match (first, call.args.len()) {
        (_, 0) => format!("{callee}()"),
        (Some(first), 1) => format!("{callee}({first})"),
        (Some(first), _) => format!("{callee}({first}, …)"),
        (None, _) => format!("{callee}(…)"),
    }
}

pub fn is_intrinsic(module: &Module, call: &Call) -> bool {
    call.callee.as_global().is_some_and(|callee| module.globals[callee].is_intrinsic())
}

fn list(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<_> = items.take(MOST_LISTED + 1).collect();
    if let Some(extra) = items.get_mut(MOST_LISTED) {
        *extra = "more".into();
    }
    items.join(", then ")
}
