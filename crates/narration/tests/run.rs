//! Runs of a pasted snippet: what is chosen, what is said, and what is drawn.

use expect_test::expect;
use trylevel_narration::{RunCache, Running, Transcript, exercise, marks, run_summary};
use trylevel_protocol::{
    DiffKind, DiffQuestion, ExerciseLine, Mark, Options, Personality, Placement, Position, Run,
    RunQuestion, Scenario, Side,
};
use trylevel_session::{Session, Subject};
use trylevel_testkit::{form2015, generate, pasted};
use trylevel_views::diff::diff;

struct Text {
    session: Session,
    runs: RunCache,
}

impl Text {
    fn new(ir: &str) -> Text {
        Text { session: Session::new(ir), runs: RunCache::default() }
    }

    fn subject(&self, options: &Options) -> Subject<'_> {
        Subject::of(&self.session, options).unwrap()
    }

    fn run(&self, options: &Options, question: &RunQuestion) -> Run {
        trylevel_narration::run(&self.subject(options), &self.runs, question).unwrap()
    }
}

/// `work` has `Guard outer`, and `Guard inner` in a try block with `catch (int)`.
fn snippet() -> Text {
    Text::new(&pasted::text("clean.ll"))
}

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

fn scenario(calls: &[&str], switches: &[&str]) -> Scenario {
    Scenario { calls: Some(strings(calls)), switches: strings(switches), ..Scenario::default() }
}

fn run(session: &Text, scenario: Scenario, position: Position) -> Run {
    session.run(&Options::default(), &RunQuestion { scenario, position, ..RunQuestion::default() })
}

fn trace(session: &Text, options: &Options, scenario: &Scenario) -> String {
    let mut text = String::new();
    let running = Running::prepare(&session.subject(options), scenario).unwrap();
    let (summary, _) = running.summary(true, |piece| {
        if let Transcript::Event { phase, sentence, .. } = piece {
            text += &format!("{:<9} {sentence}\n", phase.word());
        }
    });
    format!("{}\n{text}", summary.story)
}

#[test]
fn the_default_scenario_reaches_the_catch() {
    expect![[r#"
        Run `work(1)`. `step` on line 27 throws `int`.
        running   The simulator adds an outer frame that catches everything, and puts its record on the chain.
        running   `work` is called.
        running   `work` sets up its record in state -1: there is nothing to catch or clean up yet.
        running   `work` links its record into the chain: `fs:[0]` now points to it, and its Next to what was first before.
        running   `Guard::Guard` is only declared, so it simply returns.
        running   `work` stores state 1: inside the `try` at `%catch.dispatch`.
        running   `Guard::Guard` is only declared, so it simply returns.
        running   `work` stores state 2: `inner` is alive; cleanup at `%ehcleanup`.
        searching `step` throws `int`. Windows starts to search the chain from `fs:[0]` for a handler.
        searching Windows reaches the record of `work`, and asks its frame handler whether it catches the exception.
        searching The record holds state 2, which is inside a `try` that covers states 1–2, and `catch (int)` accepts `int`.
        unwinding Before any destructor runs, the exception object is copied into the catch block's parameter.
        unwinding The unwind begins. No function that `work` has called has a record, so `RtlUnwind` has none to remove.
        unwinding The runtime takes `work` from state 2 to 1, and calls the cleanup of state 2 to destroy `inner`.
        unwinding `Guard::~Guard` is only declared, so it simply returns.
        running   The runtime stores state 3 and calls `catch (int)` in `work`. The frame that threw is still on the stack.
        running   `quiet` is only declared, so it simply returns.
        running   The catch block is over, so the runtime restores ESP from the record and `work` goes on to return.
        running   `Guard::~Guard` is only declared, so it simply returns.
        running   `work` unlinks its record from the chain: `fs:[0]` gets its old value back.
        running   `work` returns 42, and the run is over.
    "#]].assert_eq(&trace(&snippet(), &Options::default(), &Scenario::default()));
}

#[test]
fn under_seh_with_the_cookie_filters_run_before_cleanups() {
    let options = Options { personality: Personality::Seh4, ..Options::default() };
    expect![[r#"
        Run `work(0)`. `step` on line 39 throws a type that no catch block names. `step` on line 33 throws a type that no catch block names. `step` on line 27 throws a type that no catch block names.
        running   The simulator adds an outer frame that catches everything, and puts its record on the chain.
        running   `work` is called.
        running   `work` sets up its record in state -2: there is nothing to catch or clean up yet.
        running   `work` links its record into the chain: `fs:[0]` now points to it, and its Next to what was first before.
        running   `Guard::Guard` is only declared, so it simply returns.
        running   `work` stores state 1: inside the `try` at `%catch.dispatch`.
        running   `Guard::Guard` is only declared, so it simply returns.
        running   `work` stores state 2: `inner` is alive; cleanup at `%ehcleanup`.
        searching `step` throws an object of a type that no catch block names. Windows starts to search the chain from `fs:[0]` for a handler.
        searching Windows reaches the record of `work`, and asks its frame handler whether it catches the exception.
        searching The frame handler checks the frame against the security cookie, and finds that it has not been overwritten.
        searching State 2 (`inner` is alive; cleanup at `%ehcleanup`) has a cleanup and no filter, so the search passes it. Cleanups run later, in the unwind.
        searching State 1 (inside the `try` at `%catch.dispatch`) has a filter, so the frame handler of `work` calls it to ask what to do.
        searching The filter returns 0, which means that the search should go on.
        searching State 0 (`outer` is alive; cleanup at `%ehcleanup6`) has a cleanup and no filter, so the search passes it. Cleanups run later, in the unwind.
        searching `work` has no other filter for state 2, so the search goes on to the next record.
        searching The search reaches the outer frame, which accepts anything.
        unwinding The unwind begins. One record comes before that of the outer frame on the chain, and `RtlUnwind` will remove it.
        unwinding `RtlUnwind` calls the frame handler of `work`, this time to run its cleanups.
        unwinding The runtime takes `work` from state 2 to 1, and calls the cleanup of state 2 to destroy `inner`.
        unwinding `Guard::~Guard` is only declared, so it simply returns.
        unwinding The runtime takes `work` from state 1 (inside the `try` at `%catch.dispatch`) to 0, with nothing to clean up.
        unwinding The runtime takes `work` from state 0 to -2, and calls the cleanup of state 0 to destroy `outer`.
        unwinding `Guard::~Guard` is only declared, so it simply returns.
        unwinding `RtlUnwind` takes the record of `work` off the chain.
        running   The outer frame has caught an object of a type that no catch block names, and the run is over.
    "#]].assert_eq(&trace(&snippet(), &options, &scenario(&["step=throw"], &[])));
}

#[test]
fn a_fault_passes_a_cxx_frame_by() {
    let summary =
        run_summary(&snippet().subject(&Options::default()), &scenario(&["step=fault"], &[]))
            .unwrap();
    assert_eq!(summary.actions, [""; 0]);
    assert_eq!(
        summary.ending,
        "The outer frame has caught an access violation, and the run is over."
    );
}

#[test]
fn without_the_outer_frame_nothing_is_cleaned_up() {
    let throws = scenario(&["step=throw"], &[]);
    let summary =
        |scenario| run_summary(&snippet().subject(&Options::default()), &scenario).unwrap();
    assert_eq!(summary(throws.clone()).actions.len(), 2);
    let alone = summary(Scenario { outer_frame: Some(false), ..throws });
    assert_eq!((alone.actions.len(), alone.status), (0, 3));
}

#[test]
fn the_stack_shows_the_chain_and_the_row_being_read() {
    let session = snippet();
    let opening = run(&session, Scenario::default(), Position::Opening).now;
    let now = run(&session, Scenario::default(), Position::Event(opening.event + 2)).now;
    let mut text = format!("{}\nfs:[0] = {:X}\n", now.sentence, now.stack.head);
    for frame in &now.stack.frames {
        text += &format!(
            "{}{} {}\n",
            frame.title,
            if frame.consulted { " (consulted)" } else { "" },
            frame.note
        );
        for node in &frame.nodes {
            let fields: Vec<_> =
                node.fields.iter().map(|field| format!("{}={}", field.name, field.value)).collect();
            text += &format!("  {:X} -> {:X?} {}\n", node.address, node.next, fields.join(" "));
        }
    }
    for row in now.tables.iter().flat_map(|table| &table.rows).filter(|row| row.consulted) {
        text += &format!("{:?} {:?}\n", row.states, row.cells);
    }
    let code = now.code.unwrap();
    text += &format!(
        "{}: {}\n{}\n",
        code.status,
        code.lines[code.marked as usize].line.text(),
        code.ir.unwrap().text()
    );
    expect![[r#"
        The record holds state 2, which is inside a `try` that covers states 1–2, and `catch (int)` accepts `int`.
        fs:[0] = 12FBD8
        outer frame catches everything
          12FFA4 -> Some(FFFFFFFF) 
        work (consulted) 
          12FF8C -> Some(12FFA4) State=2 Handler=__ehhandler$work Next=0012FFA4 SavedESP=0012FF6C
        step holds the thrown int 42
        _CxxThrowException 
        dispatcher searches the chain
          12FBD8 -> Some(12FF8C) 
        __CxxFrameHandler3 
        (State(1), State(2)) ["`catch (int)`", "3"]
        Stopped here:   call step
          invoke void @step(i32 %n) to %invoke.cont2 unwind %ehcleanup
    "#]]
    .assert_eq(&text);
}

#[test]
fn a_step_looks_the_same_however_it_is_reached() {
    let (session, default) = (snippet(), Scenario::default());
    let end = run(&session, default.clone(), Position::Step(u32::MAX));
    for step in (0..=end.timeline.steps).rev() {
        let going_back = run(&session, default.clone(), Position::Step(step));
        assert!(going_back.now.code.is_some(), "step {step}");
        assert_eq!(going_back, run(&snippet(), end.scenario.clone(), Position::Step(step)));
    }
}

#[test]
fn every_call_in_the_diff_can_be_made_to_throw() {
    let (session, options) = (snippet(), Options::default());
    let question = DiffQuestion {
        unfolded: trylevel_protocol::Unfolded::All,
        ..DiffQuestion::whole(DiffKind::States)
    };
    let diff = diff(&session.subject(&options), &question).unwrap();
    let mut stories = String::new();
    for line in diff.rows.iter().filter_map(|row| row.line(Side::Right)).filter(|line| line.is_call)
    {
        let question =
            RunQuestion { throw_at: Some(line.anchor.insts[0]), ..RunQuestion::default() };
        let run = session.run(&options, &question);
        let marked =
            run.now.code.map(|code| code.lines[code.marked as usize].line.anchor.input_line);
        assert_eq!(marked, Some(line.anchor.input_line), "{}", run.story);
        stories += &format!("{} ({} warnings)\n", run.story, run.warnings.len());
    }
    expect![[r#"
        Run `work(1)`. `Guard::Guard` on line 21 throws `int`. (0 warnings)
        Run `work(1)`. `Guard::Guard` on line 23 throws `int`. (0 warnings)
        Run `work(1)`. `step` on line 27 throws `int`. (0 warnings)
        Run `work(1)`. `quiet` on line 31 throws `int`. (1 warnings)
        Run `work(1)`. `step` on line 33 throws `int`. (0 warnings)
        Run `work(1)`. `Guard::~Guard` on line 37 throws `int`. (1 warnings)
        Run `work(1)`. `step` on line 39 throws `int`. (0 warnings)
        Run `work(1)`. `step` on line 27 throws `int`. `Guard::~Guard` on line 44 throws `int`. (1 warnings)
        Run `work(1)`. `Guard::Guard` on line 23 throws `int`. `quiet` on line 52 throws `int`. (1 warnings)
        Run `work(1)`. `Guard::~Guard` on line 58 throws `int`. (1 warnings)
        Run `work(1)`. `Guard::Guard` on line 23 throws a type that no catch block names. `Guard::~Guard` on line 64 throws `int`. (1 warnings)
    "#]].assert_eq(&stories);
}

#[test]
fn each_switch_is_explained_and_exposed() {
    let session = snippet();
    let default = run(&session, Scenario::default(), Position::Opening);
    let mut text = String::new();
    for switch in &default.choices.switches {
        let switches = vec![switch.target.key.clone()];
        let mut what_if =
            run(&session, Scenario { switches, ..default.scenario.clone() }, Position::Opening)
                .what_if
                .unwrap();
        text += &format!(
            "{:?} {}\n  {}. {}\n",
            switch.state.map(|state| state.0),
            switch.target.label,
            what_if.verdict,
            what_if.explanation
        );
        if let Some((exposing, story)) = what_if.exposed_by {
            let exposed = run(&session, exposing, Position::Opening);
            what_if = exposed.what_if.unwrap();
            assert_eq!(what_if.parts_at, Some(exposed.now.step));
            text += &format!("  {story} {}. {}\n", what_if.verdict, what_if.explanation);
        }
    }
    expect![[r#"
        Some(-1) at the start of the function
          Nothing changes in this run. The state is wrong for a while. But it is read only when an exception reaches the function, and none does before the next store.
          Run `work(1)`. `Guard::Guard` on line 21 throws `int`. A destructor runs out of turn. The runtime finds state 0 (`outer` is alive; cleanup at `%ehcleanup6`) in the record of `work`, where it should find state -1 (nothing to catch or clean up). So it will destroy `outer`, although the program is not in that scope.
        Some(1) before `Guard::Guard` (line 23)
          Nothing changes in this run. The state is wrong for a while. But it is read only when an exception reaches the function, and none does before the next store.
          Run `work(1)`. `Guard::Guard` on line 23 throws `int`. The exception misses its handler. The runtime finds state -1 (nothing to catch or clean up) in the record of `work`, where it should find state 1 (inside the `try` at `%catch.dispatch`). It should give the exception to `catch (int)` in `work`, and will instead let the exception escape to the outer frame.
        Some(2) before `step` (line 27)
          A destructor is skipped. The runtime finds state 1 (inside the `try` at `%catch.dispatch`) in the record of `work`, where it should find state 2 (`inner` is alive; cleanup at `%ehcleanup`). It should destroy `inner`, and never does.
        Some(0) before `step` (line 39)
          Nothing changes in this run. This run does not get to what was switched off.
          Run `work(1)`. `step` on line 39 throws `int`. The wrong handler gets the exception. The runtime finds state 2 (`inner` is alive; cleanup at `%ehcleanup`) in the record of `work`, where it should find state 0 (`outer` is alive; cleanup at `%ehcleanup6`). It should let the exception escape to the outer frame, and will instead give the exception to `catch (int)` in `work`.
        None before returning
          A dead record stays on the chain. `work` returns, but `fs:[0]` still points into its frame. The next exception would be sent to whatever is on the stack there by then.
    "#]].assert_eq(&text);
}

#[test]
fn what_does_not_fit_the_module_is_named_and_left_out() {
    let given = Scenario {
        arguments: strings(&["many", "2"]),
        ..scenario(
            &["step", "nobody=throw", "work#99=throw", "step=throw:Nothing", "step=return:x"],
            &["store:work#99"],
        )
    };
    let run = run(&snippet(), given, Position::Opening);
    assert_eq!((run.scenario.calls, run.scenario.switches), (Some(Vec::new()), Vec::new()));
    expect![[r#"
        `many` cannot be an argument. Write a number, `null`, `scratch`, `object` or `"text"`.
        `2` is one argument too many for `work`.
        `step` is not a rule such as `step=throw:int`, `work#2@1=fault`, `read=return:5` or `verbose=holds:1`.
        This code has no call of `nobody`.
        `work` has no call number 99.
        `step` cannot throw `Nothing`. The types that this code throws or catches are: `int`.
        `step` cannot return `x`. Write a number, `null`, `scratch`, `object` or `"text"`.
        `work` has no store number 99."#]].assert_eq(&run.warnings.join("\n"));
}

#[test]
fn an_exercise_gives_nothing_away_and_marks_by_throwing() {
    let (session, options) = (snippet(), Options::default());
    let stores = run(&session, Scenario::default(), Position::Opening).choices.switches;
    let right: Vec<i32> = stores.iter().filter_map(|store| Some(store.state?.0)).collect();

    let lines = exercise(&session.subject(&options)).unwrap().lines;
    assert_eq!(
        lines.iter().filter(|line| matches!(line, ExerciseLine::Blank(_))).count(),
        right.len()
    );
    for line in lines {
        if let ExerciseLine::Given(line) = line {
            assert!(line.reason.is_none() && !line.text().contains("record"), "{line:?}");
            assert!(line.anchor.state.is_none() || line.text().contains("within"), "{line:?}");
        }
    }
    assert!(
        marks(&session.subject(&options), &right).unwrap().iter().all(|mark| *mark == Mark::Right)
    );

    let answers = vec![1; right.len()];
    let mut text = String::new();
    for mark in marks(&session.subject(&options), &answers).unwrap() {
        let Mark::Wrong { story, verdict, explanation, scenario } = mark else {
            text += &format!("{mark:?}\n");
            continue;
        };
        text += &format!("{verdict}. {story} {explanation}\n");
        let question =
            RunQuestion { scenario, answers: Some(answers.clone()), ..RunQuestion::default() };
        let watched = session.run(&options, &question);
        assert!(watched.what_if.unwrap().parts_at.is_some());
        assert!(watched.now.code.is_none() && watched.choices.switches.is_empty());
        assert!(watched.now.log.iter().all(|entry| !entry.sentence.contains("compiler")));
    }
    expect![[r#"
        The wrong handler gets the exception. Run `work(0)`. `Guard::Guard` on line 21 throws `int`. The runtime finds state 1 (inside the `try` at `%catch.dispatch`) in the record of `work`. It should let the exception escape to the outer frame, and will instead give the exception to `catch (int)` in `work`.
        Right
        A destructor is skipped. Run `work(0)`. `step` on line 27 throws `int`. The runtime finds state 1 (inside the `try` at `%catch.dispatch`) in the record of `work`. It should destroy `inner`, and never does.
        The wrong handler gets the exception. Run `work(0)`. `step` on line 39 throws `int`. The runtime finds state 1 (inside the `try` at `%catch.dispatch`) in the record of `work`. It should let the exception escape to the outer frame, and will instead give the exception to `catch (int)` in `work`.
    "#]].assert_eq(&text);
}

/// Looks at a spread of the run's steps, and checks that the drawing's chain holds together.
fn look_through(session: &Text, options: &Options, scenario: Scenario) {
    let at = |scenario, position| {
        session.run(options, &RunQuestion { scenario, position, ..RunQuestion::default() })
    };
    let first = at(scenario, Position::Opening);
    for event in (0..=first.timeline.events).step_by(first.timeline.events as usize / 12 + 1) {
        let now = at(first.scenario.clone(), Position::Event(event)).now;
        assert!(now.sentence.ends_with('.') && !now.sentence.contains("``"), "{}", now.sentence);
        let nodes = now.stack.frames.iter().flat_map(|frame| &frame.nodes);
        let mut next = now.stack.head;
        for node in nodes.rev().filter(|node| node.next.is_some()) {
            assert!(node.address >= next, "{:?}", now.stack);
            next = node.next.unwrap();
        }
    }
}

#[test]
fn random_functions_can_be_run_and_meddled_with() {
    use generate::Personality::{Cxx, Seh3, Seh4};
    for (seed, personality) in generate::seeds(3).zip([Cxx, Seh3, Seh4].into_iter().cycle()) {
        let session = Text::new(&generate::funclet_module(seed, personality));
        let (options, default) =
            (Options::default(), run(&session, Scenario::default(), Position::Opening));
        look_through(&session, &options, default.scenario.clone());
        for value in ["", "=0", "=99", "=-7"] {
            let switches =
                default.choices.switches.iter().map(|it| format!("{}{value}", it.target.key));
            let scenario = Scenario { switches: switches.collect(), ..default.scenario.clone() };
            look_through(&session, &options, scenario);
        }
    }
}

#[test]
fn the_form_of_2015_can_be_watched() {
    for name in form2015::NAMES {
        look_through(&Text::new(&form2015::ir(name)), &Options::default(), Scenario::default());
    }
}

#[test]
fn the_default_finds_the_arguments_and_results_that_lead_to_the_handler() {
    let session = Text::new(
        r#"target triple = "i686-pc-windows-msvc"
        declare i32 @__CxxFrameHandler3(...)
        declare i1 @ready()
        define void @pump(ptr %stream, i32 %n) personality ptr @__CxxFrameHandler3 {
          %is_large = icmp sgt i32 %n, 99
          br i1 %is_large, label %ask, label %done
        ask:
          %is_ready = call i1 @ready() nounwind
          br i1 %is_ready, label %read, label %done
        read:
          %vftable = load ptr, ptr %stream
          %method = load ptr, ptr %vftable
          invoke x86_thiscallcc void %method(ptr %stream, i32 8) to label %done unwind label %try
        try:
          %switch = catchswitch within none [label %catch] unwind to caller
        catch:
          %pad = catchpad within %switch [ptr null, i32 64, ptr null]
          catchret from %pad to label %done
        done:
          ret void
        }"#,
    );
    let summary = run_summary(&session.subject(&Options::default()), &Scenario::default()).unwrap();
    assert_eq!(summary.actions, ["enter `catch (...)`"]);
    expect!["Run `pump(object, 100)`. `ready` on line 8 returns `1`. The call on line 13 throws a type that no catch block names."].assert_eq(&summary.story);
}

#[test]
fn the_end_of_a_run_marks_the_last_instruction_that_ran() {
    let now = run(&snippet(), scenario(&[], &[]), Position::Step(u32::MAX)).now;
    let code = now.code.unwrap();
    let marked = code.lines[code.marked as usize].line.text();
    assert_eq!((&*code.status, marked.trim()), ("Ran last", "ret"));
}

#[test]
fn a_step_is_found_by_its_name_also_in_other_code() {
    let text = snippet();
    let named = |options: &Options, step_name: Option<String>| {
        text.run(options, &RunQuestion { step_name, ..RunQuestion::default() }).now
    };
    let plain = Options::default();
    let steps = text.run(&plain, &RunQuestion::default()).timeline.steps;
    for step in 0..=steps {
        let name = run(&text, Scenario::default(), Position::Step(step)).step_name;
        assert_eq!(named(&plain, name.clone()).step, step, "{name:?}");
    }

    // Links hold such names, so they never change.
    let more_stores = Options { placement: Placement::EveryCall, ..Options::default() };
    for name in ["leave 2#1", "catch#1"] {
        let [before, after] = [&plain, &more_stores].map(|it| named(it, Some(name.into())));
        assert!(before.step < after.step && before.sentence == after.sentence, "{name}");
        assert_ne!(before.step, named(&plain, None).step, "{name}");
    }
}
