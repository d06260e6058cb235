//! Whole programs: what is run, what is left out, and what things are called.

use trylevel_narration::{Running, run_summary};
use trylevel_protocol::{Options, RunSummary, Scenario, Unavailable};
use trylevel_session::{Session, Subject};

const HEAD: &str = "target triple = \"i686-pc-windows-msvc\"\n";

fn summary(ir: &str, scenario: &Scenario) -> Result<RunSummary, Unavailable> {
    let session = Session::new(&format!("{HEAD}{ir}"));
    run_summary(&Subject::of(&session, &Options::default())?, scenario)
}

fn with_running(ir: &str, scenario: &Scenario, look: impl FnOnce(Running)) {
    let session = Session::new(&format!("{HEAD}{ir}"));
    look(Running::prepare(&Subject::of(&session, &Options::default()).unwrap(), scenario).unwrap());
}

/// `caller` calls `callee`, which is only declared, inside `try { } catch (...)`.
fn guarded(caller: &str, callee: &str) -> String {
    format!(
        r#"declare i32 @__CxxFrameHandler3(...)
        declare void @"{callee}"()
        define i32 @"{caller}"() personality ptr @__CxxFrameHandler3 {{
          invoke void @"{callee}"() to label %done unwind label %try
        try:
          %switch = catchswitch within none [label %catch] unwind to caller
        catch:
          %pad = catchpad within %switch [ptr null, i32 64, ptr null]
          catchret from %pad to label %done
        done:
          ret i32 0
        }}"#
    )
}

#[test]
fn a_whole_program_gets_no_throw_invented_in_a_library_call() {
    let throws = |caller, callee| {
        !summary(&guarded(caller, callee), &Scenario::default()).unwrap().actions.is_empty()
    };
    for library in ["strfry", r"\01_Beep@8", "?_Throw_Cpp_error@std@@YAXH@Z"] {
        assert!(!throws("main", library), "{library}");
        assert!(throws("snippet", library), "{library}");
    }
    assert!(throws("main", "?risky@@YAXXZ"));
    with_running(&guarded("main", "strfry"), &Scenario::default(), |running| {
        assert!(running.missing_function().unwrap().contains("`strfry`"));
    });
}

const ASSEMBLY: &str = "call void asm sideeffect \"nop\", \"\"()";

#[test]
fn no_function_runs_in_the_place_of_one_that_cannot_be_compiled() {
    for (name, entry) in [("main", None), ("main", Some("main")), ("\"?f@@YAHXZ\"", Some("f"))] {
        for fault in [ASSEMBLY, "rat void"] {
            let ir = format!(
                "define void @other() {{\nret void\n}}\ndefine i32 @{name}() {{\n{fault}\nret i32 0\n}}"
            );
            let scenario = Scenario { entry: entry.map(String::from), ..Scenario::default() };
            let error = summary(&ir, &scenario).unwrap_err();
            assert_eq!(error.place.map(|place| place.line), Some(6), "{}", error.message);
        }
    }
}

#[test]
fn each_callee_and_constructor_that_is_left_out_is_told_with_its_error() {
    let broken = ["a", "b", "start", "unused"]
        .map(|name| format!("define void @{name}() {{\n{ASSEMBLY}\nret void\n}}\n"));
    let ir = format!(
        "define i32 @main() {{\ncall void @a()\ncall void @b()\nret i32 0\n}}\n{}\
         @llvm.global_ctors = appending global [1 x {{ i32, ptr, ptr }}] \
         [{{ i32, ptr, ptr }} {{ i32 65535, ptr @start, ptr null }}]",
        broken.concat()
    );
    with_running(&ir, &Scenario::default(), |running| {
        let warnings = running.warnings();
        assert_eq!(warnings.len(), 3, "{warnings:?}");
        for (warning, (name, line)) in warnings.iter().zip([("a", 8), ("b", 12), ("start", 16)]) {
            assert!(warning.starts_with(&format!("`{name}`")), "{warning}");
            assert!(warning.contains(&format!("Line {line}: ")) && warning.contains("assembly"));
        }
        assert_eq!(running.missing_function(), None);
    });
}

#[test]
fn a_decorated_function_answers_to_its_symbol_and_to_its_source_name() {
    for (symbol, names) in [
        (r"\01_work@4", ["\u{1}_work@4", r"\u{1}_work@4", "_work@4", "work"]),
        (r"\01@work@8", ["\u{1}@work@8", r"\u{1}@work@8", "@work@8", "work"]),
        (r"\01work@@8", ["\u{1}work@@8", r"\u{1}work@@8", "work@@8", "work"]),
        (r"two\0Alines", ["two\nlines", r"two\nlines", r"@two\nlines", "@two\nlines"]),
    ] {
        for name in names {
            let as_caller = Scenario {
                entry: Some(name.into()),
                calls: Some(vec![format!("{name}#1=throw")]),
                switches: vec![format!("unlink:{name}#1")],
                ..Scenario::default()
            };
            with_running(&guarded(symbol, "step"), &as_caller, |it| assert_eq!(it.faults, [""; 0]));
        }
        for rule in
            names.iter().take(2).flat_map(|name| ["", "@1"].map(|at| format!("{name}{at}=throw")))
        {
            let as_callee = Scenario { calls: Some(vec![rule]), ..Scenario::default() };
            let actions = summary(&guarded("f", symbol), &as_callee).unwrap().actions;
            assert_eq!(actions, ["enter `catch (...)`"], "{as_callee:?}");
        }
    }
}

#[test]
fn defined_functions_do_not_count_against_the_limit_on_undefined_symbols() {
    let functions: String =
        (0..33_000).map(|n| format!("define void @f{n}() {{\nret void\n}}\n")).collect();
    let ir = functions + "define i32 @main() {\nret i32 7\n}";
    assert_eq!(summary(&ir, &Scenario::default()).unwrap().status, 7);
}
