use trylevel_link::Personality;

use super::*;
use trylevel_gallery::examples;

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
    for example in &examples()[1..3] {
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
fn chosen_lines_last_as_long_as_their_diff_is_on_view() {
    let survives = |action: Action| {
        let mut state = own_work();
        state.apply(Action::Choose { row: 1, extend: false });
        let names = Some(["a".into(), "a".into()]);
        let selection = Selection { rows: Some([1, 1]), names, open_folds: Vec::new() };
        let asked = state.diff_question(trylevel_protocol::DiffKind::Registration);
        state.apply(Action::Found { asked, selection, peeked: None });
        state.apply(action);
        state.settings().line_names.is_some()
    };
    assert!(survives(Action::EditNote("Look".into())));
    assert!(survives(Action::Edit(Text::new(";"))));
    assert!(survives(Action::Pin(Some(Focus::InputLine(3)))));
    assert!(survives(Action::Change(Box::new(|settings| settings.exact = true))));
    assert!(!survives(Action::Change(Box::new(|settings| settings.tab = Some("states".into())))));
    assert!(!survives(Action::Change(Box::new(|settings| settings.function = Some("g".into())))));
    assert!(!survives(Action::Choose { row: 2, extend: true }));
}

#[test]
fn the_chosen_state_outlasts_edits_a_run_and_a_reload() {
    let (mut state, chosen) = (own_work(), Some(Focus::State(trylevel_protocol::State(1))));
    state.apply(Action::Pin(chosen.clone()));
    state.apply(Action::Pin(Some(Focus::InputLine(1))));
    state.apply(Action::Edit(Text::new(";")));
    state.apply(Action::Follow(Some(Focus::Item(Anchor::default()))));
    change(&mut state, |settings| settings.tab = Some("graph".into()));
    assert_eq!(state.pinned, chosen);
    assert_eq!(opened(&state.work.fragment().unwrap()).pinned, chosen);
}

#[test]
fn an_edit_does_not_read_the_text() {
    let text = Text::lazy(1, || panic!("read"));
    assert!(!text.is(examples()[0].files.ir));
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
