//! Source, IR and clang together.

use trylevel_link::{Eh, IrFrom, Optimisation};

use super::*;

fn typed(source: &str) -> State {
    let mut state = opened("");
    state.apply(Action::open_source(source, None));
    compile(&mut state);
    state
}

/// Clang's answer to the present attempt. The IR names the source that it is of.
pub fn answer(state: &State) -> Action {
    let news = News::Compiled(format!("; of {}", state.settings().source), Problems::default());
    Action::Clang { attempt: state.build.attempt, news }
}

fn compile(state: &mut State) {
    state.apply(answer(state));
}

#[test]
fn only_the_answer_to_the_last_edit_is_taken() {
    let mut state = typed("one");
    state.apply(Action::EditSource("two".into()));
    let late = answer(&state);
    state.apply(Action::EditSource("three".into()));
    state.apply(late);
    assert!(state.work.ir.is("; of one") && state.is_behind_source());
    compile(&mut state);
    assert!(state.work.ir.is("; of three") && state.source_matches() && state.offered.is_none());
}

#[test]
fn an_answer_does_not_overwrite_an_edit_made_while_waiting_for_it() {
    let mut state = typed("one");
    state.apply(Action::EditSource("two".into()));
    let late = answer(&state);
    state.apply(Action::Edit(Text::new("; by hand")));
    state.apply(late);
    assert!(state.work.ir.is("; by hand"));
}

#[test]
fn ir_that_was_edited_is_offered_back_also_after_a_reload() {
    let mut state = typed("one");
    state.apply(Action::Edit(Text::new("; by hand")));
    let mut state = opened(&state.work.fragment().unwrap());
    state.apply(Action::Pin(Some(Focus::SourceLine(1))));
    assert_eq!((state.pane, state.focus()), (Pane::Ir, None));

    state.apply(Action::Compile);
    compile(&mut state);
    assert!(state.work.ir.is("; of one"));
    state.apply(Action::GoBack);
    assert!(state.work.ir.is("; by hand") && !state.build.is_running());
}

#[test]
fn an_edit_that_is_undone_restores_the_match_without_clang() {
    let mut state = opened("");
    let example = state.work.clone();
    state.apply(Action::EditSource("x".into()));
    state.apply(Action::EditSource(example.settings.source.clone()));
    assert!(state.source_matches() && !state.build.is_running());
    state.apply(Action::Edit(Text::new("x")));
    state.apply(Action::Edit(Text::new(example.ir.as_str())));
    assert_eq!(state.settings().ir_from, IrFrom::Source);
}

#[test]
fn another_program_keeps_the_users_settings_but_not_an_examples() {
    let mut state = opened("");
    assert_eq!(state.settings().compile.optimisation, Some(Optimisation::O1));
    change(&mut state, |settings| settings.compile.eh = Some(Eh::A));
    state.apply(Action::open_source("mine", None));
    let compile = state.settings().compile;
    assert_eq!((compile.language, compile.optimisation, compile.eh), (None, None, Some(Eh::A)));
}

#[test]
fn typing_does_not_begin_a_cancelled_download_again() {
    let mut state = opened("");
    state.apply(Action::EditSource("one".into()));
    let news = News::Status(Status::Failed(Failure::Cancelled));
    state.apply(Action::Clang { attempt: state.build.attempt, news });
    state.apply(Action::EditSource("two".into()));
    assert!(!state.build.is_running() && state.lags_source());
    state.apply(Action::Compile);
    assert!(state.build.is_running());
}

#[test]
fn typed_work_is_named_by_its_source() {
    let state = typed("#include <iostream>\nusing namespace std;\n\nclass Account {\n};");
    assert_eq!(state.work.name(), "class Account");
}

#[test]
fn without_clang_the_users_own_ir_is_not_stale() {
    let mut state = own_work();
    state.apply(Action::EditSource("void mine();".into()));
    let news = News::Status(Status::Failed(Failure::NoClang));
    state.apply(Action::Clang { attempt: state.build.attempt, news });
    assert!(!state.lags_source() && !state.source_matches());
}
