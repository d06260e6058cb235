//! `trylevel ir`: the IR after a stage.

use clap::ValueEnum;
use trylevel_engine::Stage;

use crate::flags::Job;
use crate::input::Input;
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
    if args.job.choices.function.is_some() {
        let input = Input::open(&args.job)?;
        output::text(&input.session.ir(&input.options, stage))?;
        return Ok(input.finish());
    }
    let (input, transformed) = Input::open_transformed(&args.job, stage)?;
    output::pieces(&transformed.ir())?;
    Ok(input.finish())
}
