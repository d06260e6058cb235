//! The lessons' texts speak of outputs and state numbers. This holds them to what the engine finds.

mod common;

use std::fmt::Write;

use expect_test::expect;
use trylevel_gallery::lessons;
use trylevel_session::{Session, Subject};
use trylevel_views::details::details;

/// If this changes, read the lesson's paragraphs and its `why` again.
#[test]
fn each_lesson_has_one_right_choice_and_the_states_that_it_describes() {
    let mut facts = String::new();
    for (example, lesson) in lessons() {
        let (key, output) =
            (example.about.settings.lesson.as_ref().unwrap(), common::simulated_output(example));
        assert!(lesson.choice_for(&output).is_some(), "{key} prints {output:?}");
        let session = Session::new(example.files.ir);
        let details = details(&Subject::of(&session, &common::options(example)).unwrap()).unwrap();
        let parents: Vec<i32> = details.states.iter().map(|state| state.parent).collect();
        let stores: Vec<i32> = details.stores.iter().filter_map(|store| store.state).collect();
        writeln!(
            facts,
            "{key}: prints {:?}; parents {parents:?}; stores {stores:?}",
            output.trim()
        )
        .unwrap();
    }
    expect![[r#"
        fs-00: prints "main+0 plain+1 main+0"; parents [-1, -1]; stores [-1, 0]
        state: prints "~b ~a caught"; parents [-1, 0, 1]; stores [-1, 0, 1, 2]
        catch: prints "char"; parents [-1, -1]; stores [-1, 0]
        nesting: prints "first outer"; parents [-1, 0, 0, -1]; stores [-1, 1, 2]
        rethrow: prints "101"; parents [-1, -1]; stores [-1, 0, 1]
        finally: prints "done finally(0) finally(1) except"; parents [-1]; stores [-1, 0, -1]
        filters: prints "inner? outer? finally outer"; parents [-1, 0]; stores [-1, 1, 0, -1]
        cookie: prints "overrun"; parents [-2]; stores [-2, 0, -2]
        setjmp: prints "~b back ~a"; parents [-1, 0]; stores [-1, 0, 1]
        llvm-wrong: prints "step inner outer"; parents [-1]; stores [-1, 0, -1]
    "#]]
    .assert_eq(&facts);
}
