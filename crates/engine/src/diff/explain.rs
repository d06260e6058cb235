//! What is said about an instruction, wherever it is shown: its anchor, its reason and its notes.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use trylevel_ir::print::LineKey;
use trylevel_ir::{Body, GlobalId, InstId, Module, Origin};
use trylevel_protocol::{Anchor, Note, State};

use super::ir_pane::inst_key;
use crate::{Session, debug_info, printable};

pub(crate) struct Explainer<'a> {
    pub session: &'a Session,
    pub module: &'a Module,
    in_main_file: RefCell<FxHashMap<GlobalId, bool>>,
}

impl<'a> Explainer<'a> {
    pub fn new(session: &'a Session, module: &'a Module) -> Explainer<'a> {
        Explainer { session, module, in_main_file: RefCell::default() }
    }

    pub fn anchor(&self, function: GlobalId, id: InstId) -> Anchor {
        let Some(body) = self.module.body(function) else { return Anchor::default() };
        let inst = &body.insts[id];
        let reason = inst.origin.reason.as_deref();
        let serves = reason.and_then(|reason| reason.serves());
        // An inserted line is in neither text, so it points at the line that it is there for.
        let mut written =
            [Some(inst), serves.map(|served| &body.insts[served])].into_iter().flatten();
        let in_main_file = *(self.in_main_file.borrow_mut().entry(function))
            .or_insert_with(|| debug_info::is_in_main_file(self.module, function));
        Anchor {
            insts: vec![inst_key(function, id)],
            serves: serves.map(|served| inst_key(function, served)),
            state: reason.and_then(|reason| reason.state()).map(State),
            input_line: written.clone().find_map(|inst| self.session.line_of(inst.origin.span())),
            source_line: written.find_map(|inst| {
                debug_info::source_line(self.module, inst).filter(|_| in_main_file)
            }),
        }
    }

    pub fn reason(&self, function: GlobalId, id: InstId) -> Option<String> {
        let body = self.module.body(function)?;
        self.explain(&body.insts[id].origin, Some(body))
    }

    pub fn explain(&self, origin: &Origin, body: Option<&Body>) -> Option<String> {
        Some(origin.reason.as_ref()?.explain(self.module, body, &readable))
    }

    pub fn notes(&self, _key: LineKey, _origin: Option<&Origin>) -> Vec<Note> {
        Vec::new()
    }
}

pub(crate) fn readable(symbol: &str) -> String {
    printable(&trylevel_names::short(symbol)).into_owned()
}
