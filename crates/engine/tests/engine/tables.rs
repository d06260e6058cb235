use expect_test::expect;

use super::*;

pub fn tables(page: &mut Page) -> Tables {
    match page.ask(Question::Tables { around: None }) {
        Answer::Tables(tables) => tables,
        other => panic!("no tables: {other:?}"),
    }
}

fn spell(table: &Table) -> String {
    let cell = |cell: &Cell| match cell {
        Cell::State(state) => state.0.to_string(),
        Cell::Code(text) | Cell::Words(text) => text.clone(),
    };
    let rows = table
        .rows
        .iter()
        .map(|row| row.cells.iter().map(cell).collect::<Vec<_>>().join(" | ") + "\n");
    format!("{}: {}\n{}", table.title, table.columns.join(" | "), rows.collect::<String>())
}

pub fn spell_all(tables: &Tables) -> String {
    let fields = tables
        .record
        .as_ref()
        .unwrap()
        .fields
        .iter()
        .map(|f| format!("+{} ebp{} {}: {}\n", f.offset, f.offset_from_ebp, f.name, f.holds));
    let tree = tables.tree.iter().map(|n| {
        format!("{}{} {}. {}\n", "  ".repeat(n.depth as usize), n.state.0, n.title, n.unwinding)
    });
    fields.chain(tree).chain(tables.tables.iter().map(spell)).collect()
}

#[test]
fn cxx_tables() {
    expect![[r#"
        +0 ebp-16 SavedESP: ESP to resume with
        +4 ebp-12 Next: the next older record
        +8 ebp-8 Handler: __ehhandler$work
        +12 ebp-4 State: -1 outside every scope
        -1 nothing to catch or clean up. An exception passes this function by, and goes on to the next record in the chain.
          0 `outer` is alive; cleanup at `%ehcleanup6`. An exception makes the runtime destroy `outer`. State -1 comes next.
            1 inside the `try` at `%catch.dispatch`. An exception is offered to `catch (int)`. If it is not caught, state 0 comes next.
              2 `inner` is alive; cleanup at `%ehcleanup`. An exception makes the runtime destroy `inner`. State 1 comes next.
            3 inside the `catch (int)` of the `try` at `%catch.dispatch`. The catch blocks of this `try` cannot catch a second exception, so state 0 comes next.
        Unwind map: State | Next state | Cleanup
        0 | -1 | `%ehcleanup6` calls `Guard::~Guard(%outer)`
        1 | 0 | none
        2 | 1 | `%ehcleanup` calls `Guard::~Guard(%inner)`
        3 | 0 | none
        Try map: Row | TryLow | TryHigh | CatchHigh | Catch blocks
        0 | 1 | 2 | 3 | 1
        Handler map: Try row | Type | Flags | Variable | Code
        0 | catch (int) | 0 | %code | %catch
    "#]].assert_eq(&spell_all(&tables(&mut Page::with_sample("clean.ll"))));
}

#[test]
fn seh_tables() {
    let mut page = Page::with_sample("clean.ll");
    page.options.personality = Personality::Seh4;
    expect![[r#"
        +0 ebp-24 SavedESP: ESP to resume with
        +4 ebp-20 ExceptionPointers: set by the runtime
        +8 ebp-16 Next: the next older record
        +12 ebp-12 Handler: _except_handler4
        +16 ebp-8 ScopeTable: its address XOR cookie
        +20 ebp-4 State: -2 outside every scope
        -2 nothing to catch or clean up. An exception passes this function by, and goes on to the next record in the chain.
          0 `outer` is alive; cleanup at `%ehcleanup6`. An exception makes the runtime destroy `outer`. State -2 comes next.
            1 inside the `try` at `%catch.dispatch`. An exception is offered to the filter `__filter0$work`. If that accepts it, the `catch` at `%catch` runs. Either way, state 0 comes next.
              2 `inner` is alive; cleanup at `%ehcleanup`. An exception makes the runtime destroy `inner`. State 1 comes next.
        Scope table: State | Next state | Filter | Code
        0 | -2 | none: a __finally | `%ehcleanup6` calls `Guard::~Guard(%outer)`
        1 | 0 | __filter0$work | %catch
        2 | 1 | none: a __finally | `%ehcleanup` calls `Guard::~Guard(%inner)`
    "#]].assert_eq(&spell_all(&tables(&mut page)));
}

#[test]
fn a_function_that_came_with_its_record_has_the_same_states() {
    let [ours, theirs] =
        ["clean.ll", "already-lowered.ll"].map(|name| tables(&mut Page::with_sample(name)));
    assert_eq!(spell_all(&ours), spell_all(&theirs));
    let stores = |tables: &Tables| -> Vec<_> {
        tables
            .uses
            .iter()
            .filter_map(|line| line.badge)
            .filter(|badge| badge.role == BadgeRole::Store)
            .collect()
    };
    assert_eq!(stores(&ours), stores(&theirs));
}

#[test]
fn a_state_lights_its_pad_its_stores_its_calls_and_its_rows() {
    let tables = tables(&mut Page::with_sample("clean.ll"));
    let uses = tables
        .uses
        .iter()
        .filter(|line| Focus::State(State(1)).lights(&line.anchor))
        .map(Line::text);
    let rows =
        tables.tables.iter().filter(|table| table.rows.iter().any(|row| row.is_about(State(1))));
    expect![[r#"
        [
            "  store i32 1, ptr record.state",
            "  %call1 = invoke ptr @Guard::Guard(ptr %inner) to %invoke.cont unwind %catch.dispatch",
            "  call void @Guard::~Guard(ptr %inner) [funclet %0]",
            "  %1 = catchswitch within none [%catch] unwind %ehcleanup6",
            "Unwind map",
            "Try map",
            "Handler map",
        ]
    "#]].assert_debug_eq(&uses.chain(rows.map(|table| table.title.clone())).collect::<Vec<_>>());
}

#[test]
fn each_call_under_both_personalities() {
    let Answer::PersonalityComparison(both) =
        Page::with_sample("clean.ll").ask(Question::PersonalityComparison)
    else {
        panic!("no comparison")
    };
    assert_eq!(both.records.iter().map(|record| record.fields.len()).collect::<Vec<_>>(), [4, 6]);
    expect![[r#"
        Calls: Call | C++ state | C++ store | SEH state | SEH store
        Guard::Guard(%outer) | -1 | no: already set | -1 | no: already set
        Guard::Guard(%inner) | 1 | yes | 1 | yes
        step(%n) | 2 | yes | 2 | yes
        quiet() | 2 | no: cannot throw | -1 | yes
        step(%add) | 2 | no: already set | 2 | yes
        Guard::~Guard(%inner) | 2 | no: cannot throw | -1 | yes
        step(0) | 0 | yes | 0 | yes
        Guard::~Guard(%inner) | 1 | no: in a cleanup | 1 | no: in a cleanup
        quiet() | 3 | no: cannot throw | -1 | yes
        Guard::~Guard(%outer) | varies | no: cannot throw | -1 | yes
        Guard::~Guard(%outer) | -1 | no: in a cleanup | -1 | no: in a cleanup
    "#]]
    .assert_eq(&spell(&both.calls));
}

#[test]
fn a_large_function_says_what_is_left_out() {
    let tables = tables(&mut Page::with(&long_function(1000)));
    assert_eq!(tables.uses.len(), 300);
    assert!(tables.left_out.is_some());
}

#[test]
fn a_late_state_has_its_lines_and_a_long_comparison_says_that_it_is_cut() {
    let mut page = Page::with(&function_with_a_late_state(420));
    let Answer::Tables(tables) = page.ask(Question::Tables { around: Some(State(1)) }) else {
        panic!("no tables")
    };
    let roles = tables.uses.iter().filter_map(|line| Some(line.badge?.role));
    assert_eq!(roles.collect::<Vec<_>>(), [BadgeRole::Store, BadgeRole::Call, BadgeRole::Pad]);

    let Answer::PersonalityComparison(both) = page.ask(Question::PersonalityComparison) else {
        panic!("no comparison")
    };
    assert_eq!(both.calls.rows.len(), 300);
    assert!(both.left_out.unwrap().contains("first 300 of its 420 calls"));
}
