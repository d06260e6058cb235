//! Names for cleanups, from the calls that they make.

use super::objects::Objects;
use super::{Place, StateName, Subject, label};
use crate::Code;
use trylevel_ir::{BlockId, Call, InstId, Op, Value, debug_info};
use trylevel_names::{Structor, printable};

/// A longer list of chores is cut short.
const MOST_LISTED: usize = 3;

/// One thing that a cleanup does.
struct Chore {
    /// "destroy".
    verb: &'static str,
    /// "`inner`".
    object: String,
    /// What is true while it is still to be done, if more can be said than that.
    meaning: Option<String>,
    first_line: Option<u32>,
}

impl Subject<'_> {
    pub(super) fn cleanup(
        self,
        pad: BlockId,
        code: Code,
        blocks: &[BlockId],
        objects: &Objects,
    ) -> StateName {
        let chores = match code {
            Code::Funclet(_) => self.chores(pad, blocks, objects),
            Code::Outlined(function) => vec![self.plain_call(&Value::Global(function))],
        };
        let mut deeds: Vec<_> =
            chores.iter().map(|it| format!("{} {}", it.verb, it.object)).collect();
        if let Some(extra) = deeds.get_mut(MOST_LISTED) {
            *extra = "do more".into();
        }
        let first = chores.first();
        let name = match first.filter(|_| self.lines.are_known()) {
            Some(chore) if chore.verb == "run" => chore.object.clone(),
            Some(chore) => format!("the cleanup that {}s {}", chore.verb, chore.object),
            None => format!("the cleanup {}", self.whereabouts(pad)),
        };
        let meaning = match first.and_then(|chore| chore.meaning.clone()) {
            Some(meaning) if self.lines.are_known() => meaning,
            Some(meaning) => format!("{meaning}; cleanup at {}", label(self.body, pad)),
            None => format!("{name} is still to run"),
        };
        let deed = if deeds.is_empty() { format!("run {name}") } else { deeds.join(", then ") };
        let first_line = first.and_then(|chore| chore.first_line);
        let last_line = self.line_of(self.body.head(pad));
        StateName { meaning, scope: self.place(name, first_line, last_line), deed: Some(deed) }
    }

    fn chores(self, pad: BlockId, blocks: &[BlockId], objects: &Objects) -> Vec<Chore> {
        let insts = blocks.iter().flat_map(|&block| &self.body.blocks[block].insts);
        let calls = insts.filter_map(|&inst| Some((inst, self.body.op(inst).as_call()?)));
        let is_real = |(_, call): &(InstId, &Call)| {
            call.callee.as_global().is_none_or(|it| !self.module.globals[it].is_intrinsic())
        };
        let mut calls = calls.filter(is_real).take(MOST_LISTED + 1).peekable();
        // The optimiser may have put the body of a `__finally` in place of its call.
        let starts_inlined = calls.peek().is_none_or(|&(inst, _)| self.is_inlined(inst));
        if self.numbering.personality.is_seh() && starts_inlined && self.statement(pad).is_some() {
            return vec![self.finally(pad)];
        }
        let mut chores: Vec<_> =
            calls.map(|(inst, it)| self.chore(pad, inst, it, objects)).collect();
        chores.dedup_by(|next, last| self.lines.are_known() && next.object == last.object);
        chores
    }

    fn chore(self, pad: BlockId, inst: InstId, call: &Call, objects: &Objects) -> Chore {
        let symbol = self.module.callee_name(call).unwrap_or("").trim_start_matches('\u{1}');
        let this = call.args.first().map(|arg| &arg.operand.value);
        let class = match trylevel_names::structor(symbol) {
            _ if self.is_inlined(inst) => self.inlined_destructor(inst),
            Some((Structor::Destructor | Structor::WholeDestructor, class)) => Some(class),
            _ => None,
        };
        if let Some(class) = class {
            let this = this.filter(|_| !self.is_inlined(inst));
            let object = objects.find(this, &class, self.line_of(self.body.head(pad)));
            let (is, if_made) = match self.is_conditional(pad, inst) {
                true => ("may be", " if it was made here"),
                false => ("is", ""),
            };
            return Chore {
                verb: "destroy",
                meaning: Some(format!("{} {is} alive", object.name)),
                object: object.name + if_made,
                first_line: object.line,
            };
        }
        match this.and_then(|it| self.body.definition(it)).filter(|&it| self.is_new(it)) {
            Some(new) if trylevel_names::is_delete(symbol) => self.free(new),
            _ if trylevel_names::is_finally(symbol) => self.finally(pad),
            _ if symbol == "__std_terminate" => Chore {
                verb: "call",
                object: "`std::terminate`".into(),
                meaning: Some("no exception may get out (`noexcept`)".into()),
                first_line: self.lines.first,
            },
            _ if symbol == "_Init_thread_abort" => Chore {
                verb: "reset",
                object: "the flag of a static local".into(),
                meaning: Some("a static local is being constructed".into()),
                first_line: None,
            },
            _ => self.plain_call(&call.callee),
        }
    }

    /// Whether the cleanup tests a flag first, as for a temporary in one arm of `?:`, or a virtual base.
    fn is_conditional(self, pad: BlockId, call: InstId) -> bool {
        let Op::CondBr { then, otherwise, .. } = *self.body.op(self.body.terminator(pad)) else {
            return false;
        };
        // A block that starts with a phi is the loop that destroys an array.
        let has_call = |arm: BlockId| {
            let insts = &self.body.blocks[arm].insts;
            insts.contains(&call) && !self.body.op(insts[0]).is_phi()
        };
        !self.is_inlined(call) && (has_call(then) || has_call(otherwise))
    }

    /// The class whose destructor the instruction was inlined from.
    fn inlined_destructor(self, inst: InstId) -> Option<String> {
        let name = debug_info::inlined_function(self.module, &self.body.insts[inst])?;
        Some(name.rsplit_once('~')?.1.into())
    }

    fn is_new(self, inst: InstId) -> bool {
        let callee = self.body.op(inst).as_call().and_then(|call| self.module.callee_name(call));
        callee.is_some_and(trylevel_names::is_new)
    }

    /// If a constructor throws, the memory that `new` got for it is given back.
    fn free(self, new: InstId) -> Chore {
        let first_line = self.line_of(new);
        let on = first_line.map_or(String::new(), |line| format!(" on {}", self.lines.spell(line)));
        let object = format!("the memory from `new`{on}");
        let meaning = Some(format!("{object} is not yet an object"));
        Chore { verb: "free", object, meaning, first_line }
    }

    fn finally(self, pad: BlockId) -> Chore {
        let Place { name, first_line, .. } = self.try_block(pad, true);
        let object = match self.clause(pad, 0, 1, "__finally") {
            Some(clause) => clause.name,
            None if self.lines.are_known() => format!("the `__finally` of {name}"),
            None => "the `__finally` block".into(),
        };
        let inside = if self.lines.are_known() { &name } else { "a `__try`" };
        let meaning = Some(format!("inside {inside}, which has a `__finally`"));
        Chore { verb: "run", object, meaning, first_line }
    }

    fn plain_call(self, callee: &Value) -> Chore {
        let object = match callee.as_global().map(|id| self.module.globals[id].name.plain()) {
            Some(symbol) => format!("`{}`", printable(&trylevel_names::short(&symbol))),
            None => "a function through a pointer".into(),
        };
        Chore { verb: "call", object, meaning: None, first_line: None }
    }
}
