//! `trylevel mark`, on links such as the page makes.

use std::process::Command;

use expect_test::expect;
use trylevel_link::{
    Exercise, Personality, Placement, Prediction, Run, Settings, Sheet, Task, encode,
};
use trylevel_testkit::pasted;

fn link(ir: &str, exercise: Exercise) -> String {
    let settings = Settings { exercise: Some(exercise), ..Settings::default() };
    format!("https://example.org/#{}", encode(ir, &settings).unwrap())
}

fn filled(name: &str, answers: &[i32]) -> Exercise {
    let answers = answers.iter().copied().map(Some).collect();
    Exercise { name: name.into(), answers, ..Exercise::default() }
}

/// The exit status, the CSV and the table.
fn mark(links: &[String], flags: &[&str]) -> (Option<i32>, String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("\u{FEFF}{}\r\n", links.join("\r\n"))).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_trylevel"));
    let output = command.arg("mark").arg(file.path()).args(flags).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn every_link_gets_a_row_and_no_link_stops_the_rest() {
    let (ir, right) = (pasted::text("clean.ll"), [-1, 1, 2, 0]);
    let task = |function: &str| Task { function: function.into(), ..Task::default() };
    let set = || Some(task("?work@@YAHH@Z"));
    let sheet =
        Sheet { task: task("?work@@YAHH@Z"), answers: right.map(Some).into(), checked: false };
    let fewest = Task { placement: Placement::Fewest, ..task("?work@@YAHH@Z") };
    let links = [
        link(&ir.replace("i32 1", "i32 2"), filled("Edited", &right)),
        link(&ir, Exercise { task: set(), ..filled("Right", &right) }),
        link(&ir.replace('\n', "\r\n"), filled("Last, \"First\"", &[-1, 1, 1, 99])),
        String::new(),
        link(&ir, filled("Cut", &right))[..200].into(),
        "my homework".into(),
        link(&ir, Exercise { checked: true, ..filled("=1+1", &[-1]) }),
        link(&ir, filled("", &right)),
        link(
            &ir,
            Exercise {
                task: Some(task("other")),
                others: vec![sheet],
                ..filled("Two\nsheets\u{1B}", &[])
            },
        ),
        link(&ir, Exercise { task: Some(fewest), ..filled("007", &right) }),
    ];
    let (status, csv, table) = mark(&links, &[]);
    assert_eq!(status, Some(0));
    expect![[r#"
        name,right,total,notes
        Edited,,,Line 1: This link's program is not the one that was set.
        Right,4,4,
        "Last, ""First""",2,4,Storing 1 before step (line 27) is wrong. A destructor is skipped. Storing 99 before step (line 39) is wrong. The runtime cannot use the state.
        ,,,"Line 5: This link is damaged: it was cut short. Chat and mail programs do that to long links; ask for it again."
        ,,,"Line 6: This link is damaged, or is not a trylevel link: the part after # should begin with ""v1.""."
        '=1+1,1,4,Left blank: 3 stores.
        ,4,4,Line 8: This link has no name.
        Two sheets,4,4,
        '007,,,"Line 10: This link's answers are for another function, personality or placement than the one that was set."
    "#]].assert_eq(&csv);
    expect![[r#"
        name           right  total  notes
        Edited             -      -  Line 1: This link's program is not the one that was set.
        Right              4      4
        Last, "First"      2      4  Storing 1 before `step` (line 27) is wrong. A destructor is skipped.
                                     Storing 99 before `step` (line 39) is wrong. The runtime cannot use the state."#]].assert_eq(&table.lines().take(5).collect::<Vec<_>>().join("\n"));

    let (_, csv, _) = mark(&links[..3], &["--set", &links[0]]);
    let scores: Vec<_> = csv.lines().map(|line| line.contains(",4,4,")).collect();
    assert_eq!(scores, [false, true, false, false]);
}

#[test]
fn a_prediction_is_marked_against_the_run_that_was_set() {
    let ir = r#"target triple = "i686-pc-windows-msvc"
        @format = constant [6 x i8] c"n %d\0A\00"
        declare i32 @printf(ptr, ...)
        define void @show(i32 %n) {
          call i32 (ptr, ...) @printf(ptr @format, i32 %n)
          ret void
        }"#;
    let predicted = |name: &str, argument: &str, answer: &str| {
        let run =
            Run { arguments: vec![argument.into()], calls: Some(Vec::new()), ..Run::default() };
        let prediction = Some(Prediction { run, answer: answer.into() });
        link(ir, Exercise { prediction, ..filled(name, &[]) })
    };
    let links =
        [predicted("A", "7", "n 7"), predicted("B", "7", "n 8"), predicted("C", "8", "n 8")];
    expect![[r#"
        name,right,total,notes
        A,1,1,
        B,0,1,The prediction has 8 where the program prints 7.
        C,,,Line 3: This link is for another exercise on the same program.
    "#]]
    .assert_eq(&mark(&links, &[]).1);
}

#[test]
fn links_are_found_as_mail_and_chat_leave_them() {
    let of = |name| link(&pasted::text("clean.ll"), filled(name, &[-1, 1, 2, 0]));
    let wrapped: Vec<_> = of("Wrapped")
        .as_bytes()
        .chunks(76)
        .map(|it| String::from_utf8_lossy(it).into_owned())
        .collect();
    let lines = [
        wrapped.join("\n"),
        format!("Student #12 <{}> thanks", of("Twelve")),
        format!("{} {}", of("Left"), of("Right")),
        format!("Dee: {}", &of("Cut")[..200]),
        "Eve".into(),
        of("Twelve"),
    ];
    expect![[r#"
        name,right,total,notes
        Wrapped,4,4,
        Twelve,4,4,
        Left,4,4,
        Right,4,4,
        Dee:,,,"Line 11: This link is damaged: it was cut short. Chat and mail programs do that to long links; ask for it again."
        ,,,"Line 12: This link is damaged, or is not a trylevel link: the part after # should begin with ""v1.""."
        Twelve,4,4,Line 13: The link on line 9 has this name too.
    "#]].assert_eq(&mark(&lines, &[]).1);
}

#[test]
fn a_link_is_marked_once_however_mail_has_dressed_it() {
    let url = link(&pasted::text("clean.ll"), filled("Ann", &[-1, 1, 2, 0]));
    let lines: Vec<_> = url.as_bytes().chunks(72).map(String::from_utf8_lossy).collect();
    let escaped = url.replace("://", "%3A%2F%2F").replace('#', "%23");
    for dressed in [
        format!("{url}<{url}>"),
        format!("[{url}]({url})"),
        format!("> > {}", lines.join("\n> > ")),
        lines.join("=\n"),
        format!("https://filter.example.org/?url={escaped}&data=1"),
    ] {
        assert_eq!(
            mark(std::slice::from_ref(&dressed), &[]).1,
            "name,right,total,notes\nAnn,4,4,\n",
            "{dressed}"
        );
    }
}

#[test]
fn one_students_personality_does_not_decide_what_is_printed() {
    let ir = r#"target triple = "i686-pc-windows-msvc"
        @text = constant [7 x i8] c"caught\00"
        declare i32 @puts(ptr)
        declare void @RaiseException(i32, i32, i32, ptr)
        declare i32 @_except_handler3(...)
        define internal i32 @filter() {
          call i32 @puts(ptr @text)
          ret i32 1
        }
        define i32 @main() personality ptr @_except_handler3 {
          invoke void @RaiseException(i32 1, i32 0, i32 0, ptr null) to label %done unwind label %try
        try:
          %switch = catchswitch within none [label %except] unwind to caller
        except:
          %pad = catchpad within %switch [ptr @filter]
          catchret from %pad to label %done
        done:
          ret i32 0
        }"#;
    let predicted = |name: &str, personality| {
        let prediction = Some(Prediction { answer: "caught".into(), ..Prediction::default() });
        let exercise = Some(Exercise { prediction, ..filled(name, &[]) });
        encode(ir, &Settings { exercise, personality, ..Settings::default() }).unwrap()
    };
    let links =
        [predicted("A", Some(Personality::Cxx)), predicted("B", None), predicted("C", None)];
    assert_eq!(mark(&links, &[]).1, "name,right,total,notes\nA,1,1,\nB,1,1,\nC,1,1,\n");
    // The switch to C++ deletes the filter, and with it the output.
    assert!(mark(&links, &["--set", &links[0]]).1.contains("B,0,1,"));
}

#[test]
fn a_class_of_300_is_marked() {
    let ir = pasted::text("clean.ll");
    let student = |n: i32| link(&ir, filled(&format!("S{n}"), &[-1, 1, 2, n % 3]));
    let (_, csv, _) = mark(&(0..300).map(student).collect::<Vec<_>>(), &[]);
    let count = |score| csv.lines().filter(|line| line.contains(score)).count();
    assert_eq!((count(",4,4,"), count(",3,4,")), (100, 200));
}

#[test]
fn nothing_to_mark_is_an_error() {
    let (status, csv, message) = mark(&[], &[]);
    assert_eq!((status, &csv[..]), (Some(1), ""));
    assert!(message.contains("no links"), "{message}");
    assert_eq!(mark(&["junk".into()], &[]).1.lines().count(), 2);
}
