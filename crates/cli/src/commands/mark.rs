//! `trylevel mark`: the links that a class has handed in, as a table of marks.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ValueHint;
use trylevel::command::{homework, printable};
use trylevel_homework::{Marking, Row, csv};

use crate::input::read_text;
use crate::{Failure, Outcome, output};

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The students' links, one on each line, or `-` for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// The link of the exercise that was set [default: the one that most of the links are for]
    #[arg(long, value_name = "URL", value_hint = ValueHint::Url)]
    set: Option<String>,
}

const AFTER_HELP: &str = "\
A terminal gets a table. A file or a pipe gets CSV with the columns name, right, total and notes, and
the table then goes to standard error:

    trylevel mark links.txt > marks.csv

A link that cannot be marked gets a row that says why, and does not change the exit status.";

pub fn run(args: &Args) -> Outcome {
    let links = read_text(&args.file)?;
    let mut marking = Marking::new(&links, args.set.as_deref()).map_err(Failure::Message)?;
    while let Some(question) = marking.question() {
        progress(&format!("Marked {} of {}", marking.rows().len(), marking.links()));
        let answer = homework(&question);
        progress("");
        marking.take(answer.map_err(|why| {
            Failure::Message(format!("the exercise cannot be marked: {}", why.message))
        })?);
    }
    if io::stdout().is_terminal() {
        output::text(&table(marking.rows()))?;
    } else {
        _ = io::stderr().write_all(table(marking.rows()).as_bytes());
        output::text(&csv(marking.rows()))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Takes the place of the last such line.
fn progress(text: &str) {
    if io::stderr().is_terminal() {
        _ = write!(io::stderr(), "\r{text:<24}\r");
    }
}

fn table(rows: &[Row]) -> String {
    let width = rows.iter().map(|row| printable(&row.name).chars().count()).fold(4, usize::max);
    let line = |name: &str, right: &str, total: &str, note: &str| {
        format!("{name:<width$}  {right:>5}  {total:>5}  {note}").trim_end().to_owned() + "\n"
    };
    let mut text = line("name", "right", "total", "notes");
    for Row { name, score, notes } in rows {
        let [right, total] = score.map_or(["-".into(), "-".into()], |(right, total)| {
            [right, total].map(|number| number.to_string())
        });
        let mut notes = notes.iter().map(|note| printable(note));
        text += &line(&printable(name), &right, &total, &notes.next().unwrap_or_default());
        text.extend(notes.map(|note| line("", "", "", &note)));
    }
    text
}
