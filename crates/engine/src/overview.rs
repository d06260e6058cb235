//! The module at a glance: its functions, which of them is on view, and what is wrong with the text.

use std::hash::BuildHasher;

use trylevel_eh::Outcome;
use trylevel_ir::{self as ir, Change, Diagnostic, GlobalId, Module};
use trylevel_protocol::{
    Form, FunctionStatus, FunctionSummary, Notice, Options, Overview, Problem, Severity,
    Unavailable,
};

use crate::pipeline::from_eh_personality;
use crate::text::readable;
use crate::{Session, debug_info, emscripten, of2015, printable};

/// Past this many, a list of problems helps nobody.
pub const MOST_PROBLEMS: usize = 100;

impl Session {
    /// All that must be said about the text and its transformation.
    pub fn messages(&self, options: &Options) -> (Vec<Notice>, Vec<Problem>) {
        self.messages_with(options, &[])
    }

    fn messages_with(&self, options: &Options, more: &[Diagnostic]) -> (Vec<Notice>, Vec<Problem>) {
        let reading = self.reading();
        if reading.form == Form::Wasm {
            return (reading.notices.clone(), self.emscripten_problems(options));
        }
        let found = reading.diagnostics.iter().chain(self.pipeline(options).diagnostics());
        let of_form = (reading.form == Form::Of2015).then(|| of2015::notice(options));
        (reading.notices.iter().cloned().chain(of_form).collect(), self.problems(found.chain(more)))
    }

    /// Fails if the text is not IR for 32-bit Windows, with a message unless a notice gives one as an error.
    pub fn expect_win32(&self) -> Result<(), Option<String>> {
        let has_error =
            self.reading().notices.iter().any(|notice| notice.severity == Severity::Error);
        let why = match self.form() {
            Form::Funclets | Form::Of2015 => return Ok(()),
            Form::Wasm => {
                "this IR is for WebAssembly, which has no handler chain; `trylevel emscripten` lowers it"
            }
            Form::Itanium => {
                "this IR is not for 32-bit Windows with the MSVC scheme; `trylevel emscripten` can lower it"
            }
            Form::Unusable => "there is no IR to transform",
        };
        Err((!has_error).then(|| why.to_owned()))
    }

    /// The definitions, in the order of the text.
    pub fn functions(&self, options: &Options) -> Vec<FunctionSummary> {
        let module = &self.pipeline(options).switched().module;
        let summary = |id: GlobalId| {
            let global = &module.globals[id];
            let name = global.name.plain().to_string();
            FunctionSummary {
                display_name: printable(&trylevel_names::signature(&name)).into_owned(),
                name,
                line: self
                    .line_of(global.origin.span())
                    .filter(|_| global.origin.change != Change::Inserted),
                status: self.status(options, id),
            }
        };
        definitions(module).map(summary).collect()
    }

    /// The IR name of the function that a person means by `name`, or else a message for them.
    pub fn find_function(&self, options: &Options, name: &str) -> Result<String, String> {
        let functions = self.functions(options);
        let bare = name.strip_prefix('@').unwrap_or(name);
        let bare =
            bare.strip_prefix('"').and_then(|quoted| quoted.strip_suffix('"')).unwrap_or(bare);
        if let Some(exact) =
            [name, bare].into_iter().find(|&name| functions.iter().any(|f| f.name == name))
        {
            return Ok(exact.to_owned());
        }
        let is_meant =
            |f: &&FunctionSummary| f.display_name == name || trylevel_names::short(&f.name) == name;
        match &functions.iter().filter(is_meant).collect::<Vec<_>>()[..] {
            [only] => Ok(only.name.clone()),
            [] if functions.is_empty() => {
                Err(format!("no function is called `{name}`: the input defines none"))
            }
            [] => Err(format!(
                "no function is called `{name}`; the input defines {}",
                list(functions.iter())
            )),
            several => Err(format!("`{name}` could mean {}", list(several.iter().copied()))),
        }
    }

    /// The part of the overview that is about the text, and so is never stale.
    pub(crate) fn overview_of_text(&self, options: &Options) -> Overview {
        let (notices, mut problems) = self.messages_with(options, &self.findings(options));
        let problems_left_out = problems.len().saturating_sub(MOST_PROBLEMS) as u32;
        problems.truncate(MOST_PROBLEMS);
        Overview { problems, problems_left_out, notices, ..Overview::default() }
    }

    pub(crate) fn overview_of_module(&self, options: &Options) -> Overview {
        let chosen = self.chosen(options);
        let selected = definitions(&self.pipeline(options).switched().module)
            .position(|id| Some(id) == chosen);
        let source = debug_info::embedded_source(&self.reading().input.module);
        Overview {
            form: self.form(),
            functions: self.functions(options),
            selected: selected.map(|index| index as u32),
            disabled: match self.form() {
                Form::Of2015 => of2015::disabled(&self.reading().input.module, chosen),
                Form::Wasm => emscripten::disabled(),
                _ => Vec::new(),
            },
            emscripten: matches!(self.form(), Form::Wasm | Form::Itanium)
                .then(|| self.emscripten_mode(options)),
            embedded_source: source
                .map(|file| rustc_hash::FxBuildHasher.hash_one(file.text) as u32),
            ..Overview::default()
        }
    }

    /// The function on view, if it can be shown.
    pub(crate) fn selected(&self, options: &Options) -> Result<GlobalId, Unavailable> {
        let function = self.chosen(options).filter(|_| self.form() != Form::Unusable);
        let function = function.ok_or_else(|| unavailable("There is no function to show."))?;
        let errors = self.reading().diagnostics.iter().chain(self.pipeline(options).diagnostics());
        match errors.into_iter().find(|found| found.is_error() && found.function == Some(function))
        {
            Some(error) => Err(self.blame(error)),
            None => Ok(function),
        }
    }

    /// The function that the options name, or else the one most worth a look.
    fn chosen(&self, options: &Options) -> Option<GlobalId> {
        let pipeline = self.pipeline(options);
        let switched = pipeline.switched();
        let module = &switched.module;
        let named = options.function.as_deref().and_then(|name| find(module, name));
        let has_personality =
            |&id: &GlobalId| module.function(id).is_some_and(|f| f.personality.is_some());
        named
            .filter(|&id| switched.lists(id) && is_definition(module, id))
            .or_else(|| definitions(module).find(|&id| pipeline.lowering().analysis(id).is_some()))
            .or_else(|| definitions(module).find(|&id| self.is_lowered_for_wasm(options, id)))
            .or_else(|| definitions(module).find(has_personality))
            .or_else(|| definitions(module).next())
    }

    pub(crate) fn status(&self, options: &Options, function: GlobalId) -> FunctionStatus {
        let pipeline = self.pipeline(options);
        match pipeline.lowering().outcome(function) {
            Some(Outcome::Transformed(analysis)) => {
                FunctionStatus::Transformed(from_eh_personality(analysis.personality()))
            }
            Some(Outcome::LeftAlone(why)) => {
                FunctionStatus::LeftAlone(why.explain(&pipeline.switched().module, &readable))
            }
            Some(Outcome::Faulty) | None => FunctionStatus::Faulty,
        }
    }

    pub(crate) fn function_name(&self, options: &Options, function: GlobalId) -> String {
        self.pipeline(options).switched().module.globals[function].name.plain().into()
    }

    pub(crate) fn is_faulty(&self, name: &str) -> bool {
        let module = &self.reading().input.module;
        find(module, name)
            .and_then(|id| module.function(id))
            .is_some_and(|function| function.unreadable.is_some())
    }

    pub(crate) fn has_error_outside_functions(&self) -> bool {
        self.reading().diagnostics.iter().any(|found| found.is_error() && found.function.is_none())
    }

    /// Errors first, so that a long list loses only lesser things, and otherwise in the order of the text.
    pub(crate) fn problems<'a>(&self, found: impl Iterator<Item = &'a Diagnostic>) -> Vec<Problem> {
        let mut found: Vec<_> = found.collect();
        found.sort_by_key(|found| (found.severity, found.span));
        let problem = |found: &Diagnostic| Problem {
            severity: severity(found.severity),
            place: self.place(found.span),
            message: found.message.clone(),
            help: found.help.clone(),
            related: found
                .related
                .iter()
                .map(|(span, label)| (self.place(*span), label.clone()))
                .collect(),
        };
        found.into_iter().map(problem).collect()
    }

    pub(crate) fn blame(&self, error: &Diagnostic) -> Unavailable {
        Unavailable { message: error.message.clone(), place: Some(self.place(error.span)) }
    }
}

pub(crate) fn unavailable(message: &str) -> Unavailable {
    Unavailable { message: message.to_owned(), place: None }
}

pub(crate) fn severity(severity: ir::Severity) -> Severity {
    match severity {
        ir::Severity::Error => Severity::Error,
        ir::Severity::Warning => Severity::Warning,
        ir::Severity::Note => Severity::Note,
    }
}

fn definitions(module: &Module) -> impl Iterator<Item = GlobalId> {
    module.listed_globals().filter(|&id| is_definition(module, id))
}

fn is_definition(module: &Module, id: GlobalId) -> bool {
    module
        .function(id)
        .is_some_and(|function| function.body.is_some() || function.unreadable.is_some())
}

/// `name` is spelled without quotes, so `7` may be either `@"7"` or `@7`.
fn find(module: &Module, name: &str) -> Option<GlobalId> {
    module.global_named(name).or_else(|| {
        let number = ir::Name::Number(name.parse().ok()?);
        module.listed_globals().find(|&id| module.globals[id].name == number)
    })
}

fn list<'a>(functions: impl ExactSizeIterator<Item = &'a FunctionSummary>) -> String {
    const MOST: usize = 12;
    let more = if functions.len() > MOST { " and more" } else { "" };
    let names: Vec<_> =
        functions.take(MOST).map(|function| format!("`{}`", function.display_name)).collect();
    format!("{}{more}", names.join(", "))
}
