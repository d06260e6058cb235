//! `trylevel run`: the program in the simulator.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use trylevel::command::{DEFAULT_STEPS, Running, Subject, Transcript, printable};
use trylevel_protocol::{Advice, Choices, Scenario, Unavailable};

use crate::flags::Job;
use crate::input::Input;
use crate::{Failure, Outcome, messages, output};

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    job: Job,
    /// The function to call [default: main, or else a function with exception handling]
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// Its next argument: a number, null, scratch, object or '"text"'
    #[arg(long = "arg", value_name = "VALUE", allow_negative_numbers = true)]
    arguments: Vec<String>,
    /// What a call does, such as step=throw:int, work#2@3=fault or read=return:5, or what a
    /// variable holds when it is read, such as verbose=holds:1
    #[arg(long = "call", visible_alias = "rule", value_name = "RULE")]
    calls: Vec<String>,
    /// Let every call to a function that is only declared return
    #[arg(long, conflicts_with = "calls")]
    no_throw: bool,
    /// Whether a frame around the entry catches what escapes [default: unless main is left to itself]
    #[arg(long, value_name = "BOOL")]
    outer_frame: Option<bool>,
    /// Whether frame handlers that the compiler did not list are refused [default: true]
    #[arg(long = "safeseh", value_name = "BOOL")]
    safe_seh: Option<bool>,
    /// Leave out store:work#2 or unlink:work#1, or store another state with store:work#2=0
    #[arg(long = "switch", value_name = "SWITCH")]
    switches: Vec<String>,
    /// A base of a class that the IR catches and never throws, such as NotFound=Error
    #[arg(long = "base", value_name = "CLASS=BASE")]
    bases: Vec<String>,
    /// Describe each event on standard error
    #[arg(long)]
    trace: bool,
    /// Include the standard library's functions in --trace and --list
    #[arg(long)]
    library: bool,
    /// List what --call and --switch can name, and run nothing
    #[arg(long)]
    list: bool,
    /// Stop after this many steps
    #[arg(long, value_name = "N", default_value_t = DEFAULT_STEPS)]
    max_steps: u32,
}

const AFTER_HELP: &str = "\
With no --call, a snippet is given a throw that reaches a handler or a cleanup.

Exit status: the program's; 0 if another entry returns or the outer frame catches; 3 after abort or
std::terminate; 124 at a limit; 139 after a crash; 1 for faulty input.";

pub fn run(args: &Args) -> Outcome {
    let mut input = Input::open(&args.job)?;
    input.options.library = args.library;
    let scenario = Scenario {
        entry: args.entry.clone().or(input.options.function.clone()),
        arguments: args.arguments.clone(),
        calls: (args.no_throw || !args.calls.is_empty()).then(|| args.calls.clone()),
        outer_frame: args.outer_frame,
        safe_seh: args.safe_seh,
        switches: args.switches.clone(),
        bases: args.bases.clone(),
    };
    let prepared =
        Subject::of(&input.session, &input.options).and_then(|it| Running::prepare(&it, &scenario));
    let mut running = prepared.map_err(|Unavailable { message, place }| match place {
        Some(place) => Failure::Message(format!(
            "{}:{}:{}: {message}",
            input.reporter.file, place.line, place.column
        )),
        None => Failure::Message(message),
    })?;
    if !running.faults.is_empty() {
        running.faults.iter().for_each(|fault| messages::error(fault));
        return Err(Failure::Reported);
    }
    if args.list {
        output::text(&listing(&running.choices()))?;
        return Ok(input.reporter.status());
    }
    running.limit_steps(args.max_steps);
    let warnings = running.warnings();
    warnings.iter().for_each(|warning| messages::warning(warning));
    running.missing_function().inspect(|missing| messages::warning(missing));
    running.story().inspect(|story| messages::note(story));

    let (summary, exited) = running.summary(args.trace, show);
    if !exited && !args.trace {
        let tell = if summary.status == 0 { messages::note } else { messages::error };
        tell(&summary.ending);
    }
    if let Some(doubt) = &summary.doubt {
        messages::warning(&format!(
            "{doubt} Name its base with `--base CLASS=BASE`, or say that it has none with `--base CLASS=`."
        ));
    }
    let is_news =
        |advice: &&Advice| input.advice.as_ref().is_none_or(|told| told.text != advice.text);
    summary
        .advice
        .iter()
        .filter(is_news)
        .for_each(|advice| messages::advice(advice, input.is_source));
    if args.trace {
        running.fates().iter().for_each(|fate| messages::note(fate));
    }
    if let Some(what_if) = running.what_if() {
        messages::note(&format!("{}. {}", what_if.verdict, what_if.explanation));
        if let Some((_, story)) = what_if.exposed_by {
            messages::note(&format!("Another scenario would show it. {story}"));
        }
    }
    // A run of part of a faulty file is no success, whatever that part did.
    let is_faulty = input.reporter.status() != ExitCode::SUCCESS || !warnings.is_empty();
    Ok(if is_faulty && summary.status == 0 {
        ExitCode::FAILURE
    } else {
        ExitCode::from(summary.status as u8)
    })
}

/// A reader that has gone away, as `head` does, is no reason to stop the program.
fn show(piece: Transcript) {
    _ = match piece {
        Transcript::Stdout(bytes) => pass_on(io::stdout(), bytes),
        Transcript::Stderr(bytes) => pass_on(io::stderr(), bytes),
        Transcript::Event { step, phase, sentence } => io::stderr()
            .write_all(format!("{step:>7}  {:<9}  {sentence}\n", phase.word()).as_bytes()),
    };
}

/// A pipe or a file gets every byte that the program prints. A terminal gets no control character.
fn pass_on(mut stream: impl Write + IsTerminal, bytes: &[u8]) -> io::Result<()> {
    if stream.is_terminal() {
        let text = String::from_utf8_lossy(bytes);
        stream
            .write_all(text.split('\n').map(printable).collect::<Vec<_>>().join("\n").as_bytes())?;
    } else {
        stream.write_all(bytes)?;
    }
    stream.flush()
}

fn listing(choices: &Choices) -> String {
    let calls = choices.calls.iter().map(|call| {
        let line = call.place.as_ref().map_or(String::new(), |place| format!(" ({place})"));
        (&call.counted, format!("calls `{}`{line}", call.call.label))
    });
    let exceptions = choices.exceptions.iter().map(|choice| (&choice.key, choice.label.clone()));
    let switches = choices.switches.iter().map(|switch| {
        let what = switch.state.map_or("unlinks".into(), |state| format!("stores {}", state.0));
        (&switch.counted, format!("{what} {}", switch.target.label))
    });
    let sections: [(_, Vec<_>); 3] = [
        ("Calls", calls.collect()),
        ("Outcomes", exceptions.collect()),
        ("Switches", switches.collect()),
    ];
    let mut text = String::new();
    for (heading, rows) in sections.iter().filter(|(_, rows)| !rows.is_empty()) {
        text += &format!("{heading}:\n");
        for (key, meaning) in rows {
            text += &format!("  {:<30}  {meaning}\n", printable(&key.replace('\u{1}', "")));
        }
    }
    text
}
