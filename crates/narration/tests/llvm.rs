//! How the corners of Microsoft's runtime are told and drawn.

mod search;

use std::fmt::Write;

use expect_test::{expect, expect_file};
use trylevel_narration::{RunCache, run};
use trylevel_protocol::{Options, Phase, Position, RunQuestion, StackObject};
use trylevel_session::{Session, Subject};
use trylevel_testkit::{Language, Level, Program, microsoft};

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

#[test]
#[ignore = "needs LLVM 22"]
fn each_frame_and_the_heap_show_their_objects() {
    let source = r#"
        struct Part { Part(int id) { if (id == 2) throw Part(3); } ~Part() {} };
        struct Guard { ~Guard() {} };
        int main() { try { Guard guard; new Part(1); Part failing(2); } catch (Part &) {} }"#;
    let session = Session::new(&Program::new("parts", Language::Cxx, source).ir_with(
        "clang-22",
        Level::O0,
        &["-fno-discard-value-names"],
    ));
    let (subject, runs) =
        (Subject::of(&session, &Options::default()).unwrap(), RunCache::default());
    let at = |step| {
        let question = RunQuestion { position: Position::Step(step), ..RunQuestion::default() };
        run(&subject, &runs, &question).unwrap()
    };
    let picture = |step| {
        let rows = at(step).now.stack.frames.into_iter().flat_map(|frame| {
            let row = move |it: StackObject| {
                format!("{}: {} {}", frame.title, it.label, it.status.unwrap().words())
            };
            frame.objects.into_iter().map(row)
        });
        rows.collect::<Vec<_>>().join("; ") + "\n"
    };
    let mut pictures: Vec<String> = (0..=at(0).timeline.steps).map(picture).collect();
    pictures.dedup();
    expect![[r#"

        main: Guard guard alive
        main: Guard guard alive; heap: Part under construction
        main: Guard guard alive; heap: Part alive
        main: Guard guard alive; main: Part failing under construction; heap: Part alive
        main: Guard guard alive; main: Part failing under construction; Part::Part: unnamed Part under construction; heap: Part alive
        main: Guard guard alive; main: Part failing under construction; Part::Part: unnamed Part alive; heap: Part alive
        main: Guard guard alive; main: Part failing under construction; Part::Part: thrown Part alive; heap: Part alive
        main: Guard guard alive; main: Part failing never finished; Part::Part: thrown Part alive; heap: Part alive
        main: Guard guard destroyed; main: Part failing never finished; Part::Part: thrown Part alive; heap: Part alive
        main: Guard guard destroyed; main: Part failing never finished; Part::Part: thrown Part destroyed; heap: Part alive
        main: Guard guard destroyed; main: Part failing never finished; heap: Part alive
        heap: Part alive
        heap: Part never destroyed
    "#]].assert_eq(&pictures.concat());
}
