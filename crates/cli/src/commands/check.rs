//! `trylevel check`: whether the record is true on every path.

use trylevel::command::check::check;

use crate::flags::Job;
use crate::input::Input;
use crate::{Failure, Outcome, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    job: Job,
    /// Insert nothing first, so that a function which needs a record and has none fails
    #[arg(long)]
    as_is: bool,
}

pub fn run(args: &Args) -> Outcome {
    let mut input = Input::open(&args.job)?;
    let checked = check(&input.session, &input.options, args.as_is);
    let checked = checked.map_err(|why| Failure::Message(why.to_owned()))?;
    input.report(&checked.problems);
    let mut lines = String::new();
    for function in &checked.functions {
        let verdict = if function.passed { "ok" } else { "FAILED" };
        lines += &format!("{verdict}: {} ({})\n", function.display_name, function.summary);
    }
    if lines.is_empty() {
        lines += "There is nothing to check: no sound function has pads or a record.\n";
    }
    output::text(&lines)?;
    Ok(input.reporter.status())
}
