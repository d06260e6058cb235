//! Runs a lesson as the page does.

use trylevel_engine::Session;
use trylevel_gallery::Example;
use trylevel_protocol::{Options, Personality, Scenario};

pub fn options(example: &Example) -> Options {
    let settings = &example.about.settings;
    let personality = match settings.personality {
        None => Personality::AsWritten,
        Some(trylevel_link::Personality::Cxx) => Personality::Cxx,
        Some(trylevel_link::Personality::Seh3) => Personality::Seh3,
        Some(trylevel_link::Personality::Seh4) => Personality::Seh4,
    };
    Options { personality, function: settings.function.clone(), ..Options::default() }
}

pub fn simulated_output(example: &Example) -> String {
    let scenario =
        Scenario { entry: Some("main".into()), calls: Some(Vec::new()), ..Scenario::default() };
    Session::new(example.files.ir).run_summary(&options(example), &scenario).unwrap().output
}
