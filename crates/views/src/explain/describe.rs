//! Words for the states of a function, shared by the diffs, the tables, the graph and the report.

use trylevel_eh::{Action, Code, Handler, State};
use trylevel_ir::{BlockId, Body, Call, CallConv, Constant, GlobalId, Module, Value};
use trylevel_session::Facts;

use crate::text::{readable, type_name};

/// A longer list of calls or handlers is cut short.
const MOST_LISTED: usize = 3;

#[derive(Clone, Copy)]
pub struct Describer<'a> {
    pub module: &'a Module,
    pub body: &'a Body,
    pub facts: &'a Facts,
}

impl Describer<'_> {
    /// What a state stands for, in a few words.
    pub fn title(self, state: State) -> String {
        let Some(row) = self.facts.numbering.row(state) else {
            return "outside every scope".into();
        };
        let kind = match row.action {
            Action::Try => "try block",
            Action::Catch => "inside its catch",
            Action::Cleanup(_) if self.facts.numbering.personality.is_seh() => {
                "__finally or cleanup"
            }
            Action::Cleanup(_) => "cleanup",
            Action::Except { .. } => "__try with __except",
        };
        format!("{kind} at {}", self.label(row.pad))
    }

    /// What an exception does that meets a state.
    pub fn unwinding(self, state: State) -> String {
        let Some(row) = self.facts.numbering.row(state) else {
            return "Nothing is left to do in this function, and the exception goes on to the next node.".into();
        };
        let parent = row.parent;
        match row.action {
            Action::Try => {
                let handlers =
                    self.facts.try_starting_at(state).into_iter().flat_map(|block| &block.handlers);
                let clauses = list(handlers.map(|handler| format!("`{}`", self.clause(handler))));
                format!(
                    "The search tries {clauses}. Unwinding runs nothing, and leads to state {parent}."
                )
            }
            Action::Catch => format!(
                "The handlers of this `try` no longer apply. Unwinding runs nothing, and leads to state {parent}."
            ),
            Action::Cleanup(code) => match self.work(code) {
                Some(calls) => format!("Unwinding calls {calls}, and leads to state {parent}."),
                None => {
                    format!("Unwinding runs `{}`, and leads to state {parent}.", self.code(code))
                }
            },
            Action::Except { filter: Some(filter), handler } => format!(
                "The search asks `{}`. If that accepts, `{}` runs in state {parent}; if not, the search goes on from there.",
                self.global(filter),
                self.label(handler)
            ),
            Action::Except { filter: None, handler } => format!(
                "It has no filter, so the runtime takes `{}` for a `__finally` and calls it while unwinding to state {parent}.",
                self.label(handler)
            ),
        }
    }

    /// `catch (const Error&)`.
    pub fn clause(self, handler: &Handler) -> String {
        format!("catch ({})", self.caught_type(handler))
    }

    pub fn caught_type(self, handler: &Handler) -> String {
        let Some(descriptor) = handler.type_descriptor else { return "...".into() };
        let word = |adjective, word| if handler.adjectives & adjective == 0 { "" } else { word };
        let (constant, volatile) =
            (word(Handler::CONST, "const "), word(Handler::VOLATILE, "volatile "));
        format!(
            "{constant}{volatile}{}{}",
            self.type_name(descriptor),
            word(Handler::REFERENCE, "&")
        )
    }

    /// The runtime compares the names stored in descriptors, so that name wins over the symbol's.
    fn type_name(self, descriptor: GlobalId) -> String {
        let global = &self.module.globals[descriptor];
        let stored = || {
            let Constant::Aggregate(fields) =
                global.as_variable()?.initializer.as_ref()?.as_constant()?
            else {
                return None;
            };
            let Constant::Bytes(name) = fields.get(2)?.value.as_constant()? else { return None };
            Some(String::from_utf8_lossy(name.strip_suffix(&[0])?))
        };
        type_name(&stored().unwrap_or_else(|| global.name.plain().to_string().into()))
    }

    /// The calls that a cleanup makes, in backquotes; `None` if it makes none.
    pub fn work(self, code: Code) -> Option<String> {
        let pad = match code {
            Code::Funclet(pad) => pad,
            Code::Outlined(function) => return Some(format!("`{}`", self.global(function))),
        };
        let insts =
            self.facts.members[pad].iter().flat_map(|&block| &self.body.blocks[block].insts);
        let calls = insts
            .filter_map(|&inst| self.body.op(inst).as_call())
            .filter(|call| !is_intrinsic(self.module, call));
        Some(list(calls.map(|call| format!("`{}`", call_name(self.module, self.body, call)))))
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

/// `step(1)`, `Guard::~Guard(%inner)`: a call with as much of its arguments as tells it from others.
pub fn call_name(module: &Module, body: &Body, call: &Call) -> String {
    let callee = match call.callee.strip_casts() {
        Value::Global(id) => readable(&module.globals[*id].name.plain()),
        Value::Local(local) => format!("%{}", body.locals[*local].name),
        _ => "…".into(),
    };
    let first = call.args.first().and_then(|arg| match arg.operand.value {
        Value::Int(number) => Some(number.to_string()),
        Value::Local(local) if call.conv == CallConv::ThisCall || call.args.len() == 1 => {
            Some(format!("%{}", body.locals[local].name))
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
