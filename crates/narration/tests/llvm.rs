//! How the corners of Microsoft's runtime are told and drawn.

mod search;

use std::fmt::Write;

use expect_test::{expect, expect_file};
use trylevel_narration::{RunCache, run};
use trylevel_protocol::{GraphPart, Options, Phase, Position, RunQuestion, StackObject};
use trylevel_session::{Session, Subject};
use trylevel_testkit::{Language, Level, Program, microsoft};

/// With what typed source has: its text, its lines and its names.
fn typed(source: &str) -> Session {
    let flags =
        "-gline-tables-only -fno-discard-value-names -Xclang -main-file-name -Xclang <stdin>";
    let flags: Vec<_> = flags.split(' ').collect();
    let ir = Program::new("told", Language::Cxx, source).ir_with("clang-22", Level::O0, &flags);
    Session::compiled_from(ir.into(), Some(source))
}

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

#[test]
#[ignore = "needs LLVM 22"]
fn with_the_source_a_run_is_told_and_drawn_in_its_terms() {
    let source = "struct Guard { ~Guard() {} };
        void step(int n) { if (n) throw n; }
        int work() {
            try { Guard inner; step(1); }
            catch (int) { return 7; }
            step(0);
            return 0;
        }
        int main() { return work(); }";
    let (session, runs) = (typed(source), RunCache::default());
    let subject = Subject::of(&session, &Options::default()).unwrap();
    let at = |event| {
        let question = RunQuestion { position: Position::Event(event), ..RunQuestion::default() };
        run(&subject, &runs, &question).unwrap()
    };
    let events = at(0).timeline.events;
    let told = (1..=events).map(|event| {
        let now = at(event).now;
        let frames =
            now.stack.frames.iter().filter(|it| it.title == "work" || it.note.starts_with("of "));
        let notes: Vec<_> = frames
            .filter(|it| !it.note.is_empty())
            .map(|it| format!(" [{} {}]", it.title, it.note))
            .collect();
        format!("{}{}\n", now.sentence, notes.concat())
    });
    expect![[r#"
        `main` is called.
        `main` calls `work` on line 9.
        `work` sets up its record in state -1: there is nothing to catch or clean up yet.
        `work` links its record into the chain: `fs:[0]` now points to it, and its Next to what was first before.
        `work` stores state 1 on line 4: `inner` is alive.
        `work` calls `step` on line 4.
        `step` throws `int` on line 2. Windows starts to search the chain from `fs:[0]` for a handler.
        Windows reaches the record of `work`, and asks its frame handler whether it catches the exception. [work inner is alive]
        The record holds state 1, which is inside the `try` on line 4, and the `catch (int)` on line 5 accepts `int`. [work inner is alive]
        The unwind begins. No function that `work` has called has a record, so `RtlUnwind` has none to remove. [work inner is alive]
        The runtime takes `work` from state 1 to 0, and calls the cleanup of state 1 to destroy `inner`. [work inside the try on line 4] [cleanup of work, to destroy inner]
        `work` calls `Guard::~Guard` on line 4. [work inside the try on line 4] [cleanup of work, to destroy inner]
        The runtime stores state 2 and calls the `catch (int)` on line 5 in `work`. The frame that threw is still on the stack. [catch block of work, on line 5]
        The catch block is over, so the runtime restores ESP from the record and `work` goes on to return.
        `work` unlinks its record from the chain: `fs:[0]` gets its old value back.
        The program exits with status 7.
    "#]].assert_eq(&told.collect::<String>());
    let code = at(events).now.code.unwrap();
    let marked = code.lines[code.marked as usize].line.text();
    assert_eq!((&*code.function, marked.trim()), ("main", "ret"));
}

#[test]
#[ignore = "needs LLVM 22"]
fn calls_and_catch_blocks_are_spelled_as_in_the_source() {
    let session = typed(
        "struct Guard { ~Guard(); virtual void check(); };
        void step(int);
        void work(int n, void (*hook)(), Guard *other) {
            try { Guard inner; step(n); step(n + 1); hook(); other->check(); }
            catch (const Guard &) {}
        }",
    );
    let subject = Subject::of(&session, &Options::default()).unwrap();
    let graph = trylevel_views::graph::graph(&subject, &GraphPart::Index(0)).unwrap();
    let lines = graph.blocks.iter().flat_map(|block| &block.lines);
    let calls: Vec<_> = lines.filter(|line| line.is_call).map(|line| &*line.text).collect();
    assert_eq!(
        calls[..6],
        [
            "Guard::Guard(&inner)",
            "step(n)",
            "step(…)",
            "hook()",
            "(*pointer)(other)",
            "Guard::~Guard(&inner)"
        ]
    );
    let now = run(&subject, &RunCache::default(), &RunQuestion::default()).unwrap().now;
    assert_eq!(now.tables[0].rows[0].cells[0], "the `catch (const Guard&)` on line 5");
}

#[test]
#[ignore = "needs LLVM 22"]
fn every_cleanup_runs_while_unwinding_however_the_exception_is_caught() {
    for parameter in ["Error", "Error &", "..."] {
        let session = typed(&format!(
            "struct Guard {{ ~Guard() {{}} }};
            struct Error {{ Error() {{}} Error(const Error &) {{}} }};
            void fail() {{ Guard inner; throw Error(); }}
            int main() {{ try {{ Guard outer; fail(); }} catch ({parameter}) {{}} }}"
        ));
        let (subject, runs) =
            (Subject::of(&session, &Options::default()).unwrap(), RunCache::default());
        let at = |event| {
            let question =
                RunQuestion { position: Position::Event(event), ..RunQuestion::default() };
            run(&subject, &runs, &question).unwrap()
        };
        let steps = (1..=at(0).timeline.events).map(|event| at(event).now);
        let cleanups = steps.filter(|now| now.sentence.contains("calls the cleanup"));
        assert_eq!(
            Vec::from_iter(cleanups.map(|now| now.phase)),
            [Phase::Unwinding; 2],
            "{parameter}"
        );
    }
}
