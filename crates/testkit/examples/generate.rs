//! Prints a generated input, to look into a failing seed:
//! `cargo run -p trylevel-testkit --example generate -- cxx 17`.

use std::process::ExitCode;

use trylevel_testkit::generate::{self, Personality};

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let number: Option<u64> = args.get(1).and_then(|number| number.parse().ok());
    let text = match (args.first().map(String::as_str), number) {
        (Some("cxx"), Some(seed)) => generate::cxx_program(seed).source,
        (Some("seh"), Some(seed)) => generate::seh_program(seed).source,
        (Some("torture"), Some(seed)) => generate::torture_program(seed).source,
        (Some("ir-cxx"), Some(seed)) => generate::funclet_module(seed, Personality::Cxx),
        (Some("ir-seh3"), Some(seed)) => generate::funclet_module(seed, Personality::Seh3),
        (Some("ir-seh4"), Some(seed)) => generate::funclet_module(seed, Personality::Seh4),
        (Some("bench"), Some(lines)) => generate::bench_module(lines as usize),
        _ => {
            eprintln!(
                "usage: generate cxx|seh|torture|ir-cxx|ir-seh3|ir-seh4 SEED, or generate bench LINES"
            );
            return ExitCode::from(2);
        }
    };
    print!("{text}");
    ExitCode::SUCCESS
}
