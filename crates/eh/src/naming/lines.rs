//! The source lines of one function.

use trylevel_ir::{Body, GlobalId, InstId, Module, SourceText, debug_info};
use trylevel_names::printable;

#[derive(Clone, Debug)]
pub struct Lines {
    /// That of the function's name. `None` if it has no line information.
    pub first: Option<u32>,
    /// The file that the function is in, unless that is the main one.
    header: Option<String>,
}

impl Lines {
    pub fn of(module: &Module, function: GlobalId) -> Lines {
        let file = debug_info::file_of(module, function);
        let header = file.filter(|_| !debug_info::is_in_main_file(module, function));
        Lines {
            first: debug_info::function_line(module, function),
            header: header.map(|path| printable(debug_info::base_name(&path)).into()),
        }
    }

    pub fn are_known(&self) -> bool {
        self.first.is_some()
    }

    pub fn are_of_main_file(&self) -> bool {
        self.are_known() && self.header.is_none()
    }

    pub fn of_inst(&self, module: &Module, body: &Body, inst: InstId) -> Option<u32> {
        self.first.and_then(|_| debug_info::source_line(module, &body.insts[inst]))
    }

    /// The text that they are lines of.
    pub fn text<'a>(&self, module: &'a Module) -> Option<&'a SourceText> {
        module.compiled_from.as_deref().filter(|_| self.are_of_main_file())
    }

    pub fn spell(&self, line: u32) -> String {
        match &self.header {
            Some(header) => format!("line {line} of `{header}`"),
            None => format!("line {line}"),
        }
    }
}
