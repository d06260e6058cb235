//! Each form in which IR is pasted: its sample, and others of its kind.

mod common;

use base64::Engine;
use common::{lowered_text, messages, stores};
use expect_test::{Expect, expect};
use trylevel_intake::{CLANG_COMMAND, MAX_INPUT, take};
use trylevel_protocol::{Form, Notice, Severity};
use trylevel_testkit::pasted::text;

const CLEAN_STORES: [i32; 4] = [-1, 1, 2, 0];

fn check(text: &str, form: Form, expected: Expect) {
    let intake = take(text);
    assert_eq!(intake.form, form);
    expected.assert_eq(&messages(&intake));
}

/// The one thing that is said of unusable input.
#[track_caller]
fn refusal(text: &str, words: &str) -> Notice {
    let intake = take(text);
    assert_eq!(
        (intake.form, intake.notices.len(), intake.diagnostics.len()),
        (Form::Unusable, 1, 0),
        "{text}"
    );
    assert!(intake.notices[0].message.contains(words), "{:?}", intake.notices[0]);
    intake.notices[0].clone()
}

#[track_caller]
fn same_as_clean(pasted: &str) {
    let intake = take(pasted);
    assert_eq!(messages(&intake), "");
    let lengths =
        |text: &str| text.lines().map(|line| line.encode_utf16().count()).collect::<Vec<_>>();
    assert_eq!(lengths(&intake.module.source), lengths(pasted), "the editor's positions must hold");
    let code = |ir: String| {
        let lines =
            ir.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';'));
        lines.collect::<Vec<_>>().join("\n")
    };
    assert_eq!(code(lowered_text(pasted)), code(lowered_text(&text("clean.ll"))));
}

#[test]
fn whole_modules_draw_no_message() {
    for name in [
        "clean",
        "debug-info",
        "embedded-source",
        "typed-pointers",
        "rustc",
        "already-lowered",
        "vanished-try",
    ] {
        check(&text(&format!("{name}.ll")), Form::Funclets, expect![""]);
    }
    assert_eq!(stores(&text("clean.ll")), CLEAN_STORES);
    assert_eq!(stores(&text("already-lowered.ll")), CLEAN_STORES);
}

#[test]
fn wrapping_leaves_no_trace_in_the_output() {
    let clean = lowered_text(&text("clean.ll"));
    assert_eq!(lowered_text(&text("fenced.ll")), clean);
    assert_eq!(lowered_text(&text("nbsp.ll")), clean);
    assert_eq!(lowered_text(&text("clean.ll").replace('\n', "\r")), clean);
    assert_eq!(lowered_text(&text("crlf-bom.ll")), clean.replace('\n', "\r\n"));
}

#[test]
fn chats_web_pages_and_terminals() {
    let clean = text("clean.ll");
    let each_line = |change: fn(usize, &str) -> String| -> String {
        clean.lines().enumerate().map(|(index, line)| change(index + 1, line) + "\n").collect()
    };
    same_as_clean(&format!(
        "Here’s the source:\n```cpp\n{}```\nand its IR:\n\n```llvm\n{clean}```\nEnjoy!",
        text("source.cpp")
    ));
    same_as_clean(&format!("~~~\n{clean}~~~\n"));
    same_as_clean(&format!("```\n{clean}"));
    same_as_clean(&format!("{clean}```\nAs you can see, it works."));
    same_as_clean(&format!("$ clang -S -emit-llvm -o - f.cpp\n{clean}"));
    same_as_clean(&format!("PS C:\\work> type f.ll\n{clean}"));
    same_as_clean(&format!("*** IR Dump After Inliner ***\n{clean}"));
    same_as_clean(&each_line(|_, line| format!("    {line}")));
    same_as_clean(&each_line(|_, line| format!("> {line}")));
    same_as_clean(&each_line(|number, line| format!("{number:6}\t{line}")));
    same_as_clean(&each_line(|number, line| format!("{number:3} | {line}")));
    same_as_clean(&each_line(|number, line| format!("{number}:{line}")));
    same_as_clean(
        &clean
            .replace("$\"", "$“")
            .replace("@\"", "@“")
            .replace("Z\"(", "Z”(")
            .replace("H@8\"", "H@8”")
            .replace("6B@“", "6B@”"),
    );
    same_as_clean(&clean.replace("  %", "\u{2003}\u{200B}%"));
    same_as_clean(clean.trim_end());
}

#[test]
fn strings_and_comments_are_not_tidied() {
    let ir = "@s = constant [8 x i8] c\"\u{A0}“–\" ; “so” – é\n";
    assert_eq!(lowered_text(ir), ir);
}

#[test]
fn only_the_first_block_of_ir_is_read() {
    let twice = text("fenced.ll").repeat(2);
    check(
        &twice,
        Form::Funclets,
        expect![[r#"
        Warning: The text has 2 fenced blocks of IR, and only the first was read.
    "#]],
    );
    assert_eq!(stores(&twice), CLEAN_STORES);
}

#[test]
fn filtered_text_says_what_was_assumed() {
    check(
        &text("explorer-asm-pane.ll"),
        Form::Funclets,
        expect![[r#"
        Warning: This is part of a module: it lacks its metadata. It is taken to be for 32-bit Windows. The state stores are not affected.
    "#]],
    );
    assert_eq!(stores(&text("explorer-asm-pane.ll")), stores(&text("debug-info.ll")));
    check(
        &text("explorer-ir-pane.ll"),
        Form::Funclets,
        expect![[r#"
            Warning: This is part of a module: it lacks its attribute groups. It is taken to be for 32-bit Windows. What is missing may have said that some calls cannot throw (`nounwind`), so extra state stores may appear. In Compiler Explorer, turn off the filter that hides attribute groups.
        "#]],
    );
    check(
        &text("function-only.ll"),
        Form::Funclets,
        expect![[r#"
            Warning: This is part of a module: it lacks declarations for `__CxxFrameHandler3`, `llvm.lifetime.start.p0`, `Guard::Guard` and 5 more; the fields of `%struct.Guard`; its attribute groups. It is taken to be for 32-bit Windows. What is missing may have said that some calls cannot throw (`nounwind`), so extra state stores may appear. In Compiler Explorer, turn off the filter that hides attribute groups.
        "#]],
    );
    for name in ["explorer-ir-pane.ll", "function-only.ll"] {
        assert!(
            stores(&text(name)).len() > CLEAN_STORES.len(),
            "the warning should come true for {name}"
        );
    }
}

#[test]
fn cut_text_keeps_its_whole_functions() {
    check(
        &text("truncated.ll"),
        Form::Funclets,
        expect![[r#"
        Warning: The text was cut off at Compiler Explorer's line limit; functions that are whole still work. It is taken to be for 32-bit Windows.
        9:1 «define dso_local noundef i32 @"?work@@YAHH@Z"(i32 noundef %n) local_unnamed_addr personality ptr @__CxxFrameHandler3 {»
          Error: the text ends before this function does
          help: if it was pasted, the text was cut off: copy the rest. Otherwise add the closing `}`
    "#]],
    );
    let clean = text("clean.ll");
    let end = clean.find("\n}\n").unwrap() + 3;
    let second = clean[clean.find("define").unwrap()..end].replace("?work", "?more");
    for cut in (0..second.len() - 2).step_by(7).map(|length| &second[..length]) {
        for mark in ["", "\n[truncated; too many lines]"] {
            let pasted = format!("{}{}{cut}{mark}", &clean[end..], &clean[..end]);
            assert_eq!(stores(&pasted), CLEAN_STORES, "{cut}");
            assert!(!cut.contains('{') || messages(&take(&pasted)).contains("cut off"), "{cut}");
        }
    }
}

#[test]
fn a_missing_bundle_is_a_warning_with_the_text_to_add() {
    check(
        &text("missing-bundle.ll"),
        Form::Funclets,
        expect![[r#"
        52:3 «call void @"?quiet@@YAXXZ"() #4»
          Warning: this call is inside a pad but has no `"funclet"` bundle, so LLVM silently drops it and all after it
          help: add `[ "funclet"(token %2) ]` after its arguments and attributes
          inside this pad: 51:3 «%2 = catchpad within %1 [ptr @"??_R0H@8", i32 0, ptr %code]»
    "#]],
    );
    assert_eq!(stores(&text("missing-bundle.ll")), CLEAN_STORES);
}

#[test]
fn other_targets() {
    let without_target = |name: &str| -> String {
        text(name).split_inclusive('\n').filter(|line| !line.starts_with("target")).collect()
    };
    let accepted = |ir: &str| {
        let intake = take(ir);
        assert_eq!((intake.diagnostics.len(), intake.notices.len()), (0, 0));
        intake.form
    };
    for x64 in [text("windows-x64.ll"), without_target("windows-x64.ll")] {
        assert_eq!(accepted(&x64), Form::Win64);
    }
    let landing_pads_for =
        |triple: &str| format!("target triple = \"{triple}\"\n{}", without_target("linux.ll"));
    let others = ["aarch64-unknown-linux-gnu", "arm64-apple-macosx", "x86_64-w64-windows-gnu"];
    let samples = [text("linux.ll"), text("mingw.ll"), without_target("linux.ll")];
    for itanium in samples.into_iter().chain(others.map(landing_pads_for)) {
        assert_eq!(accepted(&itanium), Form::Itanium);
    }
    assert_eq!(accepted("target triple = \"x86_64-pc-linux-gnu\""), Form::Itanium);
    let with_setjmp = text("mingw.ll").replace("personality_v0", "personality_sj0");
    for unknown in [landing_pads_for("armv7-unknown-linux-gnueabihf"), with_setjmp] {
        let intake = take(&unknown);
        assert_eq!(intake.form, Form::LandingPads);
        assert!(intake.notices[0].message.contains("does not know that scheme"));
        assert_eq!(intake.notices[0].command.as_deref(), Some(CLANG_COMMAND));
    }
    refusal(&text("explorer-linux-demangled.ll"), "Itanium");
    for triple in [
        "aarch64-pc-windows-msvc",
        "thumbv7-pc-windows-msvc",
        "i686-unknown-linux-gnu",
        "arm64-apple-macosx",
    ] {
        refusal(&text("clean.ll").replace("i686-pc-windows-msvc19.33.0", triple), triple);
    }
    refusal(&text("clean.ll").replace("-p:32:32", ""), "64-bit pointers");
    for triple in ["i386-pc-win32", "i586-pc-windows-msvc", "i686--windows", "i686-w64-windows-gnu"]
    {
        assert_eq!(
            stores(&text("clean.ll").replace("i686-pc-windows-msvc19.33.0", triple)),
            CLEAN_STORES
        );
    }
    assert_eq!(take("target triple = \"wasm32-unknown-emscripten\"").form, Form::Wasm);
}

fn session_in(notice: &Notice) -> serde_json::Value {
    let state =
        notice.link.as_ref().unwrap().url.strip_prefix("https://godbolt.org/clientstate/").unwrap();
    let json = base64::engine::general_purpose::STANDARD.decode(state).unwrap();
    assert!(json.is_ascii());
    serde_json::from_slice::<serde_json::Value>(&json).unwrap()["sessions"][0].clone()
}

#[test]
fn source_gets_the_command_and_a_link_that_carries_it() {
    let source = text("source.cpp") + "// “Grüße” 🙂\n";
    for pasted in [source.clone(), format!("```c++\n{source}```")] {
        let notice = refusal(&pasted, "This is C++ source");
        assert_eq!(notice.command.as_deref(), Some(CLANG_COMMAND));
        let session = session_in(&notice);
        assert_eq!(session["source"], source);
        assert_eq!(session["compilers"][0]["id"], "clang2210");
        assert!(CLANG_COMMAND.contains(session["compilers"][0]["options"].as_str().unwrap()));
    }
    let c =
        refusal("int f(int *p) { __try { g(); } __except (1) { return 0; } }", "This is C source");
    assert_eq!(session_in(&c)["compilers"][0]["id"], "cclang2210");
    assert!(c.command.unwrap().ends_with(" f.c"));
    assert_eq!(session_in(&refusal(&source.repeat(100), "C++ source"))["source"], "");
    assert!(
        refusal("pub fn f(v: Vec<u8>) {\n    g();\n}", "Rust source")
            .command
            .unwrap()
            .starts_with("rustc")
    );
    for program in trylevel_testkit::programs() {
        refusal(&program.source, " source, and");
    }
}

#[test]
fn what_is_not_source_either() {
    let lossy = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    assert!(
        refusal(&lossy(b"BC\xC0\xDE\x35\x14\0\0\x05\0"), "bitcode")
            .command
            .unwrap()
            .starts_with("llvm-dis")
    );
    refusal(&lossy(b"\xDE\xC0\x17\x0B\0\0\0\0\x14\0"), "bitcode");
    refusal(&lossy(b"\x4C\x01\x05\0\0\0\0\0\x9A\x02\0\0.text\0\0\0"), "binary file");
    refusal(&lossy(&trylevel_testkit::pasted::bytes("utf16.ll")[2..]), "UTF-16");
    refusal(
        "\t.def\t@feat.00;\n\t.scl\t3;\n@feat.00 = 1\n\t.text\n_f:  # @f\n# %bb.0:\n\tpushl\t%ebp\n\tmovl\t%esp, %ebp\n\tretl\n",
        "assembly",
    );
    refusal("_f PROC\n  push ebp\n  mov eax, DWORD PTR fs:0\n_f ENDP\n", "assembly");
    refusal("00401000 55       push ebp\n00401001 8B EC    mov ebp, esp\n", "assembly");
    refusal("https://godbolt.org/z/abc", "an address");
    for empty in ["", " \n\t", "\u{FEFF}", "; nothing yet\n", "```llvm\n```"] {
        let notice = refusal(empty, "no IR here yet");
        assert_eq!(
            (notice.severity, notice.command.as_deref()),
            (Severity::Note, Some(CLANG_COMMAND))
        );
    }
}

#[test]
fn each_limit_is_named_when_it_is_passed() {
    refusal(&" ".repeat(MAX_INPUT + 1), "limit of 32 MiB");
    let depth = 100_000;
    let deep = [
        format!("@g = global {}i8{} zeroinitializer", "[1 x ".repeat(depth), "]".repeat(depth)),
        format!("@g = global i8{} null", "*".repeat(depth)),
        format!("@g = global i32 {}1{}", "add (i32 1, i32 ".repeat(depth), ")".repeat(depth)),
    ];
    for text in deep {
        assert!(
            take(&text).diagnostics[0]
                .message
                .contains("nesting limit: types and constants may be 100 deep")
        );
    }
    let long = [
        (format!("declare void @{}()", "a".repeat(16_000)), "16000 bytes for the name of a global"),
        (
            format!("attributes #0 = {{ {} }}", "cold ".repeat(4000)),
            "16000 bytes for an attribute group",
        ),
        (format!("target datalayout = \"{}\"", "e-".repeat(500)), "1000 bytes for a data layout"),
    ];
    for (text, limit) in long {
        assert!(messages(&take(&text)).contains(limit), "{limit}");
    }
    let errors = take(&"declare @\n".repeat(5000)).diagnostics;
    assert_eq!(errors.len(), 1001);
    assert!(errors[1000].message.contains("limit of 1000 errors"));
}

#[test]
fn the_unheard_of_is_kept() {
    let future = text("clean.ll")
        .replace("define dso_local noundef", "define dso_local shiny(3) noundef")
        .replace("i32 noundef %n", "i32 noundef glossy(a: b) %n")
        .replace("add nsw", "add nsw neverwrap")
        .replace("ret i32 %retval.0", "ret i32 %retval.0, !novel !{i32 1}, !newer !DIThing(x: 1)")
        .replace("{ nounwind }", "{ nounwind calm=2 \"odd\"=\"yes\" }");
    check(&future, Form::Funclets, expect![""]);
    assert_eq!(stores(&future), CLEAN_STORES);
    let output = lowered_text(&future);
    assert!(future.lines().all(|line| output.contains(line)));
}

#[test]
fn an_intrinsic_needs_no_attributes_to_be_harmless() {
    assert_eq!(stores(include_str!("bare-intrinsics.ll")), [-1, 0, -1, -1, 0, -1]);
}
