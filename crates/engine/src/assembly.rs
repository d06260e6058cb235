//! The back end's part: machine code for the function on view, or for the whole module.

use std::rc::Rc;

use trylevel_ir::{Diagnostic, GlobalId, Module};
use trylevel_protocol::{Options, Problem, Side, Syntax, Unavailable};
use trylevel_x86::listing;
use trylevel_x86::machine::{Program, Unit};

use crate::Session;
use crate::overview::unavailable;
use crate::snapshot::Step;

/// A function and its companions, compiled.
pub(crate) type Units = Vec<(GlobalId, Rc<Unit>)>;

impl Session {
    /// A whole assembly file: of the module, or else of the function that the options name with its
    /// thunk and any filters made for it. What cannot be compiled is left out, with a problem.
    pub fn assembly(&self, options: &Options) -> (String, Vec<Problem>) {
        if options.function.is_none() {
            let module = &self.pipeline(options).stored(options.placement).module;
            let (pieces, problems) = self.assembly_of(module, options);
            return (pieces.concat(), problems);
        }
        // A faulty function's error is among the messages already.
        match self
            .selected(options)
            .map_or(Ok(Vec::new()), |function| self.compile(options, function))
        {
            Ok(units) if units.is_empty() => Default::default(),
            Ok(units) => {
                let program =
                    Program { units: units.iter().map(|(_, unit)| Unit::clone(unit)).collect() };
                (listing::text(&program, syntax(options)), Vec::new())
            }
            Err(error) => (String::new(), self.problems([&error].into_iter())),
        }
    }

    pub(crate) fn assembly_of(
        &self,
        module: &Module,
        options: &Options,
    ) -> (Vec<String>, Vec<Problem>) {
        let (pieces, errors) = trylevel_x86::assembly(module, syntax(options));
        (pieces, self.problems(errors.iter()))
    }

    /// One side of the assembly diff, for the whole module. A file with a function missing would mislead.
    pub(crate) fn module_assembly(
        &self,
        options: &Options,
        side: Side,
    ) -> Result<String, Unavailable> {
        let rival = options.compare_personality.filter(|_| side == Side::Left);
        let (program, errors) = self.program(&Options {
            personality: rival.unwrap_or(options.personality),
            ..options.clone()
        });
        if let Some(error) = errors.first() {
            return Err(self.blame(error));
        }
        if side == Side::Right || rival.is_some() {
            return Ok(listing::text(&program, syntax(options)));
        }
        let mut text = listing::header(syntax(options)).to_owned();
        let lines = program.units.iter().flat_map(|unit| listing::lines(unit, syntax(options)));
        lines.filter(|line| !line.facts.exception_code).for_each(|line| line.write_to(&mut text));
        Ok(text)
    }

    pub(crate) fn program(&self, options: &Options) -> (Program, Vec<Diagnostic>) {
        trylevel_x86::compile(&self.pipeline(options).stored(options.placement).module)
    }

    pub(crate) fn units(
        &self,
        options: &Options,
        function: GlobalId,
    ) -> Result<Units, Unavailable> {
        let units = self.compile(options, function).map_err(|error| self.blame(&error))?;
        if units.is_empty() {
            return Err(unavailable(
                "No code is emitted for this function: its body is there only to be inlined.",
            ));
        }
        Ok(units)
    }

    fn compile(&self, options: &Options, function: GlobalId) -> Result<Units, Diagnostic> {
        let pipeline = self.pipeline(options);
        let stored = pipeline.stored(options.placement);
        let shown = Step { before: &self.reading().input, after: stored }
            .with_companions(function)
            .into_iter();
        let compiled =
            shown.filter(|&id| stored.lists(id) && trylevel_x86::has_unit(&stored.module, id));
        compiled.map(|id| Ok((id, pipeline.unit(id, options.placement)?))).collect()
    }
}

pub(crate) fn syntax(options: &Options) -> listing::Syntax {
    match options.syntax {
        Syntax::Intel => listing::Syntax::Intel,
        Syntax::Att => listing::Syntax::Att,
    }
}
