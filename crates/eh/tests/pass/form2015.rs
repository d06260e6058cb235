//! The 2015 form, on one worked example for each family of personalities.

use crate::{common, registered};
use expect_test::expect;
use std::fmt::Write;
use trylevel_eh::Placement;
use trylevel_testkit::form2015;

/// Each state store with the call that follows it, each `restoreframe`, and the notes.
fn summary(text: &str) -> String {
    let output = common::transformed(text, Placement::Llvm);
    let lines: Vec<&str> = output.lines().map(str::trim).collect();
    let mut summary = String::new();
    for pair in lines.windows(2) {
        let state = pair[0].strip_prefix("store i32 ").filter(|rest| rest.contains("%eh.state"));
        match state.and_then(|rest| rest.split_once(',')) {
            Some((state, _)) => {
                writeln!(summary, "{state}: {}", pair[1].split(['=', ',']).next().unwrap().trim())
                    .unwrap()
            }
            None if pair[1].starts_with("call void @llvm.x86.seh.restoreframe") => {
                writeln!(summary, "{} restoreframe", pair[0]).unwrap();
            }
            None => {}
        }
    }
    for note in registered(text).1.diagnostics {
        writeln!(summary, "{:?} at `{}`: {}", note.severity, note.span.of(text), note.message)
            .unwrap();
    }
    summary
}

#[test]
fn cxx_stores_in_the_parent_and_its_catch_but_not_its_cleanup() {
    expect![[r#"
        -1: %eh.node
        0: call void (...) @llvm.localescape(%CXXExceptionRegistration* %eh.record)
        1: invoke void @step(i32 2) to label %done unwind label %inner
        -1: call void @step(i32 3)
        2: call void @step(i32 4)
    "#]]
    .assert_eq(&summary(&form2015::ir("cxx")));
}

#[test]
fn seh_pads_share_no_states() {
    expect![[r#"
        -1: %eh.tables
        1: invoke void @step(i32 1) to label %more unwind label %inner
        2: invoke void @step(i32 2) to label %done unwind label %outer
        exc: restoreframe
        -1: call void @step(i32 3) nounwind
    "#]]
    .assert_eq(&summary(&form2015::ir("seh")));
}

#[test]
fn minus_one_under_the_cookie_gets_a_note() {
    expect![[r#"
        -2: %eh.tables
        1: invoke void @step(i32 1) to label %more unwind label %inner
        2: invoke void @step(i32 2) to label %done unwind label %outer
        exc: restoreframe
        -1: call void @step(i32 3) nounwind
        Note at `call void @step(i32 3) nounwind`: wrong state: the 2015 pass stores -1 here, but `_except_handler4` ends its search at -2, so an exception here makes it read a row before the table
    "#]]
        .assert_eq(&summary(&form2015::ir("seh").replace("_except_handler3", "_except_handler4")));
}

#[test]
fn a_pad_without_actions_reads_as_state_zero_and_gets_a_note() {
    let text = form2015::ir("cxx").replace(
        "  call void @step(i32 3)\n",
        "  invoke void @step(i32 3) to label %end unwind label %empty
         empty:
           %c = landingpad { i8*, i32 } cleanup
           %z = call i8* (...) @llvm.eh.actions()
           unreachable
         end:\n",
    );
    expect![[r#"
        -1: %eh.node
        0: call void (...) @llvm.localescape(%CXXExceptionRegistration* %eh.record)
        1: invoke void @step(i32 2) to label %done unwind label %inner
        0: invoke void @step(i32 3) to label %end unwind label %empty
        2: call void @step(i32 4)
        Note at `invoke void @step(i32 3) to label %end unwind label %empty`: wrong state: its pad was never given a state, and the 2015 pass reads that as 0; an exception here would be treated as if it came from that scope
    "#]].assert_eq(&summary(&text));
}

/// The call in `%aside` is outside the `try`, but is written between two calls inside it.
#[test]
fn a_try_map_widened_over_a_foreign_call_gets_a_note() {
    let pad = |name: &str, actions: &str| {
        format!(
            "{name}:\n %{name}.pad = landingpad {{ i8*, i32 }} cleanup\n %{name}.to = call i8* (...) @llvm.eh.actions({actions})\n indirectbr i8* %{name}.to, [label %done]\n"
        )
    };
    let text = format!(
        "declare i32 @__CxxFrameHandler3(...)
         declare i8* @llvm.eh.actions(...)
         declare void @step(i32)
         declare void @dtor()
         declare i8* @catch()
         define void @f() \"wineh-parent\"=\"f\" personality i32 (...)* @__CxxFrameHandler3 {{
         entry:\n invoke void @step(i32 1) to label %again unwind label %try
         aside:\n invoke void @step(i32 3) to label %done unwind label %cleanup
         again:\n invoke void @step(i32 2) to label %aside unwind label %try
         {}{}done:\n ret void\n}}\n",
        pad("try", "i32 1, i8* null, i32 -1, i8* ()* @catch"),
        pad("cleanup", "i32 0, void ()* @dtor"),
    );
    expect![[r#"
        -1: %eh.node
        2: call void (...) @llvm.localescape(%CXXExceptionRegistration* %eh.record)
        1: invoke void @step(i32 3) to label %done unwind label %cleanup
        2: invoke void @step(i32 2) to label %aside unwind label %try
        Note at `invoke void @step(i32 3) to label %done unwind label %cleanup`: wrong state: in state 1 the tables lead to other handlers or cleanups than this call should reach, as the 2015 numbering follows the order of blocks and not the nesting of scopes
    "#]].assert_eq(&summary(&text));
}
