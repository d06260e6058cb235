//! Whatever replaces the user's work can be undone.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use trylevel_gallery::{examples, lessons};
use trylevel_link::{Exercise, Placement};
use trylevel_protocol::{self as engine, FunctionStatus, FunctionSummary};

use super::compiling::answer;
use super::*;

fn set(change: impl FnOnce(&mut Settings) + 'static) -> Action {
    Action::Change(Box::new(change))
}

/// The engine's word on a module of the C++ functions `f` and `g`.
fn shown(state: &State) -> Action {
    let options = options(state.settings());
    let personality = match options.personality {
        engine::Personality::AsWritten => engine::Personality::Cxx,
        chosen => chosen,
    };
    let function = |name: &str| FunctionSummary {
        name: name.into(),
        display_name: name.into(),
        line: None,
        status: FunctionStatus::Transformed(personality),
    };
    let overview = Overview {
        functions: vec![function("f"), function("g")],
        selected: Some(u32::from(options.function.as_deref() == Some("g"))),
        ..Overview::default()
    };
    Action::Shown { generation: state.generation, options, overview }
}

fn open_lesson(position: usize) -> Action {
    Action::Open(lessons().nth(position).unwrap().0.into(), Origin::Opened)
}

/// All that the user put into `work`, each with its field. Every text is marked with who wrote it, so
/// this does not rest on what the state believes.
fn users(work: &Work) -> BTreeSet<(&'static str, String)> {
    let settings = &*work.settings;
    let texts = [
        ("ir", work.ir.as_str()),
        ("source", &settings.source),
        ("title", &settings.title),
        ("note", &settings.note),
    ];
    let guesses =
        settings.guesses.values().flatten().flatten().map(|guess| ("answers", guess.as_str()));
    let texts = texts.into_iter().chain(guesses).filter(|(_, text)| text.starts_with("user"));
    let sheets = settings.exercise.iter().flat_map(|exercise| {
        exercise.others.iter().map(|sheet| &sheet.answers).chain([&exercise.answers])
    });
    let numbers = sheets.flatten().flatten().map(|number| ("answers", number.to_string()));
    texts.map(|(field, text)| (field, text.to_owned())).chain(numbers).collect()
}

const KINDS: usize = 24;

/// An action, and the field that it is typed in, if it is.
fn action(kind: usize, serial: usize, state: &State, history: &[Work]) -> (Action, &'static str) {
    let text = format!("user {serial}");
    let link = |work: &Work, is_own| {
        Action::open_link(&work.fragment().unwrap(), Origin::Address, |_| is_own)
    };
    let untyped = match kind {
        0 => return (Action::Edit(Text::new(&text)), "ir"),
        1 => return (Action::OpenIr(Text::new(&text), Origin::Typed), "ir"),
        2 => return (Action::EditSource(text), "source"),
        3 => return (Action::OpenSource { text, language: None, origin: Origin::Typed }, "source"),
        4 => return (Action::EditTitle(text), "title"),
        5 => return (Action::EditNote(text), "note"),
        6 => return (Action::Answer { blank: serial % 3, number: Some(serial as i32) }, "answers"),
        7 => return (Action::Guess { question: serial % 2, choice: text }, "answers"),
        8 => Action::OpenIr(Text::new(&text), Origin::Opened),
        9 => Action::open_source(&text, None),
        10 => Action::Open((&examples()[serial % examples().len()]).into(), Origin::Opened),
        11 => open_lesson(serial % 3),
        12 => link(&history[serial % history.len()], serial.is_multiple_of(2)),
        13 => link(&state.work.as_exercise(), false),
        14 => Action::GoBack,
        15 => Action::Compile,
        16 => Action::OpenBitcode([].into()),
        17 => Action::Clang { attempt: state.build.attempt, news: News::Read(Ok(text)) },
        18 => set(move |it| it.function = Some(["f", "g"][serial % 2].into())),
        19 => set(move |it| it.personality = PERSONALITIES[serial % 4]),
        // Any button can change the settings, and needs no rule of its own.
        20 => set(|it| it.exercise = None),
        21 => set(|it| (it.source, it.title) = Default::default()),
        22 => shown(state),
        _ => answer(state),
    };
    (untyped, "")
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_replaces_the_users_work_can_be_undone(kinds in prop::collection::vec(0..KINDS, 1..40)) {
        let mut state = opened("");
        let mut history = vec![state.work.clone()];
        for (serial, kind) in kinds.into_iter().enumerate() {
            let before = state.clone();
            let (action, typed) = action(kind, serial, &state, &history);
            state.apply(action);
            let mut lost = &users(&before.work) - &users(&state.work);
            lost.retain(|(field, _)| *field != typed);
            if !lost.is_empty() {
                prop_assert!(state.generation > before.generation, "no history entry for {lost:?}");
                let mut undone = state.clone();
                undone.apply(Action::GoBack);
                prop_assert!(users(&undone.work).is_superset(&lost), "{lost:?} was lost at step {serial}");
            }
            if !typed.is_empty() && state.generation == before.generation {
                prop_assert!(state.offered == before.offered, "typing changed the offer");
            }
            if state.generation > before.generation {
                history.push(before.work);
            }
            if let Some(source) = state.work.ir.as_str().strip_prefix("; of ").filter(|_| state.source_matches() && !state.settings().source.is_empty()) {
                prop_assert!(state.settings().source == source);
            }
        }
    }
}

#[test]
fn work_is_offered_back_after_a_reload_but_an_example_is_not() {
    for (work, is_offered) in [(own_work().work, true), (opened("").work, false)] {
        let mut state = opened(&work.fragment().unwrap());
        state.apply(open_lesson(0));
        assert_eq!(state.offered.is_some(), is_offered);
    }
}

#[test]
fn going_back_is_not_told_as_a_loss() {
    let mut state = own_work();
    state.apply(Action::OpenIr(Text::new("; dropped"), Origin::Opened));
    assert!(state.offered.is_some() && !state.is_back);
    state.apply(Action::GoBack);
    assert!(state.is_back && state.offered.is_some_and(|it| it.ir.is("; dropped")));
}

#[test]
fn work_that_was_turned_down_is_not_offered_as_the_users_own() {
    let mut state = opened("");
    for action in [Action::open_source("mine", None), Action::open_source("other", None)] {
        state.apply(action);
        state.apply(answer(&state));
    }
    state.apply(Action::GoBack);
    let mut again = state.clone();
    again.apply(Action::open_source("other", None));
    assert!(!again.is_back && again.offered.is_some_and(|it| it.settings.source == "mine"));
    // The source stays beside pasted IR, so nothing is lost.
    state.apply(Action::OpenIr(Text::new("; pasted"), Origin::Opened));
    assert!(state.offered.is_none() && state.settings().source == "mine");
}

#[test]
fn a_set_exercises_title_is_the_teachers_even_after_a_reload() {
    let exercise = Some(Exercise { fixed: true, answers: vec![Some(1)], ..Exercise::default() });
    let work = own_work().work.with(|it| (it.title, it.exercise) = ("Week 3".into(), exercise));
    let mut state = State::at_start(Action::Open(work, Origin::Address));
    state.apply(Action::open_source("mine", None));
    assert_eq!(state.settings().title, "");
}

#[test]
fn other_ir_drops_what_came_with_somebodys_link() {
    let theirs = own_work().work.with(|it| {
        (it.title, it.note, it.source) = ("Week 3".into(), "Look".into(), "void f();".into());
    });
    let mut state = opened(&theirs.fragment().unwrap());
    assert!(!state.work.is_own());
    state.apply(Action::EditNote("Mine".into()));
    assert!(state.work.is_own());
    state.apply(Action::OpenIr(Text::new("; mine"), Origin::Typed));
    assert_eq!(*state.settings(), Settings { note: "Mine".into(), ..Settings::default() });
}

#[test]
fn answers_stay_with_their_function_and_personality() {
    let mut state = opened(&own_work().work.as_exercise().fragment().unwrap());
    let mut after = |action: Action| {
        state.apply(action);
        state.apply(shown(&state));
        assert!(state.offered.is_none());
        state.settings().exercise.as_ref().map(answers).unwrap()
    };
    let fill = |number| Action::Answer { blank: 0, number: Some(number) };
    assert_eq!(after(fill(1)), [1]);
    assert_eq!(after(set(|it| it.function = Some("g".into()))), [0; 0]);
    assert_eq!(after(fill(2)), [2]);
    assert_eq!(after(set(|it| it.function = Some("f".into()))), [1]);
    assert_eq!(after(set(|it| it.personality = Some(Personality::Cxx))), [1]);
    assert_eq!(after(set(|it| it.personality = Some(Personality::Seh3))), [1]);
    assert_eq!(after(fill(3)), [3]);
    assert_eq!(after(set(|it| it.personality = None)), [1]);
    assert_eq!(after(set(|it| it.placement = Placement::Fewest)), [1]);
    assert_eq!(after(set(|it| it.placement = Placement::Llvm)), [1]);
    assert_eq!(after(set(|it| it.function = Some("g".into()))), [2]);
    assert_eq!(opened(&state.work.as_exercise().fragment().unwrap()).settings(), state.settings());
}

#[test]
fn the_next_lesson_keeps_the_answers_so_far() {
    let mut state = State::at_start(open_lesson(0));
    state.apply(Action::Guess { question: 0, choice: "one".into() });
    state.apply(open_lesson(1));
    assert!(state.offered.is_none());
    assert_eq!(state.guess(0), None);
    state.apply(open_lesson(0));
    assert_eq!(state.guess(0), Some("one"));
}

#[test]
fn an_exercise_has_none_of_the_gallerys_explanations() {
    for example in examples().iter() {
        let settings = Work::from(example).as_exercise().settings;
        assert_eq!((&settings.lesson, settings.note.as_str()), (&None, ""));
        assert_eq!(settings.exercise, Some(Exercise::default()));
    }
}
