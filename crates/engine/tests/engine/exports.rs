//! What is taken away from a diff. The gallery's `llvm` tests give the same files to LLVM.

use super::*;

#[test]
fn a_copied_function_declares_the_others() {
    let others = "define void @g(i32 %n) {\n  ret void\n}\ndefine void @unused() {\n  ret void\n}";
    let mut page = Page::with(&long_function(1).replace("declare void @g(i32)", others));
    let text = page.export(ExportQuestion::Function(DiffKind::States, Side::Right)).text;
    assert!(text.contains("declare void @g(i32)\n") && !text.contains("unused"), "{text}");
}

#[test]
fn a_refusal_names_the_function_and_the_line() {
    let other = "define void @other() {\n  call void asm \"nop\", \"\"()\n  ret void\n}\n";
    let mut page = Page::with(&format!("{other}{}", long_function(1)));
    let answer =
        page.ask(Question::Export(ExportQuestion::Module(DiffKind::Assembly, Side::Right)));
    let Answer::Unavailable(why) = answer else { panic!("{answer:?}") };
    assert!(why.message.contains("line 2 of the IR, in `other`"), "{}", why.message);
}

#[test]
fn a_note_on_a_line_that_the_switch_removes_is_shown_on_the_left() {
    let mut page = Page::with(include_str!("nest.ll"));
    page.options.personality = Personality::Seh3;
    let diff = page.window(DiffQuestion::whole(DiffKind::Personality));
    let notes = |side| lines(&diff, side).map(|line| line.notes.len()).sum::<usize>();
    assert_eq!((notes(Side::Left), notes(Side::Right)), (5, 2));
    assert_eq!(page.overview().problems.len(), 7);
}
