//! A link's other texts can be anything: its scenario, its names for rows and steps, and its source.
#![no_main]

use std::sync::LazyLock;

use trylevel_engine::Engine;
use trylevel_protocol::*;

static IR: LazyLock<String> =
    LazyLock::new(|| trylevel_testkit::pasted::text("embedded-source.ll"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes).into_owned();
    // The first letter of each line says what the rest is.
    let all = |letter: char| -> Vec<String> {
        text.lines().filter_map(|line| line.strip_prefix(letter)).map(String::from).collect()
    };
    let scenario = Scenario {
        entry: all('E').pop(),
        arguments: all('A'),
        calls: Some(all('C')),
        switches: all('S'),
        bases: all('B'),
        ..Scenario::default()
    };
    let names = all('R').first_chunk().cloned();
    let selection = Selection { rows: None, names, open_folds: all('F') };
    let questions = vec![
        Question::Run(RunQuestion {
            scenario,
            step_name: all('P').pop(),
            ..RunQuestion::default()
        }),
        Question::Diff(DiffQuestion { selection, ..DiffQuestion::whole(DiffKind::States) }),
        Question::SourceMarks(text.clone()),
    ];
    let options = Options { source: Some(text), ..Options::default() };
    Engine::default().respond(Request {
        id: 0,
        input: Input::Replace(IR.clone()),
        options,
        questions,
    });
});
