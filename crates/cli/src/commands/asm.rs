//! `trylevel asm`: the x86 assembly.

use trylevel::command::{Stage, export};
use trylevel_protocol::Options;

use crate::flags::{Assembly, Job};
use crate::input::{self, Input, Needs};
use crate::{Outcome, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    job: Job,
    #[command(flatten)]
    assembly: Assembly,
}

pub fn run(args: &Args) -> Outcome {
    let syntax = args.assembly.syntax;
    if args.job.choices.function.is_some() {
        let mut input = Input::open(&args.job)?;
        let (listing, problems) =
            export::assembly(&input.session, &Options { syntax, ..input.options.clone() });
        input.report(&problems);
        output::text(&listing)?;
        return Ok(input.reporter.status());
    }
    let (reading, mut reporter) = input::transformed(&args.job, Stage::States, Needs::Win32)?;
    let options = Options { syntax, ..Options::default() };
    let (listing, problems) = export::assembly_in_pieces(&reading, &options);
    reporter.tell(&reading, &[], &problems);
    output::pieces(&listing)?;
    Ok(reporter.status())
}
