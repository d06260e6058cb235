//! Runs a lesson as the page does.

use trylevel_gallery::Example;
use trylevel_narration::run_summary;
use trylevel_protocol::{Options, Personality, Scenario};
use trylevel_session::{Session, Subject};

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
    let session = Session::new(example.files.ir);
    run_summary(&Subject::of(&session, &options(example)).unwrap(), &scenario).unwrap().output
}
