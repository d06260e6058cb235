//! `trylevel asm`: the x86 assembly.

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
    let mut input = Input::open(&args.job)?;
    let options = Options { syntax: args.assembly.syntax, ..input.options.clone() };
    let (listing, problems) = input.session.assembly(&options);
    input.report(&problems);
    output::text(&listing)?;
    Ok(input.finish())
}
