//! The lessons' texts speak of outputs and state numbers. This holds them to what the engine finds.

mod common;

use std::fmt::Write;

use expect_test::expect;
use trylevel_gallery::{Example, Question, lessons};
use trylevel_session::{Session, Subject};
use trylevel_views::details::details;

fn right_choice(example: &Example, question: &Question) -> usize {
    let answer = common::answer(example, &question.asks);
    let right = question.choices.iter().position(|choice| *choice == answer);
    right.unwrap_or_else(|| panic!("{}: no choice is {answer:?}", example.files.folder))
}

/// If this changes, read the lesson's paragraphs and each `why` again.
#[test]
fn each_lesson_has_the_answers_and_the_states_that_it_describes() {
    let mut facts = String::new();
    for (example, lesson) in lessons() {
        let key = example.about.settings.lesson.as_ref().unwrap();
        let answers: Vec<_> =
            lesson.questions.iter().map(|it| &it.choices[right_choice(example, it)]).collect();
        let session = Session::new(example.files.ir);
        let subject = Subject::of(&session, &common::options(example)).unwrap();
        let details = details(&subject).unwrap_or_default();
        let parents: Vec<i32> = details.states.iter().map(|state| state.parent).collect();
        let stores: Vec<i32> = details.stores.iter().filter_map(|store| store.state).collect();
        writeln!(facts, "{key}: {answers:?}; parents {parents:?}; stores {stores:?}").unwrap();
    }
    expect![[r#"
        watch: ["~a caught"]; parents [-1]; stores [-1, 0]
        invoke: ["%ehcleanup, then %ehcleanup3"]; parents [-1, 0]; stores [-1, 0, 1]
        fs-00: ["main+0 plain+1 main+0"]; parents [-1, -1]; stores [-1, 0]
        state: ["1", "1, then 0", "~b ~a caught"]; parents [-1, 0, 1]; stores [-1, 0, 1, 2]
        catch: ["0", "char"]; parents [-1, -1]; stores [-1, 0]
        constructor: ["0", "~a caught"]; parents [-1, 0]; stores [-1, 0, 1, 0]
        uncaught: ["0", "terminate"]; parents [-1]; stores [-1, 0]
        noexcept: ["terminate"]; parents [-1]; stores [-1, 0]
        nesting: ["2", "first outer"]; parents [-1, 0, 0, -1]; stores [-1, 1, 2]
        rethrow: ["101"]; parents [-1, -1]; stores [-1, 0, 1]
        setjmp: ["1", "~b back ~a"]; parents [-1, 0]; stores [-1, 0, 1]
        finally: ["done finally(0) finally(1) except"]; parents [-1]; stores [-1, 0, -1]
        filters: ["1", "inner? outer? finally outer"]; parents [-1, 0]; stores [-1, 1, 0, -1]
        by-hand: ["before 80000003 after"]; parents []; stores []
        cookie: ["overrun"]; parents [-2]; stores [-2, 0, -2]
        llvm-wrong: ["step inner outer"]; parents [-1]; stores [-1, 0, -1]
        visual-cxx: ["ebp-12 end", "0"]; parents [-1]; stores [-1, 0]
        other-targets: ["1"]; parents [-1, 0, -1]; stores [-1, 1]
    "#]]
    .assert_eq(&facts);
}

#[test]
fn the_right_choice_cannot_be_guessed_from_where_it_stands() {
    let places: Vec<usize> = lessons()
        .flat_map(|(example, lesson)| lesson.questions.iter().map(|it| right_choice(example, it)))
        .collect();
    assert!(places.chunk_by(|a, b| a == b).all(|run| run.len() <= 2), "{places:?}");
    let times = |place| places.iter().filter(|&&it| it == place).count();
    assert!((0..4).all(|place| 3 * times(place) <= places.len()), "{places:?}");
}

#[test]
fn every_lesson_that_a_released_link_can_name_is_still_there() {
    let released = "fs-00 state catch nesting rethrow finally filters cookie setjmp llvm-wrong";
    for key in released.split(' ') {
        assert!(lessons().any(|(it, _)| it.about.settings.lesson.as_deref() == Some(key)), "{key}");
    }
}
