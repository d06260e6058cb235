//! A function that has states, with the line of the source that each instruction came from.

use std::rc::Rc;

use trylevel_eh::{Frame, Role, State, Verdict};
use trylevel_ir::cfg::{Cfg, Dominators};
use trylevel_ir::{BlockId, Body, GlobalId, InstId, SecondaryMap};
use trylevel_protocol::{Anchor, MarkShape, SourceMark};
use trylevel_session::{Facts, debug_info};

use super::text::Text;
use crate::explain::Explainer;
use crate::explain::describe::is_intrinsic;
use crate::text::quotable;

/// For a name in a label, which has to share a line with other words.
const LONGEST_NAME: usize = 32;

pub(super) struct Function<'a> {
    pub explainer: &'a Explainer<'a>,
    pub text: &'a Text<'a>,
    pub id: GlobalId,
    pub body: &'a Body,
    pub facts: Rc<Facts>,
    pub cfg: Cfg,
    dominators: Dominators,
    /// What each instruction does to the record. On x64 there is none, and so there are no ghosts.
    pub roles: SecondaryMap<InstId, Option<Role>>,
    /// The line of its name.
    pub header: u32,
    /// The line after which its code starts: that of its `{`, unless initialisers come first.
    pub opening: u32,
    pub last_line: u32,
    lines: SecondaryMap<InstId, Option<u32>>,
    index: u32,
}

impl<'a> Function<'a> {
    /// `None` if it has no states, or no lines.
    pub fn new(
        explainer: &'a Explainer<'a>,
        text: &'a Text<'a>,
        id: GlobalId,
        index: u32,
    ) -> Option<Function<'a>> {
        let module = explainer.module;
        let (facts, body) = (explainer.facts(id)?, module.body(id)?);
        let roles =
            Frame::of(module, id).ok().flatten().map(|frame| frame.roles).unwrap_or_default();
        let header = debug_info::function_line(module, id).filter(|&line| text.has(line))?;
        let mut lines = SecondaryMap::new();
        for (_, inst) in body.walk() {
            lines[inst] =
                debug_info::source_line(module, &body.insts[inst]).filter(|&line| text.has(line));
        }
        let own = || lines.values().flatten().copied().filter(|&line| line >= header);
        let (first_line, last_line) = (own().min()?, own().max()?);
        let brace = debug_info::subprogram(module, id)?.number("scopeLine").unwrap_or(header);
        let opening = if first_line < brace { first_line - 1 } else { brace }.max(header);
        let cfg = Cfg::new(body);
        Some(Function {
            explainer,
            text,
            id,
            body,
            facts,
            dominators: Dominators::new(&cfg),
            cfg,
            roles,
            header,
            opening,
            last_line,
            lines,
            index,
        })
    }

    pub fn line(&self, inst: InstId) -> Option<u32> {
        self.lines[inst]
    }

    /// The instructions that can be reached, each before those that it leads to, loops apart.
    pub fn in_running_order(&self) -> impl Iterator<Item = (BlockId, InstId)> {
        let in_block =
            |&block: &BlockId| self.body.blocks[block].insts.iter().map(move |&inst| (block, inst));
        self.cfg.reverse_postorder.iter().flat_map(in_block)
    }

    /// Whether it is a call that the source makes. Those of a cleanup belong to the scope's band.
    pub fn is_call(&self, block: BlockId, inst: InstId) -> bool {
        let call = self.body.op(inst).as_call();
        call.is_some_and(|call| !is_intrinsic(self.explainer.module, call))
            && !self.facts.funclets.is_in_cleanup(self.body, block)
    }

    /// Whether a loop's back edge enters or leaves the block.
    pub fn turns_loop(&self, block: BlockId) -> bool {
        let Function { cfg, dominators, .. } = self;
        let is_back_edge = |from, to| cfg.is_reachable(from) && dominators.dominates(to, from);
        cfg.predecessors[block].iter().any(|&from| is_back_edge(from, block))
            || cfg.successors[block].iter().any(|&to| is_back_edge(block, to))
    }

    /// Whether the line is both the function's last and the last of a catch block.
    pub fn ends_catch(&self, line: u32) -> bool {
        let mut handlers = self.body.order.iter().filter_map(|&pad| self.facts.names.handler(pad));
        line == self.last_line && handlers.any(|handler| handler.last_line == Some(line))
    }

    pub fn can_raise(&self, call: InstId) -> bool {
        !self.facts.call(call).is_some_and(|fact| matches!(fact.verdict, Verdict::CannotRaise(_)))
    }

    pub fn state(&self, inst: InstId) -> Option<State> {
        self.explainer.state(self.id, inst).map(|state| State(state.0))
    }

    /// "`inner` is alive".
    pub fn meaning(&self, state: State) -> &str {
        &self.facts.names.state(state).meaning
    }

    pub fn reason(&self, inst: InstId) -> Option<String> {
        self.explainer.reason(self.id, inst)
    }

    /// Its own name, ready for a sentence.
    pub fn name(&self) -> String {
        quoted(&self.explainer.module.globals[self.id].name.plain())
    }

    /// What a call calls, ready for a sentence.
    pub fn callee(&self, inst: InstId) -> String {
        let call = self.body.op(inst).as_call();
        let symbol = call.and_then(|call| self.explainer.module.callee_name(call));
        symbol.map_or("a function through a pointer".into(), quoted)
    }

    /// A mark that stands for these instructions, of which the first is the main one.
    pub fn mark(
        &self,
        line: u32,
        shape: MarkShape,
        insts: &[InstId],
        label: String,
        reason: String,
    ) -> SourceMark {
        let anchor = Anchor {
            insts: insts.iter().filter_map(|&inst| self.explainer.key(self.id, inst)).collect(),
            source_line: Some(line),
            ..self.explainer.anchor(self.id, insts[0])
        };
        SourceMark { function: self.index, line, shape, label, reason, anchor }
    }
}

fn quoted(symbol: &str) -> String {
    match symbol {
        "_CxxThrowException" => "`throw`".into(),
        _ if trylevel_names::is_finally(symbol) => "the `__finally` block".into(),
        _ if trylevel_names::is_lambda(symbol) => "the lambda".into(),
        _ => format!("`{}`", trylevel_names::shortened(&quotable(symbol), LONGEST_NAME)),
    }
}
