//! The names of states, for what clang makes of each kind of scope.

use crate::common;
use expect_test::expect_file;
use std::fmt::Write;
use std::sync::Arc;
use trylevel_eh::{Names, Place, State, register};
use trylevel_ir::SourceText;
use trylevel_testkit::{Language, Level, Program};

const SOURCE: &str = include_str!("scopes.cpp");

fn names(level: Level, lines: &str, has_source: bool) -> String {
    let flags =
        [lines, "-fno-discard-value-names", "-Xclang", "-main-file-name", "-Xclang", "<stdin>"];
    let ir = Program::new("scopes", Language::Cxx, SOURCE).ir_with("clang-22", level, &flags);
    let mut module = common::module(&ir);
    module.compiled_from = has_source.then(|| Arc::new(SourceText::scan(SOURCE)));
    let lowering = register(&mut module);
    let lines = |place: &Place| {
        let [first, last] =
            [place.first_line, place.last_line].map(|it| it.map(|it| it.to_string()));
        format!("{}..{}", first.unwrap_or_default(), last.unwrap_or_default())
    };
    let mut text = String::new();
    for (id, body) in module.bodies() {
        let Some(analysis) = lowering.analysis(id) else { continue };
        let names = Names::of(&module, id, &analysis.numbering, &analysis.funclets);
        _ = writeln!(text, "{}", trylevel_names::short(&module.globals[id].name.plain()));
        for state in 0..analysis.numbering.states.len() as i32 {
            let name = names.state(State(state));
            let deed = name.deed.as_ref().map_or(String::new(), |deed| format!("; {deed}"));
            _ = writeln!(text, "  {state} [{}] {}{deed}", lines(&name.scope), name.meaning);
        }
        for handler in body.order.iter().filter_map(|&block| names.handler(block)) {
            _ = writeln!(text, "  [{}] {}", lines(handler), handler.name);
        }
    }
    text
}

#[test]
#[ignore = "needs LLVM 22"]
fn states_are_named_from_the_source() {
    let with_source = names(Level::O0, "-gline-tables-only", true);
    let optimised = names(Level::O2, "-gline-tables-only", true);
    let lines_only = names(Level::O0, "-gline-tables-only", false);
    assert!(![&with_source, &optimised, &lines_only].iter().any(|names| names.contains('%')));
    let bare = names(Level::O0, "-g0", false);
    expect_file!["scopes.txt"].assert_eq(&format!(
        "# With the source\n{with_source}\n# Optimised\n{optimised}\n# Lines only\n{lines_only}\n# No lines\n{bare}"
    ));
}
