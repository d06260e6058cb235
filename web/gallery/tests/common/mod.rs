//! Answers a lesson's questions as the page does.

use trylevel_gallery::Example;
use trylevel_narration::quiz;
use trylevel_protocol::{Options, Personality, Quiz, Scenario};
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

pub fn answer(example: &Example, asks: &Quiz) -> String {
    let scenario = Scenario {
        entry: Some("main".into()),
        calls: Some(Vec::new()),
        safe_seh: example.about.settings.run.safe_seh,
        ..Scenario::default()
    };
    let session = Session::new(example.files.ir);
    quiz(&Subject::of(&session, &options(example)).unwrap(), &scenario, asks).unwrap()
}
