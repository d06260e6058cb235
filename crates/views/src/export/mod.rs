//! Exact text, for the clipboard, for downloads and for the command.

mod assembly;
mod standalone;

use trylevel_ir::{Span, print};
use trylevel_protocol::{DiffKind, ExportQuestion, File, Options, Side, Unavailable};
use trylevel_session::{Reading, Session, Snapshot, Stage, Step, Subject};

use crate::diff::Comparison;
use crate::text::readable;
pub use assembly::{assembly, assembly_in_pieces, syntax};
use standalone::standalone;

/// The IR after a stage: all of it, or else the function that the options name with whatever
/// was added for it.
pub fn ir(session: &Session, options: &Options, stage: Stage) -> String {
    text_of(session, options, session.pipeline(options).snapshot(stage, options.placement))
}

/// The same after Emscripten's lowering.
pub fn emscripten_ir(session: &Session, options: &Options) -> String {
    text_of(session, options, &session.lowered(options).snapshot)
}

fn text_of(session: &Session, options: &Options, snapshot: &Snapshot) -> String {
    if options.function.is_none() {
        return print::module(&snapshot.module);
    }
    let step = Step { before: &session.reading.input, after: snapshot };
    let items = Subject::of(session, options).map(|it| step.excerpt(it.function, Side::Right));
    without_leading_blanks(print::items(&snapshot.module, &items.unwrap_or_default()))
}

/// The text for a Copy or Download button. A refusal is shown far from the IR, so it says where the cause is.
pub fn export(
    session: &Session,
    options: &Options,
    question: ExportQuestion,
) -> Result<File, Unavailable> {
    let file = Subject::of(session, options).and_then(|subject| file(&subject, question));
    file.map_err(|refusal| located(&session.reading, refusal))
}

fn located(reading: &Reading, Unavailable { message, place }: Unavailable) -> Unavailable {
    let Some(line) = place.map(|place| place.line) else { return message.into() };
    let module = &reading.input.module;
    let holds_line = |&id: &_| {
        let start = module.globals[id].origin.span();
        let close =
            module.function(id).and_then(|it| it.unreadable.or_else(|| it.body.as_ref()?.close));
        let end = close.map_or(start.end, |close| close.span.end);
        (reading.line_of(start)..=reading.line_of(Span::new(end, end))).contains(&Some(line))
    };
    let owner = module.listed_globals().find(holds_line);
    let owner = owner.map(|id| format!(", in `{}`", readable(&module.globals[id].name.plain())));
    let message = format!(
        "No file can be made, because of line {line} of the IR{}: {message}",
        owner.unwrap_or_default()
    );
    Unavailable { message, place }
}

fn file(subject: &Subject, question: ExportQuestion) -> Result<File, Unavailable> {
    let own_name = file_stem(&subject.name());
    Ok(match question {
        ExportQuestion::Function(kind @ DiffKind::Assembly, side) => File {
            name: file_name(&own_name, kind, side),
            text: assembly::function_side(subject, side)?,
        },
        ExportQuestion::Module(kind @ DiffKind::Assembly, side) => File {
            name: file_name("module", kind, side),
            text: assembly::module_side(subject, side)?,
        },
        ExportQuestion::Function(kind, side) => {
            let comparison = Comparison::new(subject, kind)?;
            let text = standalone(&comparison.snapshot(side).module, &comparison.items(side));
            File { name: file_name(&own_name, kind, side), text: without_leading_blanks(text) }
        }
        ExportQuestion::Module(kind, side) => {
            let text = print::module(&Comparison::new(subject, kind)?.snapshot(side).module);
            File { name: file_name("module", kind, side), text }
        }
    })
}

fn without_leading_blanks(text: String) -> String {
    text.trim_start_matches(['\r', '\n']).to_owned()
}

fn stage_name(kind: DiffKind) -> &'static str {
    match kind {
        DiffKind::Personality => "personality",
        DiffKind::Registration => "registration",
        DiffKind::States => "states",
        DiffKind::Assembly => "assembly",
        DiffKind::Emscripten => "emscripten",
    }
}

fn file_name(stem: &str, kind: DiffKind, side: Side) -> String {
    let side = if side == Side::Left { ".left" } else { "" };
    match kind {
        DiffKind::Assembly => format!("{stem}{side}.s"),
        _ => format!("{stem}.{}{side}.ll", stage_name(kind)),
    }
}

/// A function's name as every file system allows it.
pub fn file_stem(symbol: &str) -> String {
    const LONGEST: usize = 60;
    let name = trylevel_names::short(symbol);
    let words: Vec<_> = name
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|w| !w.is_empty())
        .collect();
    let stem: String = words.join("-").chars().take(LONGEST).collect();
    if stem.is_empty() { "function".to_owned() } else { stem }
}
