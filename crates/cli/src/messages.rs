//! Writes messages to standard error, quoting the text that they are about.

use std::io::Write;
use std::ops::Range;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use trylevel::command::overview::MOST_PROBLEMS;
use trylevel::command::{Reading, printable};
use trylevel_protocol::{Advice, Notice, Place, Problem, Remedy, Severity};

/// Tells the user about one file, and remembers whether there was an error.
pub struct Reporter {
    pub file: String,
    faulty: bool,
}

impl Reporter {
    pub fn new(file: String) -> Reporter {
        Reporter { file, faulty: false }
    }

    pub fn tell(&mut self, reading: &Reading, notices: &[Notice], found: &[Problem]) {
        notices.iter().for_each(|it| notice(&self.file, it));
        problems(&self.file, &|place| reading.quote(place), found);
        self.faulty |= notices.iter().any(|it| it.severity == Severity::Error)
            || found.iter().any(|it| it.severity == Severity::Error);
    }

    /// The exit status of a command that has printed all that it could.
    pub fn status(&self) -> ExitCode {
        if self.faulty { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

pub fn error(message: &str) {
    write(titled(Severity::Error, message));
}

pub fn warning(message: &str) {
    write(titled(Severity::Warning, message));
}

pub fn note(message: &str) {
    write(titled(Severity::Note, message));
}

/// `is_source` says whether the file is C or C++, which the command can compile in another way.
pub fn advice(advice: &Advice, is_source: bool) {
    let line = if is_source { advice.source_line } else { advice.input_line };
    let line = line.map_or(String::new(), |line| format!("line {line}: "));
    let help = match advice.remedy {
        Remedy::ScopesPlacement => "add `--placement scopes`",
        Remedy::AsynchronousExceptions if is_source => "add `--eh a` to compile with /EHa",
        Remedy::AsynchronousExceptions => {
            "compile the source with /EHa, which is clang's `-fasync-exceptions`"
        }
    };
    write(
        titled(Severity::Warning, &format!("{line}{}", advice.text))
            .element(Level::HELP.message(help)),
    );
}

fn notice(file: &str, notice: &Notice) {
    let command = notice.command.iter().cloned();
    let link = notice.link.iter().map(|link| format!("{}: {}", link.label, link.url));
    let helps = command.chain(link).map(|help| Level::HELP.message(help));
    write(titled(notice.severity, &format!("{file}: {}", notice.message)).elements(helps));
}

/// Gives the line of a place, and the bytes of that line that the place covers.
type Lines<'a> = dyn Fn(Place) -> (&'a str, Range<usize>) + 'a;

pub fn problems(file: &str, lines: &Lines, problems: &[Problem]) {
    let file = printable(file);
    for problem in problems.iter().take(MOST_PROBLEMS) {
        let main = quote(&file, lines, problem.place, AnnotationKind::Primary, "");
        let related = problem.related.iter();
        let related = related
            .map(|(place, label)| quote(&file, lines, *place, AnnotationKind::Context, label));
        let help = problem.help.iter().map(|help| Level::HELP.message(printable(help)));
        write(
            titled(problem.severity, &problem.message)
                .element(main)
                .elements(related)
                .elements(help),
        );
    }
    if let Some(left_out @ 1..) = problems.len().checked_sub(MOST_PROBLEMS) {
        write(titled(Severity::Note, &format!("and {left_out} more")));
    }
}

/// One line for a message that the JSON has in full.
pub fn brief(file: &str, message: &trylevel::Message) {
    let severity = match message.severity {
        trylevel::Severity::Error => Severity::Error,
        trylevel::Severity::Warning => Severity::Warning,
        _ => Severity::Note,
    };
    let place: String = [message.line, message.column]
        .iter()
        .flatten()
        .map(|number| format!(":{number}"))
        .collect();
    write(titled(severity, &format!("{file}{place}: {}", message.text)));
}

/// The first line of `place`, with that part marked.
fn quote<'a>(
    file: &'a str,
    lines: &Lines,
    place: Place,
    kind: AnnotationKind,
    label: &'a str,
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let (line, marked) = lines(place);
    let start = printable(&line[..marked.start]).len();
    let end = start + printable(&line[marked]).len();
    let annotation = kind.span(start..end).label((!label.is_empty()).then(|| printable(label)));
    Snippet::source(printable(line).into_owned())
        .line_start(place.line as usize)
        .path(file)
        .annotation(annotation)
}

fn titled(severity: Severity, message: &str) -> Group<'static> {
    let level = match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    Group::with_title(level.primary_title(printable(message).into_owned()))
}

fn write(group: Group) {
    // There is nowhere left to report a failure to write a report.
    _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}
