//! `trylevel report`: the library's report, as JSON.

use std::process::ExitCode;

use trylevel_protocol::{Personality, Placement, Syntax};

use crate::flags::{Assembly, Job};
use crate::input::Text;
use crate::{Failure, Outcome, messages, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    job: Job,
    #[command(flatten)]
    assembly: Assembly,
}

pub fn run(args: &Args) -> Outcome {
    let text = Text::of(&args.job)?;
    let report = match &text.source {
        Some((source, _)) => trylevel::report_on_source(&text.ir, source, &options(args)),
        None => trylevel::report(&text.ir, &options(args)),
    };
    report.messages.iter().for_each(|message| messages::brief(&text.name, message));
    let json = serde_json::to_string_pretty(&report)
        .map_err(|error| Failure::Message(error.to_string()))?;
    output::text(&(json + "\n"))?;
    Ok(if report.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn options(args: &Args) -> trylevel::Options {
    let choices = &args.job.choices;
    let mut options = trylevel::Options::default();
    options.personality = match choices.personality {
        Personality::AsWritten => None,
        Personality::Cxx => Some(trylevel::Personality::Cxx),
        Personality::Seh3 => Some(trylevel::Personality::Seh3),
        Personality::Seh4 => Some(trylevel::Personality::Seh4),
    };
    options.placement = match choices.placement {
        Placement::EveryCall => trylevel::Placement::EveryCall,
        Placement::Llvm => trylevel::Placement::Llvm,
        Placement::Fewest => trylevel::Placement::Fewest,
        Placement::Scopes => trylevel::Placement::Scopes,
    };
    options.syntax = match args.assembly.syntax {
        Syntax::Att => trylevel::Syntax::Att,
        Syntax::Intel => trylevel::Syntax::Intel,
    };
    options.function.clone_from(&choices.function);
    options
}
