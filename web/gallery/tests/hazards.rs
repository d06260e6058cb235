//! Each way in which LLVM loses a hardware fault has an example.

use trylevel_gallery::examples;
use trylevel_protocol::{Options, Placement};
use trylevel_session::Session;
use trylevel_views::check::check;

const HAZARDS: [(&str, &str); 4] = [
    (
        "510-fault-after-try",
        "the `__try` on line 5, whose scope has ended: state 0 is left over on the path line 6 → line 10",
    ),
    (
        "520-fault-before-call",
        "state 0 (inside the `__try` on line 5) is stored only before the next call",
    ),
    (
        "530-fault-in-cxx-try",
        "is not caught by the `try` that it is in: it runs in state -1 (nothing to catch or clean up), not state 0 (inside the `try`",
    ),
    (
        "540-fault-after-scope",
        "scopes that are still open: it runs in state -1 (nothing to catch or clean up), not state 0 (`",
    ),
];

#[test]
fn the_checker_notes_each_hazard_on_its_line_without_failing() {
    for (folder, words) in HAZARDS {
        let example = examples().iter().find(|example| example.files.folder == folder).unwrap();
        let session =
            Session::compiled_from(example.files.ir.into(), Some(&example.about.settings.source));
        for placement in [Placement::EveryCall, Placement::Llvm, Placement::Fewest] {
            let checked =
                check(&session, &Options { placement, ..Options::default() }, false).unwrap();
            assert!(checked.functions.iter().all(|function| function.passed));
            let [note] = &checked.problems[..] else { panic!("{folder}: {:?}", checked.problems) };
            assert!(note.message.contains(words), "{folder}: {}", note.message);
            assert!(session.reading.quote(note.place).0.contains("store i32 1, ptr %p"));
        }
    }
}

#[test]
fn the_scopes_placement_leaves_only_the_doubt_of_the_example_without_markers() {
    for (folder, _) in HAZARDS {
        let example = examples().iter().find(|example| example.files.folder == folder).unwrap();
        let options = Options { placement: Placement::Scopes, ..Options::default() };
        let checked = check(&Session::new(example.files.ir), &options, false).unwrap();
        let notes: Vec<_> = checked.problems.iter().map(|note| &note.message).collect();
        match folder {
            "520-fault-before-call" => assert!(
                matches!(notes[..], [it] if it.contains("does not say where the `__try` that ends on line"))
            ),
            _ => assert!(notes.is_empty(), "{folder}: {notes:?}"),
        }
    }
}
