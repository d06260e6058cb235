//! Whole assembly files.

use rustc_hash::FxHashSet;
use trylevel_ir::{Diagnostic, Module};
use trylevel_protocol::{Options, Problem, Side, Syntax, Unavailable};
use trylevel_session::{Reading, Session, Subject};
use trylevel_x86::listing::{self, LineKind, ListingLine, Piece};
use trylevel_x86::machine::{Program, Unit};

use crate::diff::{subject_of, units};

/// The file of the module, or else of the function that the options name with its thunk and any
/// filters made for it. What cannot be compiled is left out, with a problem.
pub fn assembly(session: &Session, options: &Options) -> (String, Vec<Problem>) {
    if options.function.is_none() {
        let pipeline = session.pipeline(options);
        let module = &pipeline.stored(options.placement).module;
        let (pieces, problems) =
            pieces_of(&session.reading, module, pipeline.diagnostics(), options);
        return (pieces.concat(), problems);
    }
    // A faulty function's error is among the messages already.
    match Subject::of(session, options).map_or(Ok(Vec::new()), |subject| subject.units()) {
        Ok(units) if units.is_empty() => Default::default(),
        Ok(units) => {
            let program =
                Program { units: units.iter().map(|(_, unit)| Unit::clone(unit)).collect() };
            (listing::text(&program, syntax(options)), Vec::new())
        }
        Err(error) => (String::new(), session.reading.problems([&error].into_iter())),
    }
}

/// The same for a reading that was transformed in place. Joining the pieces of a large module would
/// double the memory that they take.
pub fn assembly_in_pieces(reading: &Reading, options: &Options) -> (Vec<String>, Vec<Problem>) {
    pieces_of(reading, &reading.input.module, reading.diagnostics.iter(), options)
}

/// A function that the pass has refused, as `told` says, needs no second error.
fn pieces_of<'a>(
    reading: &Reading,
    module: &Module,
    told: impl Iterator<Item = &'a Diagnostic>,
    options: &Options,
) -> (Vec<String>, Vec<Problem>) {
    let refused: FxHashSet<_> =
        told.filter(|it| it.is_error()).filter_map(|it| it.function).collect();
    let (pieces, errors) = trylevel_x86::assembly(module, syntax(options));
    let is_news = |error: &&Diagnostic| error.function.is_none_or(|it| !refused.contains(&it));
    (pieces, reading.problems(errors.iter().filter(is_news)))
}

/// One side of the assembly diff, for the whole module. A file with a function missing would mislead.
pub(super) fn module_side(subject: &Subject, side: Side) -> Result<String, Unavailable> {
    let own = subject_of(subject, side)?;
    let (program, errors) = trylevel_x86::compile(&own.stored().module);
    if let Some(error) = own.pipeline.diagnostics().find(|it| it.is_error()).or(errors.first()) {
        return Err(subject.reading.blame(error));
    }
    Ok(file_of(program, &subject.options, side))
}

/// The same for the function, followed by whatever else defines labels that it uses.
pub(super) fn function_side(subject: &Subject, side: Side) -> Result<String, Unavailable> {
    let own = subject_of(subject, side)?;
    let (mut included, mut units): (FxHashSet<_>, Vec<_>) = units(&own)?.into_iter().unzip();
    let mut next = 0;
    while let Some(unit) = units.get(next).cloned() {
        for &needed in unit.needs.iter().filter(|&&needed| included.insert(needed)) {
            let unit = own.pipeline.unit(needed, own.options.placement);
            units.push(unit.map_err(|error| subject.reading.blame(&error))?);
        }
        next += 1;
    }
    let units = units.iter().map(|unit| Unit::clone(unit)).collect();
    Ok(file_of(Program { units }, &subject.options, side))
}

fn file_of(program: Program, options: &Options, side: Side) -> String {
    if side == Side::Right || options.compare_personality.is_some() {
        return listing::text(&program, syntax(options));
    }
    let lines = program.units.iter().flat_map(|unit| listing::lines(unit, syntax(options)));
    let lines: Vec<_> = lines.collect();
    let ordinary = lines.iter().filter(|line| !line.facts.exception_code);
    let used: FxHashSet<_> = ordinary.flat_map(symbols).collect();
    // A filter is ordinary code, but finds its function's locals by offsets that are exception code.
    let defines_used = |line: &ListingLine| {
        (line.facts.kind == LineKind::Label || line.opcode() == Some(".set"))
            && symbols(line).next().is_some_and(|symbol| used.contains(symbol))
    };
    let mut text = listing::header(syntax(options)).to_owned();
    let kept = lines.iter().filter(|line| !line.facts.exception_code || defines_used(line));
    kept.for_each(|line| line.write_to(&mut text));
    text
}

fn symbols(line: &ListingLine) -> impl Iterator<Item = &str> {
    line.pieces().filter_map(|(piece, text)| matches!(piece, Piece::Symbol(_)).then_some(text))
}

pub fn syntax(options: &Options) -> listing::Syntax {
    match options.syntax {
        Syntax::Intel => listing::Syntax::Intel,
        Syntax::Att => listing::Syntax::Att,
    }
}
