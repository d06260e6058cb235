//! Chosen rows, open folds and the chosen function, through edits.

use super::*;

fn select(page: &mut Page, kind: DiffKind, selection: Selection) -> Diff {
    page.window(DiffQuestion { selection, ..DiffQuestion::whole(kind) })
}

fn text_of(diff: &Diff, number: u32) -> String {
    let row = &diff.rows[diff.numbers.iter().position(|&it| it == number).unwrap()];
    row.line(Side::Right).or(row.line(Side::Left)).expect("the row is not folded").text()
}

/// The selection that a link holds, once the row with `text` has been chosen.
fn choose(page: &mut Page, kind: DiffKind, text: &str) -> Selection {
    let all = page.unfolded(kind);
    let row = *all.numbers.iter().find(|&&row| text_of(&all, row).contains(text)).unwrap();
    let clicked = Selection { rows: Some([row, row]), ..Selection::default() };
    Selection { rows: None, ..select(page, kind, clicked).selection }
}

fn chosen_text(page: &mut Page, kind: DiffKind, selection: &Selection) -> Option<String> {
    let diff = select(page, kind, selection.clone());
    Some(text_of(&diff, diff.selection.rows?[1]))
}

#[test]
fn every_row_is_found_by_its_name() {
    let mut page = Page::with_sample("clean.ll");
    page.options.personality = Personality::Seh4;
    for kind in [DiffKind::Personality, DiffKind::States, DiffKind::Assembly] {
        let count = page.unfolded(kind).row_count;
        let mut find = |selection| {
            page.window(DiffQuestion { selection, row_limit: 0, ..DiffQuestion::whole(kind) })
                .selection
        };
        for row in 0..count.div_ceil(2) {
            let named =
                find(Selection { rows: Some([row, count - 1 - row]), ..Selection::default() });
            assert_eq!(find(Selection { rows: None, ..named.clone() }), named, "{kind:?}");
        }
    }
}

#[test]
fn a_chosen_line_is_followed_through_edits() {
    let text = long_function(40);
    let kind = DiffKind::Registration;
    let selection = choose(&mut Page::with(&text), kind, "@g(i32 20)");
    let after = |from, to| chosen_text(&mut Page::with(&text.replace(from, to)), kind, &selection);
    assert!(
        after("b3:\n", "b3:\n  call void @g(i32 20)\n").unwrap().contains("invoke void @g(i32 20)")
    );
    assert!(after("b20:\n", "b20:\n  call void @g(i32 99)\n").unwrap().contains("@g(i32 20)"));
    assert!(after("(i32 20)", "(i32 77)").unwrap().contains("@g(i32 77)"));
    let removed =
        "%b20 unwind label %pad1\nb20:\n  invoke void @g(i32 20) to label %b21 unwind label %pad0";
    assert_eq!(after(removed, "%b21 unwind label %pad1"), None);
}

/// Never regenerate these names: links hold them.
#[test]
fn a_released_name_finds_its_row_whatever_code_is_emitted() {
    let line = "invoke void @g ( i32 2 ) to label %b unwind label %pad|\
        invoke void @g ( i32 1 ) to label %b unwind label %pad|ret void|0";
    let mut page = Page::with(&long_function(3));
    let names = Some([format!("{line}|state-store|0"), format!("{line}|call|0")]);
    let selection = Selection { names, ..Selection::default() };
    assert_eq!(
        choose(&mut page, DiffKind::States, "@g(i32 2)").names.unwrap()[1],
        format!("{line}|call|0")
    );
    for (personality, syntax) in
        [(Personality::Cxx, Syntax::Intel), (Personality::Seh4, Syntax::Att)]
    {
        page.options = Options { personality, syntax, ..Options::default() };
        let diff = select(&mut page, DiffKind::Assembly, selection.clone());
        let [store, call] = diff.selection.rows.unwrap();
        assert!(text_of(&diff, store).contains("mov") && text_of(&diff, call).contains("call"));
        let calls_before = (0..call).filter(|row| diff.numbers.contains(row)).filter(|&row| {
            let row = &diff.rows[diff.numbers.binary_search(&row).unwrap()];
            row.line(Side::Right).is_some_and(|line| line.is_call)
        });
        assert_eq!(calls_before.count(), 2);
    }
}

#[test]
fn an_open_fold_stays_open_after_an_edit_above_it() {
    let (text, kind) = (long_function(40), DiffKind::Registration);
    let mut page = Page::with(&text);
    let folded = page.window(DiffQuestion::whole(kind));
    let is_long =
        |row: &&Row| matches!(row, Row::Fold { label, .. } if label.contains("unchanged"));
    let Some(&Row::Fold { id, .. }) = folded.rows.iter().find(is_long) else { panic!("no fold") };
    let open = page
        .window(DiffQuestion { unfolded: Unfolded::Only(vec![id]), ..DiffQuestion::whole(kind) });
    let mut edited = Page::with(&text.replace("b0:\n", "b0:\n  call void @g(i32 99)\n"));
    assert!(open.row_count > folded.row_count + 50);
    assert_eq!(select(&mut edited, kind, open.selection).row_count, open.row_count + 1);
}

#[test]
fn the_chosen_function_is_followed_when_its_parameters_change() {
    let module = |symbol: &str| {
        format!("{}define void @\"{symbol}\"() {{\n  ret void\n}}\n", long_function(1))
    };
    let mut page = Page::with(&module("?work@@YAXH@Z"));
    page.options.function = Some("?work@@YAXXZ".into());
    assert_eq!(page.overview().selected_function().unwrap().name, "?work@@YAXH@Z");
}

#[test]
fn a_typo_keeps_the_last_result_though_the_chosen_function_is_of_another_text() {
    let text = long_function(1);
    let mut page = Page::with(&text);
    page.options.function = Some("of_a_lesson".into());
    page.overview();
    let at = text.find("invoke").unwrap() as u32;
    let typo = Splice { range: TextRange { from: at, to: at }, text: "x".into() };
    let response =
        page.send(Input::Edit(vec![typo]), Question::Diff(DiffQuestion::whole(DiffKind::States)));
    assert!(response.stale && matches!(response.answers[0], Answer::Diff(_)));
}
