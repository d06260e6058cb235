//! How the corners of Microsoft's runtime are told and drawn.

use std::fmt::Write;

use expect_test::expect_file;
use trylevel_narration::{RunCache, run};
use trylevel_protocol::{Options, Phase, Position, RunQuestion};
use trylevel_session::{Session, Subject};
use trylevel_testkit::{Level, microsoft};

/// Each sentence from the first exception on, with the youngest two frames of its picture.
fn story(name: &str) -> String {
    let program = microsoft::programs().into_iter().find(|it| it.name == name).unwrap();
    let session = Session::new(&microsoft::ir(&program, Level::O0));
    let (subject, runs) =
        (Subject::of(&session, &Options::default()).unwrap(), RunCache::default());
    let after = |events| {
        let question = RunQuestion { position: Position::Event(events), ..RunQuestion::default() };
        run(&subject, &runs, &question).unwrap()
    };
    let moments = (1..=after(0).timeline.events).map(|events| after(events).now);
    let mut text = format!("# {name}\n");
    for now in moments.skip_while(|now| now.phase == Phase::Running) {
        let youngest = now.stack.frames.iter().rev().take(2);
        let frames: Vec<_> =
            youngest.map(|it| format!("{} {}", it.title, it.note).trim().to_owned()).collect();
        writeln!(text, "{:<9} {} {frames:?}", now.phase.word(), now.sentence).unwrap();
    }
    text
}

#[test]
#[ignore = "needs LLVM 22"]
fn each_corner_has_its_sentences_and_its_place_in_the_picture() {
    let names = [
        "rethrow_then_filter",
        "collided",
        "translator",
        "vectored",
        "unhandled_finally",
        "uncaught",
    ];
    expect_file!["corners.txt"].assert_eq(&names.map(story).join("\n"));
}
