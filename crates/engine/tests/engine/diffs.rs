use expect_test::expect;
use trylevel_testkit::generate;

use super::*;

const KINDS: [DiffKind; 4] =
    [DiffKind::Personality, DiffKind::Registration, DiffKind::States, DiffKind::Assembly];

fn changes(diff: &Diff) -> String {
    let signed = |row: &Row| match row {
        Row::Added(line) => Some(format!("+{}\n", line.text())),
        Row::Removed(line) => Some(format!("-{}\n", line.text())),
        Row::Changed { left, right } => Some(format!("-{}\n+{}\n", left.text(), right.text())),
        Row::Fold { label, .. } => Some(format!("({label})\n")),
        Row::Same { .. } => None,
    };
    diff.rows.iter().filter_map(signed).collect()
}

fn find<'a>(diff: &'a Diff, text: &str) -> &'a Line {
    lines(diff, Side::Right)
        .find(|line| line.text().contains(text))
        .unwrap_or_else(|| panic!("no line has {text}"))
}

#[test]
fn the_compact_view_folds_addresses_into_their_accesses() {
    let diff = Page::with_sample("clean.ll").window(DiffQuestion::whole(DiffKind::Registration));
    expect![[r#"
        (2 lines of types)
        +  record = alloca %CXXExceptionRegistration
        +  call void @llvm.x86.seh.ehregnode(ptr record)
        +  %eh.esp = call ptr @llvm.stacksave.p0()
        +  store ptr %eh.esp, ptr record.SavedESP
        +  store i32 -1, ptr record.state
        +  store ptr @__ehhandler$work, ptr record.Handler
        +  %eh.older = load ptr, ptr fs:[0]
        +  store ptr %eh.older, ptr record.Next
        +  store ptr record.Next, ptr fs:[0]
        (28 unchanged lines)
        +  %eh.older.1 = load ptr, ptr record.Next
        +  store ptr %eh.older.1, ptr fs:[0]
        (5 unchanged lines)
        (6 lines of the handler's thunk)
        (3 lines of declarations)
    "#]]
    .assert_eq(&changes(&diff));
}

#[test]
fn what_preparation_changes_or_deletes_says_why() {
    let mut page = Page::with(include_str!("../../../eh/tests/filetests/inlined_destructor.ll"));
    let diff = page.unfolded(DiffKind::Registration);
    assert!(diff.summary.starts_with("The function is first tidied"), "{}", diff.summary);
    let why = |line: &Line| line.reason.clone().unwrap_or_default();
    assert!(why(find(&diff, "call void @step")).contains("becomes a plain call"));
    let deleted =
        lines(&diff, Side::Left).find(|line| line.text().contains("cleanuppad within %pad"));
    assert!(why(deleted.unwrap()).contains("so it is deleted"));
}

#[test]
fn typed_pointers_fold_alike() {
    let diff = Page::with_sample("typed-pointers.ll").unfolded(DiffKind::Registration);
    find(&diff, "store i32 -1, i32* record.state");
    find(&diff, "record.Next, %EHRegistrationNode* fs:[0]");
}

#[test]
fn the_compact_view_hides_attributes_and_keeps_the_rest() {
    let diff = Page::with_sample("debug-info.ll").unfolded(DiffKind::States);
    let text: Vec<_> = lines(&diff, Side::Right).map(Line::text).collect();
    for noise in
        ["noundef", "align", "!dbg", "#dbg", "preds", "dereferenceable", "( ", " )", " ,", "?"]
    {
        assert!(!text.iter().any(|line| line.contains(noise)), "{noise} in {text:#?}");
    }
    find(&diff, "invoke void @step(i32 %n) to %invoke.cont2 unwind %ehcleanup");
    find(&diff, "call void @Guard::~Guard(ptr %inner) [funclet %0]");
}

/// Whatever the options, each side of the exact view is the text that copying gives, rows that are
/// called the same are, and every line that a stage wrote says why.
#[test]
fn exact_diffs_show_the_exported_text_and_explain_each_change() {
    let samples = ["clean.ll", "debug-info.ll", "typed-pointers.ll", "rustc.ll", "crlf-bom.ll"]
        .map(pasted::text);
    let random = (0..3).flat_map(|seed| {
        [generate::Personality::Cxx, generate::Personality::Seh3]
            .map(|written| generate::funclet_module(seed, written))
    });
    for text in samples.into_iter().chain(random) {
        let mut page = Page::with(&text);
        for (&personality, &placement) in Personality::ALL.iter().zip(Placement::ALL.iter().cycle())
        {
            page.options =
                Options { personality, placement, detail: Detail::Exact, ..Options::default() };
            KINDS.into_iter().for_each(|kind| check_exact(&mut page, kind));
        }
    }
}

fn check_exact(page: &mut Page, kind: DiffKind) {
    let diff = page.unfolded(kind);
    for side in [Side::Left, Side::Right] {
        let shown: Vec<_> =
            lines(&diff, side).map(|line| line.text().trim_end().to_owned()).collect();
        let copied = page.export(ExportQuestion::Function(kind, side)).text;
        // The file also has what LLVM's tools need, and keeps the module's order.
        let mut copied: Vec<_> = copied.lines().map(str::trim_end).collect();
        for line in shown.iter().filter(|line| !line.is_empty()) {
            let place = copied.iter().position(|it| it == line);
            copied.remove(place.unwrap_or_else(|| panic!("{kind:?} {:?}: {line}", page.options)));
        }
    }
    for row in &diff.rows {
        match row {
            Row::Same { left, right } => assert_eq!(left.text(), right.text()),
            Row::Added(line) | Row::Changed { right: line, .. }
                if !matches!(line.text().trim(), "" | "}") =>
            {
                assert!(line.reason.is_some(), "{kind:?}: no reason for {}", line.text());
            }
            _ => {}
        }
    }
}

#[test]
fn every_call_says_its_state_and_why_it_has_no_store() {
    let diff = Page::with_sample("clean.ll").unfolded(DiffKind::States);
    let calls =
        lines(&diff, Side::Right).filter(|line| line.is_call && !line.text().contains("lifetime"));
    let calls: String = calls
        .map(|line| {
            format!(
                "{:?}: {}\n",
                line.badge.map(|badge| badge.state.0),
                line.reason.as_ref().unwrap()
            )
        })
        .collect();
    expect![[r#"
        Some(-1): This call runs in state -1 (nothing to catch or clean up). It needs no state store, because the record has held that state since the function began.
        Some(1): This call runs in state 1 (inside the `try` at `%catch.dispatch`). That state is stored just before it.
        Some(2): This call runs in state 2 (`inner` is alive; cleanup at `%ehcleanup`). That state is stored just before it.
        Some(2): This call runs in state 2, but any state would do. It needs no state store, because it cannot throw (`nounwind`).
        Some(2): This call runs in state 2 (`inner` is alive; cleanup at `%ehcleanup`). It needs no state store, because the record already holds that state, however the code got here.
        Some(2): This call runs in state 2, but any state would do. It needs no state store, because it cannot throw (`nounwind`).
        Some(0): This call runs in state 0 (`outer` is alive; cleanup at `%ehcleanup6`). That state is stored just before it.
        Some(1): This call runs in state 1 (inside the `try` at `%catch.dispatch`). It needs no state store, because it is in a cleanup, and the runtime updates the state itself as it unwinds.
        Some(3): This call runs in state 3, but any state would do. It needs no state store, because it cannot throw (`nounwind`).
        None: The state during this call depends on how the code got here. It needs no state store, because it cannot throw (`nounwind`).
        Some(-1): This call runs in state -1 (nothing to catch or clean up). It needs no state store, because it is in a cleanup, and the runtime updates the state itself as it unwinds.
    "#]].assert_eq(&calls);
}

#[test]
fn a_store_lights_its_call_its_instruction_and_its_source_line() {
    let mut page = Page::with_sample("embedded-source.ll");
    let (states, assembly) = (page.unfolded(DiffKind::States), page.unfolded(DiffKind::Assembly));
    let lit = |focus: &Focus, diff| -> Vec<_> {
        lines(diff, Side::Right)
            .filter(|line| focus.lights(&line.anchor))
            .map(|line| line.text().trim().to_owned())
            .collect()
    };
    let store = Focus::Item(find(&states, "store i32 2, ptr record.state").anchor.clone());
    expect![[r#"
        [
            "store i32 2, ptr record.state",
            "invoke void @step(i32 %n) to %invoke.cont2 unwind %ehcleanup",
            "mov [ebp-4], 2  # state = 2",
            "push [ebp+8]  # n",
            "call step",
            "add esp, 4",
        ]
    "#]]
    .assert_debug_eq(&[lit(&store, &states), lit(&store, &assembly)].concat());

    let Answer::EmbeddedSource(source) = page.ask(Question::EmbeddedSource) else {
        panic!("no source")
    };
    let line = store.source_line().unwrap();
    assert_eq!(source.text.lines().nth(line as usize - 1).unwrap().trim(), "step(n);");
    assert!(lit(&Focus::SourceLine(line), &assembly).contains(&"call step".to_owned()));
    let input = pasted::text("embedded-source.ll");
    assert!(
        input
            .lines()
            .nth(store.input_line().unwrap() as usize - 1)
            .unwrap()
            .contains("invoke void @\"?step")
    );
}

#[test]
fn placements_differ_only_where_their_stores_do() {
    let mut page = Page::with_sample("clean.ll");
    page.options.compare_placement = Some(Placement::EveryCall);
    let diff = page.unfolded(DiffKind::States);
    expect![[r#"
        -  store i32 -1, ptr record.state
        -  store i32 2, ptr record.state
        StoreCounts([(EveryCall, 6), (Llvm, 4), (Fewest, 4), (Scopes, 4)])"#]]
    .assert_eq(&format!("{}{:?}", changes(&diff), page.ask(Question::StoreCounts)));

    // The two sides number their new instructions alike, which must not make them relatives.
    for store in lines(&diff, Side::Right).filter(|line| line.anchor.serves.is_some()) {
        let focus = Focus::Item(store.anchor.clone());
        let mut lit = lines(&diff, Side::Left).filter(|line| focus.lights(&line.anchor));
        assert!(lit.all(|line| line.anchor.input_line == store.anchor.input_line));
    }
}

#[test]
fn the_switch_notes_each_loss_on_its_line() {
    let mut page = Page::with_sample("clean.ll");
    page.options.personality = Personality::Seh3;
    let diff = page.window(DiffQuestion::whole(DiffKind::Personality));
    assert!(find(&diff, "define i32 @work").notes[0].text.contains("hardware faults"));
    find(&diff, "@__CxxExceptionFilter(");
}

#[test]
fn assembly_compares_with_another_personality() {
    let mut page = Page::with_sample("clean.ll");
    page.options.compare_personality = Some(Personality::Seh4);
    let diff = page.unfolded(DiffKind::Assembly);
    let has = |side, text| lines(&diff, side).any(|line| line.text().contains(text));
    assert!(has(Side::Left, "security_cookie") && !has(Side::Right, "security_cookie"));
    assert!(
        diff.rows.iter().any(
            |row| matches!(row, Row::Same { right, .. } if right.text().contains("call step"))
        )
    );
}

#[test]
fn a_function_that_is_left_alone_says_why() {
    let diff = Page::with_sample("vanished-try.ll").unfolded(DiffKind::Registration);
    assert!(diff.summary.contains("-fasync-exceptions"), "{}", diff.summary);
    assert!(!diff.rows.iter().any(Row::is_change));
}

#[test]
fn a_window_is_a_slice_of_the_whole() {
    let mut page = Page::with(&long_function(500));
    let whole = page.window(DiffQuestion::whole(DiffKind::States));
    let part = page.window(DiffQuestion {
        window: Window::From(700),
        row_limit: 50,
        ..DiffQuestion::whole(DiffKind::States)
    });
    assert_eq!((part.first_row, part.row_count), (700, whole.row_count));
    assert_eq!(
        (&part.rows[..], &part.numbers[..]),
        (&whole.rows[700..750], &whole.numbers[700..750])
    );
}

#[test]
fn a_window_opens_the_fold_that_hides_its_target() {
    let mut page = Page::with(&long_function(500));
    let around = |window| DiffQuestion {
        window,
        row_limit: 20,
        ..DiffQuestion::whole(DiffKind::Registration)
    };
    let diff = page.window(around(Window::Around(Focus::InputLine(605))));
    let target = (diff.target_row.unwrap() - diff.first_row) as usize;
    assert!(diff.opened.is_some());
    assert!(diff.rows[target].line(Side::Right).unwrap().text().contains("@g(i32 300)"));
    assert_eq!(page.window(around(Window::AroundNumber(diff.numbers[target]))), diff);

    let question = around(Window::Around(Focus::InputLine(605)));
    let held = page.window(DiffQuestion { held_at: Some(diff.first_row + 3), ..question });
    assert_eq!((held.opened, &held.rows[..17]), (diff.opened, &diff.rows[3..]));
}

#[test]
fn names_stay_text() {
    let text = long_function(1).replace("@g", "@\"\\1B[2J\\0A```\"").replace("@f", "@\"../<b>\"");
    let mut page = Page::with(&text);
    for kind in KINDS {
        let diff = page.unfolded(kind);
        let mut said = lines(&diff, Side::Right)
            .flat_map(|line| [line.text(), line.reason.clone().unwrap_or_default()]);
        assert!(said.all(|text| !text.contains(char::is_control)), "{kind:?}");
    }
    let file = page.export(ExportQuestion::Function(DiffKind::States, Side::Right));
    assert_eq!(file.name, "b.states.ll");
}

#[test]
fn running_straight_through_gives_what_the_stages_give() {
    use trylevel_session::{Session, Stage, transform_in_place};
    use trylevel_views::{export, overview};

    let text = pasted::text("clean.ll");
    let options = Options {
        personality: Personality::Seh4,
        placement: Placement::Fewest,
        ..Options::default()
    };
    let staged = Session::new(&text);
    for stage in [Stage::Personality, Stage::Registration, Stage::States] {
        let direct = transform_in_place(Session::new(&text).reading, &options, stage);
        assert_eq!(
            trylevel_ir::print::module(&direct.input.module),
            export::ir(&staged, &options, stage)
        );
        assert_eq!(
            direct.problems(direct.diagnostics.iter()),
            overview::messages(&staged, &options).1
        );
    }
}
