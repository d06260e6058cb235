//! Programs whose personality was switched do what their notes promise.
//!
//! Wine cannot judge the notes on `throw;` and on the thrown object's destructor. The programs
//! `switched_to_*` do, which were recorded on Microsoft's runtime.

use std::collections::HashSet;
use trylevel_eh::{Loss, Personality, Placement, register, switch_personality};
use trylevel_ir::{Severity, read};
use trylevel_testkit::wine::{self, Run, UNHANDLED_EXCEPTION};
use trylevel_testkit::{Language, Level, Program, check_all, compare, programs};
use trylevel_x86::listing::{self, Syntax};

/// The assembly after the switch, and what the switch says it lost.
fn switched(program: &Program, level: Level, target: Personality) -> (String, HashSet<Loss>) {
    let mut module = read(program.ir(level)).module;
    let notes = switch_personality(&mut module, target);
    register(&mut module).store_states(&mut module, Placement::Llvm);
    let (machine, errors) = trylevel_x86::compile(&module);
    assert_eq!(errors, []);
    (listing::text(&machine, Syntax::Att), notes.iter().map(|note| note.loss).collect())
}

/// The milder notes are about faults and the thrown object's destructor, which these do not show.
#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn programs_without_a_warning_print_what_they_printed_before() {
    let cases = [
        (Level::O0, Personality::Seh3),
        (Level::O2, Personality::Seh4),
        (Level::O0, Personality::Cxx),
        (Level::O2, Personality::Cxx),
    ];
    let compared = std::sync::Mutex::new(Vec::new());
    check_all(programs(), |program| {
        for (level, target) in cases {
            let has_other_family =
                if target.is_seh() { !program.uses_seh() } else { program.uses_seh() };
            let wine_crashes = target == Personality::Seh4 && program.source.contains("longjmp");
            if !has_other_family || wine_crashes {
                continue;
            }
            let (assembly, losses) = switched(program, level, target);
            if losses.iter().all(|loss| loss.severity() != Severity::Warning) {
                compared.lock().unwrap().push(target);
                program
                    .check_assembly(&assembly)
                    .map_err(|why| format!("{level} as {target:?}: {why}"))?;
            }
        }
        Ok(())
    });
    let count = |target| compared.lock().unwrap().iter().filter(|&&it| it == target).count();
    assert!(
        count(Personality::Seh3) >= 20
            && count(Personality::Seh4) >= 20
            && count(Personality::Cxx) >= 4
    );
}

const PRELUDE: &str = r#"
    extern "C" int printf(const char *, ...);
    extern "C" void __stdcall RaiseException(unsigned, unsigned, unsigned, const unsigned *);
    struct Loud { int id; ~Loud() { printf("~%d ", id); } };
    __declspec(noinline) void raise() { RaiseException(0xE0000001, 0, 0, 0); }
    __declspec(noinline) void fail() { throw 7; }
    int *volatile nowhere;
"#;

/// Checks that the switch notes `loss`, and that the program prints `before` as written.
fn after_switch(source: &str, target: Personality, loss: Loss, before: &str) -> Run {
    let program = Program::new("promise", Language::Cxx, format!("{PRELUDE}\n{source}"));
    compare::same_text(&program.expected(), before).unwrap();
    let (assembly, losses) = switched(&program, Level::O0, target);
    assert!(losses.contains(&loss), "{losses:?}");
    wine::run_assembly(&assembly).unwrap()
}

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn under_seh_a_caught_reference_is_overwritten_by_the_next_call() {
    let source = r#"
        __declspec(noinline) void use_stack() { volatile int room[64]; for (int i = 0; i < 64; i++) room[i] = 9; }
        int main() { try { fail(); } catch (int &e) { int first = e; use_stack(); printf("%d %d", first, e == 7); } }"#;
    assert_eq!(
        after_switch(source, Personality::Seh3, Loss::DanglingReference, "7 1").stdout,
        "7 0"
    );
}

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn under_seh_faults_reach_cleanups_and_catch_all() {
    let source = r#"
        void inner() { try { Loud local{1}; raise(); } catch (...) { printf("catch "); } }
        int main() { __try { inner(); } __except (1) { printf("except "); } }"#;
    for loss in [Loss::CatchAllTakesFaults, Loss::CleanupsRunForFaults] {
        assert_eq!(after_switch(source, Personality::Seh3, loss, "except ").stdout, "~1 catch ");
    }
}

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn under_seh_a_fault_in_a_plain_call_escapes_an_asynchronous_try() {
    let source = r#"// flags: -fasync-exceptions
        __declspec(noinline) int load() { return *nowhere; }
        __declspec(noinline) void pass(int n) { if (n) fail(); }
        int main() { try { pass(0); load(); } catch (...) { printf("catch "); } }"#;
    let run = after_switch(source, Personality::Seh3, Loss::FaultInPlainCall, "catch ");
    assert_eq!((run.stdout.as_str(), run.status), ("", Some(UNHANDLED_EXCEPTION)));
}

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn under_cxx_a_filter_neither_runs_nor_declines() {
    let source = r#"int main() {
        __try { __try { raise(); } __except (printf("filter "), 0) { printf("inner "); } } __except (1) { printf("outer "); } }"#;
    assert_eq!(
        after_switch(source, Personality::Cxx, Loss::Filter, "filter outer ").stdout,
        "inner "
    );
}

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn under_cxx_the_exception_code_is_not_saved() {
    let source = r#"int main() { __try { raise(); } __except (1) { printf("%d", _exception_code() == 0xE0000001); } }"#;
    assert_eq!(after_switch(source, Personality::Cxx, Loss::FilterResult, "1").stdout, "0");
}

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn under_cxx_a_fault_in_a_callee_is_still_caught_and_runs_destructors_on_its_way() {
    let source = r#"
        __declspec(noinline) int load() noexcept { return *nowhere; }
        void inner() { Loud local{1}; raise(); }
        int main() {
          __try { load(); } __except (1) { printf("load "); }
          __try { inner(); } __except (1) { printf("inner "); }
        }"#;
    assert_eq!(
        after_switch(source, Personality::Cxx, Loss::BecomesAsynchronous, "load inner ").stdout,
        "load ~1 inner "
    );
}

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn under_cxx_a_fault_ahead_of_the_first_call_is_not_caught() {
    let source = r#"// flags: -fasync-exceptions
        int main() { __try { *nowhere = 1; } __except (1) { printf("except "); } }"#;
    let run = after_switch(source, Personality::Cxx, Loss::FaultOutsideCall, "except ");
    assert_eq!((run.stdout.as_str(), run.status), ("", Some(UNHANDLED_EXCEPTION)));
}
