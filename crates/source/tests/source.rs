//! What the crate decides without clang. The command's tests run the real one.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use expect_test::{Expect, expect};
use trylevel_source::{Exceptions, Job, Kind, Language, Settings, headers};

fn job(source: &str) -> Job<'_> {
    Job { settings: Settings::default(), source, file: "C:\\a.cpp", include: "lib" }
}

/// Shows each place by the text that its UTF-16 range covers.
fn check(source: &str, printed: &str, expected: Expect) {
    let units: Vec<u16> = source.encode_utf16().collect();
    let mut shown = String::new();
    for problem in job(source).problems(printed) {
        let main = (problem.place, format!("{:?}: {}", problem.severity, problem.message));
        for (place, text) in [main].into_iter().chain(problem.related) {
            let marked = &units[place.range.from as usize..place.range.to as usize];
            let marked = String::from_utf16(marked).unwrap();
            writeln!(shown, "{}:{} «{marked}» {text}", place.line, place.column).unwrap();
        }
    }
    expected.assert_eq(&shown);
}

#[test]
fn byte_columns_become_places_whatever_the_line_ends() {
    for line_end in ["\n", "\r\n", "\r"] {
        check(
            &["int x;", "auto s = \"é😀\" + nope;", "float x;"].join(line_end),
            "C:\\a.cpp:2:21:{2:21-2:25}: error: use of undeclared identifier 'nope'\n\
             C:\\a.cpp:3:7: warning: says error: twice\n\
             C:\\a.cpp:1:5: note: previous definition is here\n\
             1 error generated.\n",
            expect![[r#"
                2:17 «nope» Error: use of undeclared identifier 'nope'
                3:7 «x» Warning: says error: twice
                1:5 «x» previous definition is here
            "#]],
        );
    }
}

#[test]
fn an_error_in_a_header_is_shown_where_the_user_caused_it() {
    check(
        "#define size 3\n#include <vector>\nv.push_back(p);",
        "In file included from C:\\a.cpp:2:\n\
         lib/vector:9:1: error: expected member name\n\
         lib/vector:80:9: error: call to deleted constructor\n\
         lib/vector:70:9: note: in instantiation of 'emplace_back' requested here\n\
         C:\\a.cpp:3:3: note: in instantiation of 'push_back' requested here\n\
         fatal error: too many errors emitted\n\
         C:\\a.cpp:99:99: error: past the end\n",
        expect![[r##"
            2:1 «#include <vector>» Error: expected member name (in <vector>, line 9)
            3:3 «push_back» Error: call to deleted constructor (in <vector>, line 80)
            1:1 «#» Error: too many errors emitted
            3:16 «» Error: past the end
        "##]],
    );
}

#[test]
fn a_missing_header_gets_the_list() {
    let printed = "C:\\a.cpp:1:10:{1:10-1:18}: fatal error: 'thread' file not found";
    let help = job("#include <thread>").problems(printed).remove(0).help.unwrap();
    assert!(help.contains("not Microsoft's") && help.contains(", windows.h"), "{help}");
}

#[test]
fn warnings_do_not_crowd_out_an_error() {
    let printed = "C:\\a.cpp:1:1: warning: w\n".repeat(500) + "C:\\a.cpp:1:1: error: e\n";
    let problems = job("x").problems(&printed);
    assert_eq!((problems.len(), problems[50].message.as_str()), (51, "e"));
}

#[test]
fn defaults_follow_the_source() {
    use {Exceptions::*, Language::*};
    for (source, language, exceptions) in [
        ("int main() {}", Cxx, Synchronous),
        ("int *p = malloc(4); // a new try", C, Synchronous),
        ("__try { puts(\"catch it\"); } __except (1) {}", C, Asynchronous),
        ("// old Mac\r__try { *p = 1; } __except (1) {}", C, Asynchronous),
        ("__try { std::cout << *p; } __except (1) {}", Cxx, Asynchronous),
        ("__try { f(); } __finally {} try { g(); } catch (...) {}", Cxx, Synchronous),
        ("#include <stdbool.h>\nbool *ok = malloc(1);", C, Synchronous),
        ("_set_se_translator(f); try { g(); } catch (...) {}", Cxx, Asynchronous),
    ] {
        let settings = Settings::for_source(source);
        assert_eq!((settings.language, settings.exceptions), (language, exceptions), "{source}");
    }
}

#[test]
fn source_is_told_from_ir() {
    assert_eq!(Kind::of("define void @f() {\n  ret void\n}"), Kind::Ir);
    assert_eq!(Kind::of("\u{FEFF}#include <iostream>"), Kind::Source(Language::Cxx));
    assert_eq!(Kind::of("int main() {\n  auto fn = [] { f(); };\n}"), Kind::Source(Language::Cxx));
    assert_eq!(Kind::of("pub extern \"C\" fn f() {\n  g();\n}"), Kind::Rust);
    assert_eq!(Kind::of("Dear reader"), Kind::Unknown);
}

#[test]
fn every_header_is_listed_and_says_whose_it_is() {
    fn count(folder: &Path) -> usize {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| if path.is_dir() { count(&path) } else { 1 }).sum()
    }
    assert_eq!(count(Path::new("include")), headers::FILES.len());
    for (name, text) in headers::FILES {
        let first_line =
            format!("// trylevel's own <{name}>, for teaching. It is not Microsoft's.");
        assert_eq!(text.lines().next(), Some(first_line.as_str()));
    }
}
