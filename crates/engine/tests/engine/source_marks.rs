//! The marks on the source, as far as they need no clang. The command's tests compile whole programs.

use trylevel_testkit::form2015;

use super::*;

fn marks(page: &mut Page, source: &str) -> SourceMarks {
    match page.ask(Question::SourceMarks(source.into())) {
        Answer::SourceMarks(marks) => marks,
        other => panic!("no marks: {other:?}"),
    }
}

#[test]
fn without_line_information_there_are_no_marks() {
    for ir in [pasted::text("clean.ll"), form2015::ir("cxx")] {
        assert_eq!(
            marks(&mut Page::with(&ir), &pasted::text("source.cpp")),
            SourceMarks::default()
        );
    }
}

#[test]
fn every_mark_lights_a_line_of_ir_and_an_instruction() {
    let mut page = Page::with_sample("embedded-source.ll");
    for &personality in Personality::ALL {
        page.options.personality = personality;
        let marks = marks(&mut page, &pasted::text("source.cpp")).marks;
        assert!(marks.len() > 10);
        for kind in [DiffKind::States, DiffKind::Assembly] {
            let diff = page.unfolded(kind);
            for mark in &marks {
                let focus = Focus::Item(mark.anchor.clone());
                assert!(
                    lines(&diff, Side::Right).any(|line| focus.lights(&line.anchor)),
                    "{kind:?}: {mark:?}"
                );
            }
        }
    }
}

#[test]
fn lines_that_the_source_lacks_are_counted_and_not_marked() {
    let source: String = pasted::text("source.cpp").split_inclusive('\n').take(9).collect();
    let SourceMarks { marks, left_out, .. } =
        marks(&mut Page::with_sample("embedded-source.ll"), &source);
    assert_eq!(marks.iter().map(|mark| mark.line).max(), Some(9));
    assert!(left_out.unwrap().contains("no line"));
}

#[test]
fn the_last_store_stays_through_the_unwinding_and_goes_with_the_unlink() {
    let mut page = Page::with_sample("embedded-source.ll");
    let marks = marks(&mut page, &pasted::text("source.cpp")).marks;
    let mut run_to = |position| match page
        .ask(Question::Run(RunQuestion { position, ..RunQuestion::default() }))
    {
        Answer::Run(run) => run,
        other => panic!("no run: {other:?}"),
    };
    let events = run_to(Position::Opening).timeline.events;
    let mut seen = Vec::new();
    for event in 0..=events {
        let now = run_to(Position::Event(event)).now;
        let is_ghost = |mark: &&SourceMark| {
            matches!(mark.shape, MarkShape::Ghost { .. })
                && now.last_store.is_some_and(|it| mark.anchor.insts.contains(&it))
        };
        let stored = marks.iter().find(is_ghost).and_then(|mark| Some(mark.anchor.state?.0));
        assert!(now.phase == Phase::Running || stored == Some(2), "event {event}: {stored:?}");
        seen.push(stored);
    }
    seen.dedup();
    assert_eq!(seen, [None, Some(-1), Some(1), Some(2), None]);
}
