//! The command as a user runs it.

use std::io::Write;
use std::process::{Command, Stdio};

use expect_test::expect;
use trylevel_testkit::pasted;

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

fn trylevel(args: &str, stdin: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_trylevel"));
    command.args(args.split_whitespace()).env_remove("CLICOLOR_FORCE");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that refuses its arguments, or its input's size, does not read to the end.
    _ = child.stdin.take().unwrap().write_all(stdin.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// The output of a command that succeeds on `clean.ll`.
fn on_clean(args: &str) -> String {
    let run = trylevel(args, pasted::bytes("clean.ll"));
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.stdout
}

const TWO_FUNCTIONS: &str =
    "define void @sound() {\n  ret void\n}\ndefine void @broken() {\n  rat void\n}\n";

#[test]
fn each_stage_adds_to_the_one_before() {
    let [personality, registration, states] = ["personality", "registration", "states"]
        .map(|stage| on_clean(&format!("ir - --stage {stage}")));
    assert_eq!(personality, pasted::text("clean.ll"));
    assert!(registration.contains("addrspace(257)") && !registration.contains("store i32 2,"));
    assert!(states.contains("addrspace(257)") && states.contains("store i32 2,"));
    assert_eq!(on_clean("ir -"), states);

    let mut output = states.lines();
    assert!(
        personality
            .lines()
            .all(|line| line.contains("@__CxxFrameHandler3(") || output.any(|kept| kept == line))
    );
}

#[test]
fn flags_choose_personality_placement_and_syntax() {
    assert!(on_clean("ir - --personality seh4").contains("@__security_cookie"));
    let stores = |placement| {
        on_clean(&format!("asm - --placement {placement}")).matches("# state = ").count()
    };
    assert_eq!(["every-call", "llvm", "fewest"].map(stores), [6, 4, 4]);
    assert!(on_clean("asm -").contains("%fs:0"));
    assert!(on_clean("asm - --syntax intel").contains("fs:[0]"));
}

#[test]
fn a_function_is_named_as_in_the_ir_or_the_source() {
    let by_symbol = on_clean("ir - --function ?work@@YAHH@Z");
    assert!(
        by_symbol.contains("define internal i32 @\"__ehhandler$")
            && !by_symbol.contains("target triple")
    );
    for name in ["work", "work(int)", "@\"?work@@YAHH@Z\""] {
        assert_eq!(on_clean(&format!("ir - --function {name}")), by_symbol);
    }
    for command in ["ir", "asm", "diff", "report", "link"] {
        let run = trylevel(&format!("{command} - --function wrok"), pasted::bytes("clean.ll"));
        assert!(
            run.status == 1 && run.stderr.contains("the input defines `work(int)`"),
            "{command}: {}",
            run.stderr
        );
    }
}

#[test]
fn files_as_people_save_them_give_the_same_assembly() {
    let clean = on_clean("asm -");
    for name in ["crlf-bom.ll", "utf16.ll", "fenced.ll", "nbsp.ll"] {
        let run = trylevel("asm -", pasted::bytes(name));
        assert_eq!((run.status, &run.stdout), (0, &clean), "{name}: {}", run.stderr);
    }
}

#[test]
fn a_fault_is_quoted_and_the_rest_still_prints() {
    let run = trylevel("asm -", TWO_FUNCTIONS);
    assert_eq!(run.status, 1);
    assert!(run.stdout.contains("_sound:") && !run.stdout.contains("_broken:"));
    expect![[r#"
        error: `rat` is not an instruction
         --> <stdin>:5:3
          |
        5 |   rat void
          |   ^^^
          |
          = help: did you mean `ret`?
    "#]]
    .assert_eq(&run.stderr);
}

#[test]
fn asm_and_run_are_for_win32_only() {
    for name in ["linux.ll", "windows-x64.ll"] {
        for command in ["asm -", "run -"] {
            let run = trylevel(command, pasted::bytes(name));
            assert_eq!((run.status, &*run.stdout), (1, ""), "{name}");
            assert!(run.stderr.contains("for Win32 only"), "{name}: {}", run.stderr);
        }
        assert_eq!(
            trylevel("ir - --stage personality", pasted::bytes(name)).stdout,
            pasted::text(name)
        );
    }
}

#[test]
fn other_kinds_of_input_are_refused_with_a_way_forward() {
    for name in ["source.cpp", "linux.ll", "windows-x64.ll"] {
        for command in ["ir -", "asm -", "diff -"] {
            let run = trylevel(command, pasted::bytes(name));
            assert_eq!((run.status, &*run.stdout), (1, ""), "{name}");
            assert!(run.stderr.contains("--target=i686-pc-windows-msvc"), "{name}: {}", run.stderr);
        }
    }
}

#[test]
fn exit_statuses() {
    for (args, status) in [
        ("", 2),
        ("ir", 2),
        ("ir - --personality x", 2),
        ("link", 2),
        ("ir no-such-file.ll", 1),
        ("ir -", 1),
    ] {
        let run = trylevel(args, "");
        assert_eq!((run.status, &*run.stdout), (status, ""), "{args}");
        assert!(!run.stderr.is_empty());
    }
}

#[test]
fn input_past_the_limit_is_refused() {
    let run = trylevel("ir -", vec![b' '; trylevel::command::MAX_INPUT + 1]);
    assert!(run.status == 1 && run.stderr.contains("32 MiB"), "{}", run.stderr);
}

#[test]
fn the_diff_shows_each_stage_with_reasons() {
    let diff = on_clean("diff - --personality seh3 --function work");
    let headings: Vec<_> =
        diff.lines().filter_map(|line| line.strip_prefix("work(int): ")).collect();
    assert_eq!(headings, ["Personality", "Registration", "State stores", "Assembly"]);
    assert!(
        diff.contains(
            "+   store i32 2, ptr record.state\n      | Stores state 2 (`inner` is alive"
        )
    );
    assert!(
        on_clean("diff - --exact").contains("getelementptr inbounds nuw %CXXExceptionRegistration")
    );
}

#[test]
fn the_users_text_cannot_steer_a_terminal() {
    let text =
        pasted::text("clean.ll").replace("?step@@YAXH@Z", "\\1B[2J") + "@x = \u{1b}[31m \u{9b}\n";
    let run = trylevel("diff -", text);
    assert!(
        run.stdout.contains("\\u{1b}[2J") && run.stderr.contains("\\u{1b}[31m"),
        "{}",
        run.stderr
    );
    assert!(!(run.stdout + &run.stderr).contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn the_report_is_the_librarys() {
    let printed: trylevel::Report =
        serde_json::from_str(&on_clean("report - --personality seh4")).unwrap();
    let options = trylevel::Options::default().personality(trylevel::Personality::Seh4);
    assert_eq!(printed, trylevel::report(&pasted::text("clean.ll"), &options));

    let run = trylevel("report -", TWO_FUNCTIONS);
    assert!(
        run.status == 1 && run.stdout.contains("\"faulty\"") && run.stderr.contains("<stdin>:5:3")
    );
}

#[test]
fn a_link_carries_the_source_and_the_flags() {
    let url =
        on_clean("link - --base https://example.org/play/#old --personality seh3 --function work");
    assert!(url.starts_with("https://example.org/play/#v1."));
    let settings = trylevel_link::decode(url.trim()).unwrap().settings;
    assert_eq!(
        (settings.personality, settings.function.as_deref()),
        (Some(trylevel_link::Personality::Seh3), Some("?work@@YAHH@Z"))
    );

    assert_eq!(trylevel(&format!("link --decode {url}"), "").stdout, pasted::text("clean.ll"));
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/work.trylevel.txt");
    std::fs::write(file, &url).unwrap();
    assert_eq!(trylevel(&format!("link --decode {file}"), "").stdout, pasted::text("clean.ll"));
    assert_eq!(trylevel("link --decode -", &url).stdout, pasted::text("clean.ll"));
    assert_eq!(trylevel("link --decode -", &url[..url.len() / 2]).status, 1);
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            trylevel(&format!("completions {shell}"), "").stdout.contains("personality"),
            "{shell}"
        );
    }
}

#[test]
fn check_takes_a_record_as_it_stands_and_other_ir_after_the_pass() {
    let passed = "ok: work (5 calls that can throw or fault, and 1 return";
    assert_eq!(on_clean("check - --placement fewest"), format!("{passed}, after the pass)\n"));
    let lowered = pasted::text("already-lowered.ll");
    assert_eq!(trylevel("check -", &lowered).stdout, format!("{passed}, as it stands)\n"));

    let wrong = trylevel("check -", lowered.replace("store i32 0,", "store i32 1,"));
    assert_eq!((wrong.status, &*wrong.stdout), (1, "FAILED: work (1 error, as it stands)\n"));
    assert!(
        wrong.stderr.contains("path `%entry` → `%invoke.cont` → `%invoke.cont2` → `%invoke.cont3`")
    );

    let bare = trylevel("check - --as-is", pasted::bytes("clean.ll"));
    assert!(bare.status == 1 && bare.stderr.contains("no record"), "{}", bare.stderr);
}

#[test]
fn each_pasted_sample_has_its_status_and_its_words() {
    for name in pasted::names() {
        let (status, words) = match name.trim_end_matches(".ll") {
            "vanished-try" => (0, "-fasync-exceptions"),
            "explorer-asm-pane" => (0, "lacks its metadata"),
            "explorer-ir-pane" | "function-only" => (0, "`nounwind`"),
            "already-lowered" => (0, "no second one"),
            "missing-bundle" => (0, "[ \"funclet\"(token %2) ]"),
            "truncated" => (1, "cut off"),
            "windows-x64" => (1, "no `fs:[0]` chain"),
            "linux" | "mingw" | "explorer-linux-demangled" => (1, "Itanium"),
            "source.cpp" => (1, "godbolt.org/clientstate/"),
            _ => (0, ""),
        };
        let run = trylevel("ir -", pasted::bytes(&name));
        assert_eq!(
            (run.status, run.stderr.is_empty()),
            (status, words.is_empty()),
            "{name}: {}",
            run.stderr
        );
        assert!(run.stderr.contains(words), "{name}: {}", run.stderr);
    }
    let sizeless = trylevel("asm -", pasted::bytes("function-only.ll"));
    assert!(
        sizeless.status == 1 && sizeless.stderr.contains("size of `%struct.Guard`"),
        "{}",
        sizeless.stderr
    );
    let sized = pasted::text("function-only.ll").replace("%struct.Guard", "i8");
    assert_eq!(trylevel("asm -", sized).status, 0);
}

const WASM_SETJMP: &str = "target triple = \"wasm32-unknown-emscripten\"
declare i32 @setjmp(ptr)
declare void @step()
define void @attempt(ptr %buffer) {
  %jumped = call i32 @setjmp(ptr %buffer)
  call void @step()
  ret void
}
";

#[test]
fn emscripten_lowers_what_its_flags_ask_for() {
    let lowered = |flags| {
        let run = trylevel(&format!("emscripten - {flags}"), WASM_SETJMP);
        assert_eq!((run.status, run.stderr.as_str()), (0, ""));
        run.stdout
    };
    assert_eq!(lowered("--exceptions"), WASM_SETJMP);
    assert!(lowered("--sjlj").contains("@__invoke_void(ptr @step)"));
    assert_eq!(lowered(""), lowered("--sjlj"));
    assert!(lowered("--sjlj --exceptions").contains("@__resumeException"));
    assert!(lowered("--wasm-sjlj --function attempt").contains("invoke void @step()"));
    assert_eq!(trylevel("emscripten - --wasm-sjlj --sjlj", WASM_SETJMP).status, 2);
    assert_eq!(trylevel("emscripten - --wasm-sjlj --exceptions", WASM_SETJMP).status, 2);
}

#[test]
fn emscripten_takes_any_landing_pads_and_locates_what_it_refuses() {
    let linux = trylevel("emscripten -", pasted::bytes("linux.ll"));
    assert_eq!((linux.status, linux.stderr.as_str()), (0, ""));
    assert!(linux.stdout.contains("@__THREW__") && !linux.stdout.contains("landingpad"));

    let refused = trylevel(
        "emscripten -",
        WASM_SETJMP.replace("@step()\n  ret", "@step(ptr @setjmp)\n  ret"),
    );
    assert_eq!(refused.status, 1);
    assert!(refused.stderr.contains("used as a value") && refused.stderr.contains("<stdin>:6:3"));
    for input in ["clean.ll", "source.cpp"] {
        assert_eq!(trylevel("emscripten -", pasted::bytes(input)).status, 1, "{input}");
    }
}

#[test]
fn run_prints_a_programs_output_and_exits_with_its_status() {
    let program = r#"target triple = "i686-pc-windows-msvc"
        @text = constant [3 x i8] c"hi\00"
        declare i32 @puts(ptr)
        define i32 @main() {
          %n = call i32 @puts(ptr @text)
          ret i32 7
        }"#;
    let plain = trylevel("run -", program);
    assert_eq!((plain.status, &*plain.stdout, &*plain.stderr), (7, "hi\n", ""));
    let traced = trylevel("run - --trace", program);
    assert_eq!(traced.stdout, "hi\n");
    assert!(traced.stderr.contains("running    The program prints `hi`."), "{}", traced.stderr);
    let stopped = trylevel("run - --max-steps 2", program);
    assert_eq!(stopped.status, 124);
    assert!(stopped.stderr.contains("limit of 2 steps"), "{}", stopped.stderr);
}

#[test]
fn run_takes_a_scenario_and_refuses_one_that_does_not_fit() {
    let run = |flags: &str| trylevel(&format!("run - {flags}"), pasted::bytes("clean.ll"));
    let switched = run("--entry work --arg -3 --call work#3=throw:int --switch store:work#3");
    assert_eq!(switched.status, 0);
    expect![[r#"
        note: Run `work(-3)`. `step` on line 27 throws `int`.
        note: `work` returns 42, and the run is over.
        note: A destructor is skipped. The runtime finds state 1 (inside the `try` at `%catch.dispatch`) in the record of `work`, where it should find state 2 (`inner` is alive; cleanup at `%ehcleanup`). It should destroy `inner`, and never does.
    "#]].assert_eq(&switched.stderr);
    assert_eq!(run("--call step=throw --outer-frame false").status, 3);
    assert_eq!(run("--call step=fault --outer-frame false").status, 139);
    assert!(run("--no-throw").stderr.contains("`work` returns 0"));
    assert!(run("--list").stdout.contains("store:?work@@YAHH@Z#3"));
    for flags in ["--entry nobody", "--call step", "--arg x", "--switch unlink:work#2"] {
        assert_eq!(run(flags).status, 1, "{flags}");
    }
}

#[test]
fn source_without_clang_says_how_to_get_it() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_trylevel"));
    let output = command.args(["run", "tests/typed/bank.cpp"]).env("PATH", "").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("apt install clang-22"));
}

#[test]
fn a_function_that_the_pass_refuses_gets_one_error() {
    let ir = include_str!("../../eh/tests/filetests/pad_inside_finally.ll");
    let run = trylevel("asm -", ir);
    assert_eq!((run.status, run.stderr.matches("error: ").count()), (1, 1), "{}", run.stderr);
}

#[test]
fn the_library_is_shown_when_asked_for() {
    let ir = include_str!("../../narration/tests/library.ll");
    for command in ["diff -", "run - --list", "run - --trace"] {
        let names_helper = |flag| {
            let run = trylevel(&format!("{command} {flag}"), ir);
            (run.stdout + &run.stderr).contains("unreadable_helper")
        };
        assert_eq!(["", "--library"].map(names_helper), [false, true], "{command}");
    }
}

#[test]
fn every_listed_name_is_accepted() {
    let ir = pasted::text("clean.ll").replace("?work@@YAHH@Z", "\\01@work@4");
    let listing = trylevel("run - --list", &ir).stdout;
    let keys = listing.lines().filter_map(|line| line.split_whitespace().next());
    let keys: Vec<_> = keys.filter(|key| key.contains('#')).collect();
    assert!(keys.contains(&"@work@4#1") && keys.contains(&"store:@work@4#2"), "{listing}");
    for key in keys {
        let flag = if key.contains(':') {
            format!("--switch {key}")
        } else {
            format!("--call {key}=return")
        };
        let run = trylevel(&format!("run - --list {flag}"), &ir);
        assert_eq!(run.status, 0, "{}", run.stderr);
    }
}
