use serde_json::Value;
use trylevel::{Options, Placement, Report, Severity, Status, report};
use trylevel_testkit::pasted;

/// Written by release 0.1.0, with each sentence and listing replaced by "…". It never changes.
const FIRST_RELEASE: &str = include_str!("report-v1.json");

fn assert_has_all_of(now: &Value, then: &Value, path: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                let path = format!("{path}.{key}");
                assert_has_all_of(
                    now.get(key).unwrap_or_else(|| panic!("{path} is gone")),
                    then,
                    &path,
                );
            }
        }
        (Value::Array(now), Value::Array(then)) => {
            assert_eq!(now.len(), then.len(), "{path}");
            now.iter().zip(then).for_each(|(now, then)| assert_has_all_of(now, then, path));
        }
        (Value::String(now), Value::String(then)) if then == "…" => {
            assert!(!now.is_empty(), "{path}")
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

#[test]
fn the_json_keeps_all_that_the_first_release_had() {
    let text = pasted::text("clean.ll")
        + "define void @plain() {\n  ret void\n}\ndefine void @broken() {\n  rat void\n}\n";
    let now = serde_json::to_value(report(&text, &Options::default())).unwrap();
    assert_has_all_of(&now, &serde_json::from_str(FIRST_RELEASE).unwrap(), "report");
}

#[test]
fn a_report_of_the_first_release_still_reads() {
    let report: Report = serde_json::from_str(FIRST_RELEASE).unwrap();
    let statuses: Vec<_> = report.functions.iter().map(|function| function.status).collect();
    assert_eq!(statuses, [Status::Transformed, Status::LeftAlone, Status::Faulty]);
}

#[test]
fn each_placement_has_as_many_stores_as_it_counts() {
    for placement in [Placement::EveryCall, Placement::Llvm, Placement::Fewest, Placement::Scopes] {
        let report = report(
            &pasted::text("clean.ll"),
            &Options::default().placement(placement).function("work"),
        );
        let work = &report.functions[0];
        assert_eq!(work.stores.len() as u32, work.store_counts[&placement]);
        assert_eq!(work.store_counts.len(), 3 + usize::from(placement == Placement::Scopes));
    }
}

#[test]
fn other_kinds_of_input_are_errors() {
    for text in
        [String::new(), pasted::text("source.cpp"), pasted::text("explorer-linux-demangled.ll")]
    {
        let report = report(&text, &Options::default());
        assert!(report.has_errors() && report.functions.is_empty());
    }
}

#[test]
fn a_function_that_cannot_be_compiled_keeps_its_ir() {
    let report = report(
        "define void @f() {\n  call void asm \"nop\", \"\"()\n  ret void\n}\n",
        &Options::default(),
    );
    let errors: Vec<_> =
        report.messages.iter().filter(|message| message.severity == Severity::Error).collect();
    assert_eq!(errors.iter().map(|error| error.line).collect::<Vec<_>>(), [Some(2)]);
    assert!(report.functions[0].ir.is_some() && report.functions[0].assembly.is_none());
}

/// A report names a block for each of its calls, and a type for each `catch` of it.
#[test]
fn names_that_a_report_repeats_are_bounded() {
    let report = |ir: String| trylevel::report(&ir, &Options::default());
    for form in ["(i32 %NAME) {", "() {\nNAME:", "() {\n%NAME = add i32 1, 1"] {
        let named = |length| {
            format!("define void @f{}\nret void\n}}", form.replace("NAME", &"n".repeat(length)))
        };
        assert!(!report(named(1024)).has_errors());
        assert!(
            report(named(1025)).messages.iter().any(|it| it.text.contains("limit of 1024 bytes"))
        );
    }

    let long = "x".repeat(100_000);
    let ir = trylevel_testkit::pasted::text("clean.ll")
        .replace("[3 x i8] c\".H\\00\"", &format!("[100001 x i8] c\"{long}\\00\""))
        .replace("[3 x i8] }", "[100001 x i8] }");
    let states = report(ir).functions.remove(0).states;
    let longest = states.iter().map(|state| state.unwinding.len()).max().unwrap();
    assert!((4096..5000).contains(&longest), "{longest}");
}

fn work_in(sample: &str) -> Value {
    let report = report(&pasted::text(sample), &Options::default().function("work"));
    assert_eq!(report.messages, []);
    serde_json::to_value(&report.functions[0]).unwrap()
}

/// One key of each call of `step`.
fn of_steps(function: &Value, key: &str) -> Value {
    let calls = function["calls"].as_array().unwrap().iter();
    let steps = calls.filter(|call| call["callee"].as_str().unwrap().contains("step"));
    steps.map(|call| call.get(key).unwrap().clone()).collect()
}

#[test]
fn x64_has_the_states_of_win32_and_no_stores() {
    let (win32, x64) = (work_in("clean.ll"), work_in("windows-x64.ll"));
    assert_eq!([&win32["scheme"], &x64["scheme"]], ["win32", "win64"]);
    assert_eq!(of_steps(&x64, "state"), of_steps(&win32, "state"));
    let parents = |function: &Value| -> Vec<Value> {
        function["states"].as_array().unwrap().iter().map(|it| it["parent"].clone()).collect()
    };
    assert_eq!(parents(&x64), parents(&win32));
    assert_eq!((&x64["stores"], &x64["assembly"]), (&serde_json::json!([]), &Value::Null));
}

#[test]
fn each_linux_call_has_a_landing_pad_or_null() {
    let linux = work_in("linux.ll");
    assert_eq!(linux["scheme"], "linux");
    assert_eq!(of_steps(&linux, "landing_pad"), serde_json::json!(["lpad1", "lpad1", "lpad4"]));
    let last = linux["calls"].as_array().unwrap().last().unwrap();
    assert_eq!(last.get("landing_pad"), Some(&Value::Null));
}

#[test]
fn source_lines_come_with_line_information() {
    let lines = |sample: &str| {
        let work =
            report(&pasted::text(sample), &Options::default().function("work")).functions.remove(0);
        let states: Vec<_> = work.states.iter().map(|state| state.source_line).collect();
        let stores: Vec<_> = work.stores.iter().map(|store| store.source_line).collect();
        (states, stores, work.calls[0].source_line)
    };
    assert_eq!(lines("clean.ll"), (vec![None; 4], vec![None; 4], None));
    let (stores, first_call) = (vec![None, Some(8), Some(9), Some(16)], Some(6));
    let states = vec![Some(6), Some(7), Some(8), Some(12)];
    assert_eq!(lines("embedded-source.ll"), (states, stores, first_call));
}
