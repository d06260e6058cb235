use trylevel_testkit::form2015;

use super::*;

const CHAINED: &str = r#"
declare i32 @__CxxFrameHandler3(...)
declare void @step(i32)
define void @f() personality i32 (...)* @__CxxFrameHandler3 {
entry:
  invoke void @step(i32 1) to label %done unwind label %pad
pad:
  %p = catchpad [i8* null, i8* null] to label %body unwind label %end
body:
  catchret %p to label %done
end:
  catchendpad unwind to caller
done:
  ret void
}
"#;

fn disabled(page: &mut Page) -> Vec<Control> {
    page.overview().disabled.iter().map(|disabled| disabled.control).collect()
}

#[test]
fn the_page_is_told_that_the_old_rules_apply() {
    let mut page = Page::with(&form2015::ir("cxx"));
    assert!(
        page.overview().notices.iter().any(|notice| notice.message.contains("2015 rules apply"))
    );
    assert_eq!(disabled(&mut page), [Control::Personality, Control::Placement]);
    assert_eq!(
        disabled(&mut Page::with(CHAINED)),
        [Control::Personality, Control::Placement, Control::Assembly, Control::Run]
    );
}

#[test]
fn options_without_meaning_change_nothing() {
    let mut page = Page::with(&form2015::ir("cxx"));
    let plain = page.unfolded(DiffKind::States);
    page.options.personality = Personality::Seh4;
    page.options.compare_placement = Some(Placement::Fewest);
    assert_eq!(page.unfolded(DiffKind::States), plain);
}

#[test]
fn a_handlers_stores_are_shown_with_its_parent() {
    let diff = Page::with(&form2015::ir("cxx")).unfolded(DiffKind::States);
    let added = diff
        .rows
        .iter()
        .filter_map(|row| if let Row::Added(line) = row { line.badge } else { None });
    assert_eq!(added.map(|badge| badge.state.0).collect::<Vec<_>>(), [0, 1, -1, 2]);
}

#[test]
fn every_function_has_every_view() {
    for text in form2015::NAMES.map(form2015::ir).into_iter().chain([CHAINED.to_owned()]) {
        let mut page = Page::with(&text);
        for function in page.overview().functions {
            page.options.function = Some(function.name.clone());
            for kind in [DiffKind::Registration, DiffKind::States] {
                let diff = page.unfolded(kind);
                let mut added = diff
                    .rows
                    .iter()
                    .filter_map(|row| if let Row::Added(line) = row { Some(line) } else { None });
                assert!(
                    added.all(|line| line.reason.is_some() || line.text() == "}"),
                    "{}",
                    function.name
                );
            }
            assert!(matches!(page.ask(Question::Graph(GraphPart::Index(0))), Answer::Graph(_)));
            if matches!(function.status, FunctionStatus::Transformed(_)) {
                assert!(
                    matches!(page.ask(Question::Tables { around: None }), Answer::Tables(_)),
                    "{}",
                    function.name
                );
            }
        }
    }
}

#[test]
fn the_tables_name_the_outlined_handlers() {
    let spelled = form2015::NAMES.map(|name| {
        super::tables::spell_all(&super::tables::tables(&mut Page::with(&form2015::ir(name))))
    });
    expect_test::expect![[r#"
        +0 ebp-16 SavedESP: ESP to resume with
        +4 ebp-12 Next: the next older record
        +8 ebp-8 Handler: __ehhandler$f
        +12 ebp-4 State: -1 outside every scope
        -1 nothing to catch or clean up. An exception passes this function by, and goes on to the next record in the chain.
          0 inside the `try` at `%outer`. An exception is offered to `catch (...)`. If it is not caught, state -1 comes next.
            1 the cleanup at `%inner` is still to run. An exception makes the runtime call `f.dtor`. State 0 comes next.
          2 inside a catch block of the `try` at `%outer`. The catch blocks of this `try` cannot catch a second exception, so state -1 comes next.
        Unwind map: State | Next state | Cleanup
        0 | -1 | none
        1 | 0 | f.dtor
        2 | -1 | none
        Try map: Row | TryLow | TryHigh | CatchHigh | Catch blocks
        0 | 0 | 1 | 2 | 1
        Handler map: Try row | Type | Flags | Variable | Code
        0 | catch (...) | 64 (C++ only) | none | f.catch
        +0 ebp-24 SavedESP: ESP to resume with
        +4 ebp-20 ExceptionPointers: set by the runtime
        +8 ebp-16 Next: the next older record
        +12 ebp-12 Handler: _except_handler3
        +16 ebp-8 ScopeTable: the table's address
        +20 ebp-4 State: -1 outside every scope
        -1 nothing to catch or clean up. An exception passes this function by, and goes on to the next record in the chain.
          0 inside the `__try` at `%inner`. An exception is offered to the filter `filt`. If that accepts it, the `__except` at `%exc` runs. Either way, state -1 comes next.
            1 the cleanup at `%inner` is still to run. An exception makes the runtime call `fin`. State 0 comes next.
          2 inside the `__try` at `%outer`. An exception is offered to the filter `filt`. If that accepts it, the `__except` at `%exc` runs. Either way, state -1 comes next.
        Scope table: State | Next state | Filter | Code
        0 | -1 | filt | %exc
        1 | 0 | none: a __finally | fin
        2 | -1 | filt | %exc
    "#]].assert_eq(&spelled.concat());
}
