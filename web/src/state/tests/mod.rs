use trylevel_link::{Lines, Personality};

use super::*;

mod compiling;
mod undo;

/// The page as it starts on somebody's link.
fn opened(fragment: &str) -> State {
    State::at_start(Action::open_link(fragment, Origin::Address, |_| false))
}

fn change(state: &mut State, change: fn(&mut Settings)) {
    state.apply(Action::Change(Box::new(change)));
}

fn own_work() -> State {
    let mut state = opened("");
    state.apply(Action::OpenIr(Text::new("define void @mine() {\r\n}"), Origin::Typed));
    state
}

#[test]
fn the_link_brings_the_work_back() {
    let mut state = own_work();
    change(&mut state, |settings| settings.personality = Some(Personality::Seh4));
    let reopened = opened(&state.work.fragment().unwrap());
    assert_eq!(reopened.work.ir.as_str(), "define void @mine() {\n}");
    assert_eq!(reopened.settings(), state.settings());
    assert_eq!(reopened.work.name(), "mine");
}

#[test]
fn a_damaged_link_opens_nothing_and_replaces_nothing() {
    let state = opened("v1.eP");
    assert!(state.work.ir.is_empty() && matches!(state.message, Some(Message::Failed(_))));

    let mut state = own_work();
    state.apply(Action::open_link("v1.eP", Origin::Address, |_| false));
    assert_eq!(state.work.name(), "mine");
}

#[test]
fn own_work_can_be_had_back_after_several_examples() {
    let mut state = own_work();
    for example in &EXAMPLES[1..3] {
        state.apply(Action::Open(example.into(), Origin::Opened));
        assert!(state.offered.is_some());
    }
    state.apply(Action::GoBack);
    assert_eq!((state.work.name(), state.offered.is_some()), ("mine", false));
}

#[test]
fn other_ir_drops_an_examples_source_but_keeps_the_users() {
    let mut state = own_work();
    assert_eq!(*state.settings(), Settings::default());
    change(&mut state, |settings| settings.source = "void mine();".into());
    state.apply(Action::OpenIr(Text::new("; again"), Origin::Typed));
    assert_eq!(state.settings().source, "void mine();");
}

#[test]
fn chosen_lines_last_only_while_the_rows_do() {
    let survives = |action: Action| {
        let mut state = own_work();
        change(&mut state, |settings| settings.lines = Some(Lines { from: 1, to: 2 }));
        state.apply(action);
        state.settings().lines.is_some()
    };
    assert!(survives(Action::EditNote("Look".into())));
    assert!(!survives(Action::Change(Box::new(|settings| settings.exact = true))));
    assert!(!survives(Action::Change(Box::new(|settings| settings.tab = Some("states".into())))));
    assert!(!survives(Action::Edit(Text::new(";"))));
}

#[test]
fn an_edit_does_not_read_the_text() {
    let text = Text::lazy(1, || panic!("read"));
    assert!(!text.is(EXAMPLES[0].files.ir));
    own_work().apply(Action::Edit(text));
}

#[test]
fn typing_on_changes_nothing_that_components_watch() {
    let mut state = own_work();
    state.apply(Action::Edit(Text::new(";")));
    let before = state.clone();
    state.apply(Action::Edit(Text::new(";;")));
    assert!(state != before && state.is_same_but_for_typing(&before));
    state.apply(Action::Edit(Text::new("")));
    assert!(!state.is_same_but_for_typing(&before));
}

#[test]
fn link_choices_line_up_with_the_engines() {
    use trylevel_protocol as engine;
    let keywords = |settings| {
        let options = options(&settings);
        [options.personality.keyword(), options.placement.keyword(), options.syntax.keyword()]
    };
    assert_eq!(keywords(Settings::default()), ["as-written", "llvm", "intel"]);
    let (personality, placement) = (Some(Personality::Seh3), trylevel_link::Placement::Fewest);
    let settings = Settings {
        personality,
        placement,
        syntax: trylevel_link::Syntax::Att,
        ..Settings::default()
    };
    assert_eq!(keywords(settings), ["seh3", "fewest", "att"]);
    assert_eq!(
        (PERSONALITIES.len(), PLACEMENTS.len()),
        (engine::Personality::ALL.len(), engine::Placement::ALL.len())
    );
}
