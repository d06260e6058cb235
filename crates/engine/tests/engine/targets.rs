//! Other targets' IR: on its own, and beside Win32's.

use expect_test::expect;

use super::*;

fn ask(page: &mut Page, shown: Target, others: &[(Target, &str)]) -> Targets {
    let others = others.iter().map(|&(target, name)| (target, pasted::text(name))).collect();
    match page.ask(Question::Targets(TargetsQuestion { shown, has_wasm_exceptions: false, others }))
    {
        Answer::Targets(targets) => targets,
        other => panic!("no targets: {other:?}"),
    }
}

fn contrast(targets: Targets) -> Contrast {
    targets.shown.expect("there is a text for it").expect("it has the function")
}

const OTHERS: [(Target, &str); 2] =
    [(Target::Win64, "windows-x64.ll"), (Target::Linux, "linux.ll")];

/// A line for each call: what Win32 stores for it, and its row.
fn outline(contrast: &Contrast) -> String {
    let mut text = String::new();
    for group in &contrast.groups {
        text += &format!("{} {:?} {}\n", group.title, group.state.map(|it| it.0), group.meaning);
        for call in &group.calls {
            let stores: Vec<_> = call.stores.iter().map(|(state, _)| state.0).collect();
            text += &format!("  {} {stores:?}\n", call.name);
        }
    }
    text
}

fn account(contrast: &Contrast, name: &str) -> String {
    let mut calls = contrast.groups.iter().flat_map(|group| &group.calls);
    let call = calls.find(|call| call.name == name).expect("the call is listed");
    let steps = call.account.iter().map(|(heading, text)| format!("{heading}: {text}\n"));
    steps.chain([format!("{:?}\n", call.rows_read)]).collect()
}

#[test]
fn each_win32_store_is_joined_to_a_row_of_x64() {
    let x64 = contrast(ask(&mut Page::with_sample("clean.ll"), Target::Win64, &OTHERS));
    expect![[r#"
        Row 0 Some(-1) nothing to catch or clean up
          the start of the function [-1]
          `Guard::Guard(%outer)` []
        Row 1 Some(1) inside the `try` at `%catch.dispatch`
          `Guard::Guard(%inner)` [1]
        Row 2 Some(2) `inner` is alive; cleanup at `%ehcleanup`
          `step(%n)` [2]
          `step(%add)` []
        Row 3 Some(0) `outer` is alive; cleanup at `%ehcleanup6`
          `step(0)` [0]
        Return address: An exception comes out of `step(%add)`. The runtime reads that call's return address from the stack, which tells it where in `work` the call was made.
        Row: That address lies in row 2 of the IP-to-state map.
        State: The row gives state 2 (`inner` is alive; cleanup at `%ehcleanup`). From here on, the runtime works as it does on Win32.
        Cleanups: On the way to the `catch (int)` of the `try` at `%catch.dispatch`: destroy `inner`. If a caller catches it: also destroy `outer`.
        Handler: It is offered to the `catch (int)` of the `try` at `%catch.dispatch`. If it is not taken, it goes on to the caller.
        [(0, 2), (1, 2), (1, 1), (1, 0), (2, 0)]
    "#]].assert_eq(&(outline(&x64) + &account(&x64, "`step(%add)`")));
}

#[test]
fn each_linux_call_is_joined_to_its_landing_pad() {
    let linux = contrast(ask(&mut Page::with_sample("clean.ll"), Target::Linux, &OTHERS));
    expect![[r#"
         None There is no record to set up.
          the start of the function [-1]
        Row 1 None No landing pad: the exception goes on to the caller.
          `Guard::Guard(%outer)` []
        Row 2 None Landing pad `%lpad`, for `catch (int)` and cleanups.
          `Guard::Guard(%inner)` [1]
        Row 3 None Landing pad `%lpad1`, for `catch (int)` and cleanups.
          `step(%n)` [2]
          `step(%add)` []
        Row 4 None Landing pad `%lpad4`, for cleanups.
          `step(0)` [0]
        Row 5 None No landing pad: the exception goes on to the caller.
          the end of the cleanups []
        Return address: An exception comes out of `step(%add)`. The runtime reads that call's return address from the stack, which tells it where in `work` the call was made.
        Row: That address lies in row 3 of the call-site table, which names the landing pad `%lpad1`.
        Action: The chain that starts at action 2 lists `catch (int)` and cleanups. The runtime jumps to the pad with the number of the type that matched, and the pad's own code does the rest.
        Cleanups: On the way to `catch (int)`: call `Guard::~Guard(%inner)`. If a caller catches it: also call `Guard::~Guard(%outer)`.
        Handler: It is offered to `catch (int)`. If it is not taken, it goes on to the caller.
        [(0, 2), (1, 1), (2, 0), (1, 0)]
    "#]].assert_eq(&(outline(&linux) + &account(&linux, "`step(%add)`")));
}

#[test]
fn the_costs_do_not_follow_the_mode_on_view() {
    let mut page = Page::with_sample("linux.ll");
    let first = ask(&mut page, Target::Emscripten, &[]).costs;
    let counts = first.iter().map(|cost| (cost.target, cost.overhead.wrapped_calls));
    assert_eq!(Vec::from_iter(counts), [(Target::Linux, 0), (Target::Emscripten, 4)]);
    for &mode in EmscriptenMode::ALL {
        page.options.emscripten = Some(mode);
        assert_eq!(ask(&mut page, Target::Emscripten, &[]).costs, first);
    }
}

#[test]
fn a_function_is_matched_only_when_there_is_no_doubt() {
    let define = |names: &[&str]| -> String {
        names.iter().map(|name| format!("define void @\"{name}\"() {{\n  ret void\n}}\n")).collect()
    };
    let shown = |own: &str, theirs: &[&str]| {
        let theirs = format!("target triple = \"x86_64-pc-linux-gnu\"\n{}", define(theirs));
        let others = vec![(Target::Linux, theirs)];
        let asked = TargetsQuestion { shown: Target::Linux, has_wasm_exceptions: false, others };
        match Page::with(&define(&[own])).ask(Question::Targets(asked)) {
            Answer::Targets(targets) => targets.shown.unwrap().map(drop),
            other => panic!("no targets: {other:?}"),
        }
    };
    assert_eq!(shown("?f@@YAXH@Z", &["_Z1fd", "_Z1fi"]), Ok(()));
    assert_eq!(
        shown("??1Guard@@QAE@XZ", &["_ZN5GuardD0Ev", "_ZN5GuardD1Ev", "_ZN5GuardD2Ev"]),
        Ok(())
    );
    assert!(shown("?f@@YAXH@Z", &["_Z1gi"]).unwrap_err().contains("No function on this target"));
    assert!(shown("?f@@YAXH@Z", &["_Z1fd", "_Z1fl"]).unwrap_err().contains("cannot tell which"));
}

#[test]
fn x64_has_tables_and_a_graph_but_no_record() {
    let mut page = Page::with_sample("windows-x64.ll");
    let Answer::Tables(tables) = page.ask(Question::Tables { around: None }) else { panic!() };
    let titles = tables.tables.iter().map(|table| table.title.as_str());
    assert_eq!(Vec::from_iter(titles), ["IP-to-state map", "Unwind map", "Try map", "Handler map"]);
    assert_eq!(tables.record, None);
    let Answer::Graph(graph) = page.ask(Question::Graph(GraphPart::Index(0))) else { panic!() };
    let badges = graph.blocks.iter().flat_map(|block| &block.lines).filter_map(|line| line.badge);
    let roles: Vec<_> = badges.map(|badge| badge.role).collect();
    assert!(roles.contains(&BadgeRole::Call) && !roles.contains(&BadgeRole::Store));
}

#[test]
fn a_diff_of_another_text_points_at_no_line_of_the_editor() {
    let question = Question::Diff(DiffQuestion::whole(DiffKind::Emscripten));
    let about = Question::About(Box::new((
        OtherFunction { ir: pasted::text("linux.ll"), name: "_Z4worki".into() },
        question,
    )));
    let Answer::About(answer) = Page::with_sample("clean.ll").ask(about) else { panic!() };
    let Answer::Diff(diff) = *answer else { panic!() };
    assert!(lines(&diff, Side::Right).any(|line| line.text().contains("__THREW__")));
    assert!(lines(&diff, Side::Right).all(|line| line.anchor.input_line.is_none()));
}
