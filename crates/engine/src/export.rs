//! Exact text, for the clipboard, for downloads and for the command.

use trylevel_ir::print;
use trylevel_protocol::{
    Diff, DiffKind, DiffQuestion, ExportQuestion, File, Line, Options, Row, Side, Unavailable,
};
use trylevel_x86::listing;

use crate::assembly::syntax;
use crate::diff::{Comparison, assembly_pane};
use crate::snapshot::{Snapshot, Step};
use crate::{Session, Stage};

impl Session {
    /// The IR after a stage: all of it, or else the function that the options name with whatever
    /// was added for it.
    pub fn ir(&self, options: &Options, stage: Stage) -> String {
        self.text_of(options, self.pipeline(options).snapshot(stage, options.placement))
    }

    pub(crate) fn text_of(&self, options: &Options, snapshot: &Snapshot) -> String {
        if options.function.is_none() {
            return print::module(&snapshot.module);
        }
        let step = Step { before: &self.reading().input, after: snapshot };
        let items = self.selected(options).map(|function| step.excerpt(function, Side::Right));
        without_leading_blanks(print::items(&snapshot.module, &items.unwrap_or_default()))
    }

    pub(crate) fn export(
        &self,
        options: &Options,
        question: ExportQuestion,
    ) -> Result<File, Unavailable> {
        let function = self.selected(options)?;
        let own_name = file_stem(&self.function_name(options, function));
        Ok(match question {
            ExportQuestion::Markdown(kind) => File {
                name: format!("{own_name}.{}.md", stage_name(kind)),
                text: markdown(&self.diff(options, &DiffQuestion::whole(kind))?),
            },
            ExportQuestion::Function(kind @ DiffKind::Assembly, side) => {
                let mut text = listing::header(syntax(options)).to_owned();
                assembly_pane(self, options, function, side)?.write_to(&mut text);
                File { name: file_name(&own_name, kind, side), text }
            }
            ExportQuestion::Module(kind @ DiffKind::Assembly, side) => File {
                name: file_name("module", kind, side),
                text: self.module_assembly(options, side)?,
            },
            ExportQuestion::Function(kind, side) => {
                let comparison = Comparison::new(self, options, kind)?;
                let text = print::items(
                    &comparison.snapshot(side).module,
                    &comparison.items(function, side),
                );
                File { name: file_name(&own_name, kind, side), text: without_leading_blanks(text) }
            }
            ExportQuestion::Module(kind, side) => {
                let text =
                    print::module(&Comparison::new(self, options, kind)?.snapshot(side).module);
                File { name: file_name("module", kind, side), text }
            }
        })
    }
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
pub(crate) fn file_stem(symbol: &str) -> String {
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
