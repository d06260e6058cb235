//! `trylevel diff`: the page's diffs in one column, each change followed by its reason.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use trylevel::command::{Subject, diff::diff, overview, printable};
use trylevel_protocol::{
    Detail, Diff, DiffKind, DiffQuestion, FunctionStatus, Line, Options, Personality, Row, Side,
    Unfolded,
};

use crate::flags::{Assembly, Job};
use crate::input::Input;
use crate::{Outcome, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    job: Job,
    #[command(flatten)]
    assembly: Assembly,
    /// Show every line exactly as it is, instead of the compact view
    #[arg(long)]
    exact: bool,
    /// Show the standard library's functions too
    #[arg(long)]
    library: bool,
}

const HEADING: Style = Style::new().bold();
const STAGE: Style = AnsiColor::Cyan.on_default().bold();
const ADDED: Style = AnsiColor::Green.on_default();
const REMOVED: Style = AnsiColor::Red.on_default();
const NOTE: Style = AnsiColor::Yellow.on_default();
const ASIDE: Style = Style::new().dimmed();
const WRAP_AT: usize = 100;

pub fn run(args: &Args) -> Outcome {
    let mut input = Input::open(&args.job)?;
    let detail = if args.exact { Detail::Exact } else { Detail::Compact };
    let unfolded = if args.exact { Unfolded::All } else { Unfolded::default() };
    let options = Options {
        syntax: args.assembly.syntax,
        detail,
        library: args.library,
        ..input.options.clone()
    };
    let mut stages = vec![
        (DiffKind::Personality, "Personality"),
        (DiffKind::Registration, "Registration"),
        (DiffKind::States, "State stores"),
        (DiffKind::Assembly, "Assembly"),
    ];
    stages.retain(|&(kind, _)| {
        kind != DiffKind::Personality || options.personality != Personality::AsWritten
    });

    let mut out = String::new();
    for function in overview::offered_functions(&input.session, &options) {
        if options.function.as_ref().is_some_and(|wanted| *wanted != function.name) {
            continue;
        }
        let name = printable(&function.display_name);
        match &function.status {
            FunctionStatus::Faulty => {}
            FunctionStatus::LeftAlone(why) => {
                _ = writeln!(out, "{HEADING}{name}{HEADING:#}: {}\n", printable(why))
            }
            FunctionStatus::Transformed(_) => {
                let options = Options { function: Some(function.name.clone()), ..options.clone() };
                for &(kind, title) in &stages {
                    let question =
                        DiffQuestion { unfolded: unfolded.clone(), ..DiffQuestion::whole(kind) };
                    match Subject::of(&input.session, &options).and_then(|it| diff(&it, &question))
                    {
                        Ok(diff) => {
                            _ = writeln!(
                                out,
                                "{HEADING}{name}{HEADING:#}: {STAGE}{title}{STAGE:#}"
                            );
                            write_diff(&diff, &mut out);
                        }
                        Err(unavailable) => input.report_unavailable(unavailable),
                    }
                }
            }
        }
    }
    output::styled(&out)?;
    Ok(input.reporter.status())
}

fn write_diff(diff: &Diff, out: &mut String) {
    write_remark(&diff.summary, "", ASIDE, out);
    _ = writeln!(
        out,
        "{REMOVED}--- {}{REMOVED:#}\n{ADDED}+++ {}{ADDED:#}",
        diff.left_label, diff.right_label
    );
    for (index, row) in diff.rows.iter().enumerate() {
        match row {
            Row::Fold { label, .. } => _ = writeln!(out, "{ASIDE}@@ {label} @@{ASIDE:#}"),
            Row::Same { right, .. } => write_line(' ', Style::new(), right, out),
            Row::Added(line) => write_line('+', ADDED, line, out),
            Row::Removed(line) => write_line('-', REMOVED, line, out),
            Row::Changed { left, right } => {
                write_line('-', REMOVED, left, out);
                write_line('+', ADDED, right, out);
            }
        }
        // Lines that share a reason are explained once, after the last of them.
        let next = diff.rows.get(index + 1).and_then(|next| reason(next, diff.kind));
        if let Some(reason) = reason(row, diff.kind).filter(|&reason| Some(reason) != next) {
            write_remark(reason, "      | ", ASIDE, out);
        }
        for note in row.line(Side::Right).iter().flat_map(|line| &line.notes) {
            write_remark(&note.text, "      ! ", NOTE, out);
        }
    }
    out.push('\n');
}

/// Among the state stores, a call that has none is worth explaining too.
fn reason(row: &Row, kind: DiffKind) -> Option<&str> {
    let line = row.line(Side::Right).or(row.line(Side::Left))?;
    line.reason.as_deref().filter(|_| row.is_change() || (kind == DiffKind::States && line.is_call))
}

fn write_line(sign: char, style: Style, line: &Line, out: &mut String) {
    _ = writeln!(out, "{style}{sign} {}{style:#}", line.text());
}

fn write_remark(remark: &str, margin: &str, style: Style, out: &mut String) {
    for line in textwrap::wrap(&printable(remark), WRAP_AT - margin.len()) {
        _ = writeln!(out, "{style}{margin}{line}{style:#}");
    }
}
