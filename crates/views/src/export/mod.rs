//! Exact text, for the clipboard, for downloads and for the command.

mod assembly;

use trylevel_ir::print;
use trylevel_protocol::{
    Diff, DiffKind, DiffQuestion, ExportQuestion, File, Line, Options, Row, Side, Unavailable,
};
use trylevel_session::{Session, Snapshot, Stage, Step, Subject};
use trylevel_x86::listing;

use crate::diff::{Comparison, assembly_pane, diff};
pub use assembly::{assembly, assembly_in_pieces, syntax};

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

pub fn export(subject: &Subject, question: ExportQuestion) -> Result<File, Unavailable> {
    let own_name = file_stem(&subject.name());
    Ok(match question {
        ExportQuestion::Markdown(kind) => File {
            name: format!("{own_name}.{}.md", stage_name(kind)),
            text: markdown(&diff(subject, &DiffQuestion::whole(kind))?),
        },
        ExportQuestion::Function(kind @ DiffKind::Assembly, side) => {
            let mut text = listing::header(syntax(&subject.options)).to_owned();
            assembly_pane(subject, side)?.write_to(&mut text);
            File { name: file_name(&own_name, kind, side), text }
        }
        ExportQuestion::Module(kind @ DiffKind::Assembly, side) => File {
            name: file_name("module", kind, side),
            text: assembly::module_side(subject, side)?,
        },
        ExportQuestion::Function(kind, side) => {
            let comparison = Comparison::new(subject, kind)?;
            let text = print::items(&comparison.snapshot(side).module, &comparison.items(side));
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

/// The rows as the view shows them, with its folds.
fn markdown(diff: &Diff) -> String {
    let mut body = format!("--- {}\n+++ {}\n", diff.left_label, diff.right_label);
    let signed = |sign: char, line: &Line| format!("{sign}{}\n", line.text());
    for row in &diff.rows {
        body += &match row {
            Row::Same { right, .. } => signed(' ', right),
            Row::Changed { left, right } => signed('-', left) + &signed('+', right),
            Row::Added(line) => signed('+', line),
            Row::Removed(line) => signed('-', line),
            Row::Fold { label, .. } => format!("@@ {label} @@\n"),
        };
    }
    // No run of backticks in the user's text may close the block.
    let longest_run = body.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}diff\n{body}{fence}\n")
}
