//! `trylevel ir`: the IR after a stage.

use clap::ValueEnum;
use trylevel::command::{Stage, export, ir_in_pieces};

use crate::flags::Job;
use crate::input::{self, Input, Needs};
use crate::{Outcome, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    job: Job,
    /// The last stage to run
    #[arg(long, default_value = "states")]
    stage: StageFlag,
}

#[derive(Clone, Copy, ValueEnum)]
enum StageFlag {
    /// Rewritten for the chosen personality
    Personality,
    /// With the record, its link and its unlinks
    Registration,
    /// With the state stores too
    States,
}

pub fn run(args: &Args) -> Outcome {
    let stage = match args.stage {
        StageFlag::Personality => Stage::Personality,
        StageFlag::Registration => Stage::Registration,
        StageFlag::States => Stage::States,
    };
    // Nothing is inserted for another target, but its IR is what a report's lines count.
    let is_input_wanted = stage == Stage::Personality || args.job.compiler.target.is_some();
    let needs = if is_input_wanted { Needs::AnyTarget } else { Needs::Win32 };
    if args.job.choices.function.is_some() {
        let input = Input::open_for(&args.job, needs)?;
        let stage = if input.session.reading.form.is_win32() { stage } else { Stage::Personality };
        output::text(&export::ir(&input.session, &input.options, stage))?;
        return Ok(input.reporter.status());
    }
    let (reading, reporter) = input::transformed(&args.job, stage, needs)?;
    output::pieces(&ir_in_pieces(&reading.input.module))?;
    Ok(reporter.status())
}
