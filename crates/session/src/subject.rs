//! The function on view, with all that a view of it is drawn from.

use std::rc::Rc;

use trylevel_ir::{Diagnostic, GlobalId};
use trylevel_protocol::{EmscriptenMode, Form, Options, Personality, Unavailable};
use trylevel_x86::machine::Unit;

use crate::{Pipeline, Reading, Session, Snapshot, Step, is_library};

/// A function that has no error.
#[derive(Clone)]
pub struct Subject<'a> {
    pub function: GlobalId,
    pub options: Options,
    pub reading: &'a Reading,
    pub pipeline: &'a Pipeline,
    session: &'a Session,
}

/// A function and its companions, compiled.
pub type Units = Vec<(GlobalId, Rc<Unit>)>;

impl<'a> Subject<'a> {
    pub fn of(session: &'a Session, options: &Options) -> Result<Subject<'a>, Unavailable> {
        let (reading, pipeline) = (&session.reading, session.pipeline(options));
        let function = chosen_function(session, options).filter(|_| reading.form != Form::Unusable);
        let function = function.ok_or("There is no function to show.")?;
        let mut found = reading.diagnostics.iter().chain(pipeline.diagnostics());
        match found.find(|found| found.is_error() && found.function == Some(function)) {
            Some(error) => Err(reading.blame(error)),
            None => Ok(Subject { function, options: options.clone(), reading, pipeline, session }),
        }
    }

    /// The function of this name and personality, in the same text.
    pub fn another(&self, name: String, personality: Personality) -> Result<Self, Unavailable> {
        Subject::of(
            self.session,
            &Options { function: Some(name), personality, ..self.options.clone() },
        )
    }

    /// The same under another personality. A filter that the switch made may not exist there.
    pub fn under(&self, personality: Personality) -> Self {
        let options = Options { personality, ..self.options.clone() };
        Subject { pipeline: self.session.pipeline(&options), options, ..*self }
    }

    /// Its name in the IR.
    pub fn name(&self) -> String {
        self.pipeline.switched().module.globals[self.function].name.plain().into()
    }

    /// The module after the last stage.
    pub fn stored(&self) -> &'a Snapshot {
        self.pipeline.stored(self.options.placement)
    }

    /// Empty if the body is there only to be inlined.
    pub fn units(&self) -> Result<Units, Diagnostic> {
        let stored = self.stored();
        let shown =
            Step { before: &self.reading.input, after: stored }.with_companions(self.function);
        let compiled = shown
            .into_iter()
            .filter(|&id| stored.lists(id) && trylevel_x86::has_unit(&stored.module, id));
        compiled.map(|id| Ok((id, self.pipeline.unit(id, self.options.placement)?))).collect()
    }

    pub fn emscripten_mode(&self) -> EmscriptenMode {
        self.session.emscripten_mode(&self.options)
    }

    /// The module after Emscripten's lowering, unless that refused the function.
    pub fn lowered(&self) -> Result<&'a Snapshot, Unavailable> {
        let lowered = self.session.lowered(&self.options);
        if !self.reading.input.lists(self.function) {
            return Err("The personality switch made this function, so it is not lowered.".into());
        }
        let is_refusal =
            |found: &&Diagnostic| found.is_error() && found.function == Some(self.function);
        let Some(refusal) = lowered.diagnostics.iter().find(is_refusal) else {
            return Ok(&lowered.snapshot);
        };
        let help = refusal.help.as_deref().unwrap_or("choose another mode");
        let message = format!("This cannot be lowered: {}. To mend it, {help}.", refusal.message);
        Err(Unavailable { message, ..self.reading.blame(refusal) })
    }
}

/// The function that the options name, or else the one most worth a look. It may have errors.
pub fn chosen_function(session: &Session, options: &Options) -> Option<GlobalId> {
    let pipeline = session.pipeline(options);
    let switched = pipeline.switched();
    let named = options.function.as_deref().and_then(|name| switched.find(name));
    let has_record = |&id: &GlobalId| pipeline.lowering().analysis(id).is_some();
    let is_lowered_for_wasm = |&id: &GlobalId| {
        session.reading.form == Form::Wasm && session.lowered(options).concerns(id)
    };
    let has_personality =
        |&id: &GlobalId| switched.module.function(id).is_some_and(|f| f.personality.is_some());
    let is_own = |&id: &GlobalId| !is_library(&switched.module, id);
    let best_of = |is_eligible: &dyn Fn(&GlobalId) -> bool| {
        let first = |is_wanted: &dyn Fn(&GlobalId) -> bool| {
            switched.definitions().filter(is_wanted).find(is_eligible)
        };
        first(&has_record)
            .or_else(|| first(&is_lowered_for_wasm))
            .or_else(|| first(&has_personality))
            .or_else(|| first(&|_| true))
    };
    named
        .filter(|&id| switched.lists(id) && switched.defines(id))
        .or_else(|| best_of(&is_own))
        .or_else(|| best_of(&|_| true))
}
