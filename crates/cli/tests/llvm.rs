//! The command on C and C++, with the real clang.
//!
//! Each program in `typed/` prints its `.out`. GCC and its library recorded the portable ones.

mod source_marks;

use std::fs;
use std::path::Path;
use std::process::Command;

use expect_test::{expect, expect_file};
use trylevel_source::headers;
use trylevel_testkit::{check_all, par_map};

struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

fn run(command: &mut Command) -> Run {
    let output = command.env_remove("CLICOLOR_FORCE").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn trylevel(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_trylevel"));
    command.current_dir(folder).args(args.split_whitespace());
    command
}

/// Runs the command in a folder that holds these files.
fn with_files(files: &[(&str, &[u8])], args: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    run(&mut trylevel(folder.path(), args))
}

fn on_source(source: &str, args: &str) -> Run {
    with_files(&[("a.cpp", source.as_bytes())], &format!("{args} a.cpp"))
}

const TYPED: &str = "tests/typed";

/// The programs that ask for /EHa, or those that do not.
fn typed(is_asynchronous: bool) -> Vec<String> {
    let names =
        fs::read_dir(TYPED).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let source = |name: &String| fs::read_to_string(Path::new(TYPED).join(name)).unwrap();
    let sources = names.filter(|name| !name.ends_with(".out"));
    sources.filter(|name| source(name).starts_with("// eh: a") == is_asynchronous).collect()
}

fn check_outputs(names: Vec<String>, flags: &str) {
    check_all(names, |name| {
        let expected =
            fs::read_to_string(Path::new(TYPED).join(name).with_extension("out")).unwrap();
        let Run { status, stdout, stderr } =
            run(&mut trylevel(TYPED.as_ref(), &format!("run {name} {flags}")));
        if (status, &stdout) == (Some(0), &expected) && !stderr.contains("the simulator defines") {
            return Ok(());
        }
        Err(format!("status {status:?}\n{stdout}\nand not\n{expected}\n{stderr}"))
    });
}

#[test]
#[ignore = "needs LLVM 22"]
fn typed_programs_do_what_they_say_without_flags() {
    check_outputs([typed(false), typed(true)].concat(), "");
}

#[test]
#[ignore = "needs LLVM 22"]
fn typed_programs_do_the_same_under_eha() {
    // Under /EHa, clang does not enforce the `noexcept` that this one is about.
    let mut names = [typed(false), typed(true)].concat();
    names.retain(|name| name != "last_words.cpp");
    check_outputs(names, "--eh a --placement scopes");
}

#[test]
#[ignore = "needs LLVM 22"]
fn typed_programs_do_the_same_when_optimised() {
    // The optimiser drops the `new` that the first two want to fail. In the third it drops a catch
    // that can never start, so the search finds no handler and nothing is unwound.
    const CHANGED: [&str; 3] = ["casts.cpp", "safe_array.cpp", "throwing_destructor.cpp"];
    let is_safe = |name: &String| !CHANGED.contains(&name.as_str());
    let names = || typed(false).into_iter().filter(is_safe).collect();
    check_outputs(names(), "-O1 --eh s");
    check_outputs(names(), "-O 2 --eh s");
}

#[test]
#[ignore = "needs LLVM 22"]
fn typed_programs_compile_for_every_target() {
    check_all([typed(false), typed(true)].concat(), |name| {
        let source = fs::read_to_string(Path::new(TYPED).join(name)).unwrap();
        for target in ["win64", "linux", "emscripten"] {
            let run =
                run(&mut trylevel(TYPED.as_ref(), &format!("report {name} --target {target}")));
            let is_right = match target {
                "linux" | "emscripten" if source.contains("__try") => {
                    run.stderr.contains("`__try` is a feature of Windows")
                }
                // Its `what` lacks the `noexcept` that only Microsoft's compiler does without.
                "linux" | "emscripten" if name == "seh_class.cpp" => {
                    run.stderr.contains("more lax")
                }
                _ => {
                    run.status == Some(0)
                        && run.stdout.contains(&format!("\"scheme\": \"{target}\""))
                }
            };
            if !is_right {
                return Err(format!("{target}: {}", run.stderr));
            }
        }
        Ok(())
    });
}

#[test]
#[ignore = "needs LLVM 22"]
fn each_header_stands_alone_and_in_any_case() {
    check_all(headers::names(), |name| {
        let source = format!("#include <{}>\n#include <{name}>\n", name.to_uppercase());
        let is_c = name.ends_with(".h") && *name != "eh.h";
        let file = if is_c { "a.c" } else { "a.cpp" };
        let run = with_files(&[(file, source.as_bytes())], &format!("ir {file}"));
        let is_clean = run.status == Some(0) && !run.stdout.contains("define ");
        if is_clean { Ok(()) } else { Err(run.stderr + &run.stdout) }
    });
}

/// That is how the library's functions are told from the user's.
#[test]
#[ignore = "needs LLVM 22"]
fn the_headers_define_functions_only_in_std() {
    check_all(["containers.cpp", "slicing.cpp", "config.cpp", "shared_tree.cpp"], |name| {
        let ir =
            run(&mut trylevel(TYPED.as_ref(), &format!("ir {name} --stage personality"))).stdout;
        let ours = ir.lines().filter(|line| line.contains("!DIFile(filename: \"trylevel"));
        let files: Vec<String> =
            ours.map(|line| format!(" file: {},", line.split(' ').next().unwrap())).collect();
        let functions = ir.lines().filter(|line| line.contains("!DISubprogram"));
        let ours = functions.filter(|line| files.iter().any(|file| line.contains(file)));
        let tags: Vec<String> =
            ours.map(|line| format!("!dbg {} {{", line.split(' ').next().unwrap())).collect();
        let defined = ir.lines().filter(|line| tags.iter().any(|tag| line.ends_with(tag)));
        let (inside, outside): (Vec<&str>, Vec<&str>) =
            defined.partition(|line| line.split("\"(").next().unwrap().contains("std@@"));
        if inside.len() > 20 && outside.is_empty() { Ok(()) } else { Err(outside.join("\n")) }
    });
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_file_runs_however_it_was_saved() {
    let source = "#include \"mine.h\"\n#include <stdio.h>\nvoid main() { printf(\"é %d %d\", MINE, __LINE__); }\n";
    let utf16 = format!("\u{FEFF}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts =
        [format!("\u{FEFF}{source}"), source.replace('\n', "\r\n"), source.replace('\n', "\r")];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let run =
            with_files(&[("-A;b.CPP", &bytes), ("mine.h", b"#define MINE 7")], "run -- -A;b.CPP");
        assert_eq!((run.status, run.stdout.as_str()), (Some(0), "é 7 3"), "{}", run.stderr);
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn errors_are_shown_in_the_source() {
    let run = on_source(
        "#include <memory>\nauto é = \"😀\" + nope;\nauto p = std::make_unique<int>(\"x\");\n",
        "ir",
    );
    assert_eq!((run.status, run.stdout.as_str()), (Some(1), ""));
    let lines = run.stderr.lines().map(|line| line.split(", line ").next().unwrap());
    expect![[r#"
        error: use of undeclared identifier 'nope'
         --> a.cpp:2:16
          |
        2 | auto é = "😀" + nope;
          |                 ^^^^
        error: cannot initialize a new value of type 'int' with an lvalue of type 'const char[2]' (in <bits/unique_ptr.h>
         --> a.cpp:3:15
          |
        3 | auto p = std::make_unique<int>("x");
          |               ^^^^^^^^^^^"#]].assert_eq(&lines.collect::<Vec<_>>().join("\n"));
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_simulator_says_where_it_is_not_windows() {
    let source = r#"
        #include <iostream>
        int main() {
            int age = 0;
            std::cout << bool(std::cin >> age) << system("pause");
            try { for (;;) new char[1 << 20]; } catch (std::bad_alloc& e) { std::cout << e.what(); }
            char small[2];
            try { strcpy_s(small, "large"); } catch (...) { std::cout << "never"; }
        }"#;
    let run = on_source(source, "run");
    assert_eq!((run.status, run.stdout.as_str()), (Some(3), "00bad allocation"));
    expect![[r#"
        [trylevel: standard input is empty, so this read finds its end]
        [trylevel: `system` runs no command here]
        [trylevel: the simulated heap holds 64 MiB, so `new` fails sooner than on Windows]
        [trylevel: an _s function was given a null pointer or too small a buffer. That raises no exception: the library ends the process.]
        error: The program aborts.
    "#]].assert_eq(&run.stderr);

    let run = on_source("#include <cassert>\nint main() { assert(1 > 2); }", "run");
    assert!(
        run.stderr.starts_with("Assertion failed: 1 > 2, file a.cpp, line 2\n"),
        "{}",
        run.stderr
    );
}

#[test]
#[ignore = "needs LLVM 22"]
fn every_command_takes_source() {
    let source = "#include <string>\nvoid step();\nvoid f() { std::string s(\"x\"); step(); }\n";
    for (command, sign) in [
        ("ir", "addrspace(257)"),
        ("asm", "%fs:0"),
        ("diff", "record.state"),
        ("report", "\"transformed\""),
        ("check", "f"),
        ("emscripten", "__THREW__"),
        ("ir --eh a", "llvm.seh.scope.begin"),
    ] {
        let run = on_source(source, command);
        assert!(run.status == Some(0) && run.stdout.contains(sign), "{command}: {}", run.stderr);
    }
    let link = trylevel_link::decode(on_source(source, "link -O1").stdout.trim()).unwrap();
    assert!(link.ir.contains("invoke") && link.settings.source == source);
    assert_eq!(link.settings.compile.optimisation, Some(trylevel_link::Optimisation::O1));
}

#[test]
#[ignore = "needs LLVM 14 and 19"]
#[cfg(unix)]
fn plain_clang_serves_unless_it_is_an_older_llvm_than_the_headers_need() {
    let with_clang = |name: &str| {
        let path = std::env::var_os("PATH").unwrap();
        let real = std::env::split_paths(&path).map(|it| it.join(name)).find(|it| it.exists());
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(real.unwrap(), folder.path().join("clang")).unwrap();
        run(trylevel(TYPED.as_ref(), "run owners.cpp").env("PATH", folder.path()))
    };
    assert_eq!(with_clang("clang-19").stdout, include_str!("typed/owners.out"));
    assert!(with_clang("clang-14").stderr.contains("at version 14 it is too old"));
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_lost_fault_is_told_once_with_the_flag_that_mends_it() {
    let with_try =
        "int main() {\n  int *p = 0;\n  __try {\n    *p = 1;\n    main();\n  } __except (1) {}\n}";
    let with_catch =
        "int peek(int *p) {\n  return *p;\n}\nint main() { try { peek(0); } catch (...) {} }";
    for (source, flags, line, remedy, mended) in [
        (with_try, "--eh s", "line 4: ", "`--eh a`", "--eh a"),
        (with_catch, "--eh a", "line 2: ", "`--placement scopes`", "--eh a --placement scopes"),
    ] {
        let lost = on_source(source, &format!("run {flags}"));
        assert_eq!(
            (lost.status, lost.stderr.matches(remedy).count()),
            (Some(139), 1),
            "{}",
            lost.stderr
        );
        assert!(lost.stderr.contains(line), "{}", lost.stderr);
        let caught = on_source(source, &format!("run {mended}"));
        assert_eq!((caught.status, caught.stderr.as_str()), (Some(0), ""));
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_trace_leaves_out_our_headers_but_not_what_they_call() {
    let source = "#include <algorithm>\n#include <map>\n#include <string>\n#include <vector>
        struct Mine { ~Mine() {} };
        int main() {
          std::map<std::string, std::vector<Mine>> all;
          all[\"a\"].emplace_back();
          std::for_each(all.begin(), all.end(), [](auto &) {});
        }";
    let trace = on_source(source, "run --trace").stderr;
    let calls: Vec<_> =
        trace.lines().filter_map(|line| Some(line.split_once(" calls `")?.1)).collect();
    assert!(
        matches!(calls[..], [lambda, "Mine::~Mine`."] if lambda.starts_with("main::<lambda")),
        "{trace}"
    );
    assert!(on_source(source, "run --trace --library").stderr.contains("calls `std::vector<Mine>"));
}

const BITCODE: &[u8] = include_bytes!("../../source/tests/bitcode/x86-22.bc");

fn on_bitcode(bytes: &[u8], args: &str) -> Run {
    with_files(&[("a.bc", bytes)], &format!("{args} a.bc"))
}

#[test]
#[ignore = "needs LLVM 22"]
fn bitcode_is_read_as_llvm_dis_prints_it() {
    let sample = Path::new("../source/tests/bitcode");
    for name in ["x86-22.bc", "x86-14.bc"] {
        let theirs = run(Command::new("llvm-dis-22").arg(sample.join(name)).args(["-o", "-"]));
        let ours = run(&mut trylevel(sample, &format!("ir --stage personality {name}")));
        assert_eq!((ours.status, &*ours.stderr), (Some(0), ""));
        let instructions = |ir: &str| ir[ir.find("target triple").unwrap()..].to_owned();
        assert_eq!(instructions(&ours.stdout), instructions(&theirs.stdout));
    }
    let piped =
        run(trylevel(sample, "asm -").stdin(fs::File::open(sample.join("x86-22.bc")).unwrap()));
    assert!(piped.stdout.contains("%fs:0"), "{}", piped.stderr);
    assert_eq!(piped.stdout, on_bitcode(BITCODE, "asm").stdout);
}

#[test]
#[ignore = "needs LLVM 22"]
fn bitcode_keeps_its_target() {
    let x64 = on_bitcode(include_bytes!("../../source/tests/bitcode/x64-19.bc"), "ir");
    assert_eq!(x64.status, Some(1));
    assert!(x64.stderr.contains("this input is for 64-bit Windows"), "{}", x64.stderr);
    let apple = on_bitcode(include_bytes!("../../source/tests/bitcode/apple-22.bc"), "ir");
    assert!(apple.stderr.contains("Itanium scheme"), "{}", apple.stderr);
}

#[test]
#[ignore = "needs LLVM 22"]
fn damaged_bitcode_is_called_so() {
    let mut overwritten = BITCODE.to_vec();
    overwritten[400..1000].fill(0xFF);
    for bytes in [&BITCODE[..1000], &overwritten] {
        let run = on_bitcode(bytes, "ir");
        assert_eq!((run.status, &*run.stdout), (Some(1), ""));
        assert!(run.stderr.contains("a.bc: This bitcode is damaged"), "{}", run.stderr);
    }
}

/// A line `// options:` in a program gives the command more flags.
#[test]
#[ignore = "needs LLVM 22"]
fn a_trace_ends_by_saying_why_a_destructor_did_not_run() {
    let programs = fs::read_dir("tests/fates").unwrap().map(|it| it.unwrap().path());
    let mut paths: Vec<_> = programs.filter(|it| it.extension().unwrap() == "cpp").collect();
    paths.extend(["owners.cpp", "casts.cpp"].map(|name| Path::new(TYPED).join(name)));
    paths.sort();
    let fates = par_map(&paths, |path| {
        let source = fs::read_to_string(path).unwrap();
        let options = source.lines().find_map(|line| line.strip_prefix("// options:"));
        let args = format!("run {} --trace {}", path.display(), options.unwrap_or_default());
        let trace = run(&mut trylevel(".".as_ref(), &args)).stderr;
        let notes = trace.lines().filter_map(|line| line.strip_prefix("note: "));
        notes.fold(format!("# {}\n", path.file_name().unwrap().display()), |all, note| {
            all + note + "\n"
        })
    });
    expect_file!["fates/summaries.txt"].assert_eq(&fates.join("\n"));
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_trace_names_states_and_places_from_the_source() {
    let trace = run(&mut trylevel(TYPED.as_ref(), "run owners.cpp --trace")).stderr;
    let told = [
        "`main` stores state 3 on line 21: `moved` is alive.",
        "`Part::Part` throws `int` on line 9.",
        "state 3, which is inside the `try` on line 16, and the `catch (int)` on line 23 accepts `int`.",
        "calls the cleanup of state 3 to destroy `moved`.",
    ];
    for sentence in told {
        assert!(trace.contains(sentence), "{sentence} is not in\n{trace}");
    }
    assert!(!trace.contains('%'), "{trace}");
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_class_that_is_only_caught_has_the_bases_of_its_source() {
    let source = r#"
        #include <cstdio>
        #include <stdexcept>
        struct Error { int code; };
        struct Tag { int tag; };
        struct Direct : Error {};
        namespace io { typedef Direct Alias; class Deep : Tag, public Alias {}; }
        class Private : Error {};
        struct Twice : Direct, io::Deep {};
        struct Left : virtual Error {}; struct Right : virtual Error {}; struct Diamond : Left, Right {};
        template <class T> struct Of : Error { T value; };
        namespace { struct Hidden : Error {}; }
        struct Standard : std::out_of_range { using out_of_range::out_of_range; };
        void load();
        void fetch() {
          try {
            try { load(); }
            catch (Twice &) { throw; } catch (io::Deep &deep) { deep.code = 7; throw; }
            catch (Direct &) { throw; } catch (Private &) { throw; } catch (Diamond &) { throw; }
            catch (Of<int> &of) { throw; } catch (Hidden &) { throw; } catch (Standard &) { throw; }
            catch (Direct *) { throw; }
          }
          catch (Tag &) { printf("tag"); }
          catch (const Error &error) { printf("error %d", error.code); }
          catch (Error *) { printf("pointer"); }
          catch (std::exception &error) { printf("standard%s", error.what()); }
          catch (...) { printf("other"); }
        }"#;
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.cpp"), source).unwrap();
    let cases = [
        ("Direct", "error 0"),
        ("io::Deep", "error 7"),
        ("Private", "other"),
        ("Twice", "other"),
        ("Diamond", "error 0"),
        ("Of<int>", "error 0"),
        ("Hidden", "error 0"),
        ("Standard", "standard"),
        ("Direct*", "pointer"),
    ];
    check_all(cases.map(|(class, output)| format!("{class}={output}")), |case| {
        let (class, output) = case.split_once('=').unwrap();
        let args = format!("run a.cpp --entry fetch --call load=throw:{class}");
        let Run { stdout, stderr, .. } = run(&mut trylevel(folder.path(), &args));
        if stdout == output && !stderr.contains("does not say") {
            Ok(())
        } else {
            Err(stdout + &stderr)
        }
    });
}
