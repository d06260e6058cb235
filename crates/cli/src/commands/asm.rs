//! `trylevel asm`: the x86 assembly.

use trylevel_engine::Stage;
use trylevel_protocol::Options;

use crate::flags::{Assembly, Job};
use crate::input::Input;
use crate::{Outcome, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    job: Job,
    #[command(flatten)]
    assembly: Assembly,
}

pub fn run(args: &Args) -> Outcome {
    let with_syntax =
        |input: &Input| Options { syntax: args.assembly.syntax, ..input.options.clone() };
    let ((listing, problems), mut input) = if args.job.choices.function.is_some() {
        let input = Input::open(&args.job)?;
        let (listing, problems) = input.session.assembly(&with_syntax(&input));
        ((vec![listing], problems), input)
    } else {
        let (input, transformed) = Input::open_transformed(&args.job, Stage::States)?;
        (transformed.assembly(&input.session, &with_syntax(&input)), input)
    };
    input.report(&problems);
    output::pieces(&listing)?;
    Ok(input.finish())
}
