//! The simulator against what Microsoft's runtime was recorded to do, and where no recording can tell.

mod common;

use expect_test::{Expect, expect};
use trylevel_testkit::compare::same_text;
use trylevel_testkit::microsoft::{self, RECORDED_SEEDS, random_ir, transcript};
use trylevel_testkit::{Language, Level, Program, check_all, par_map};
use trylevel_x86::machine::{Item, Operand, Role};

const PRELUDE: &str = r#"
extern "C" int printf(const char *, ...);
extern "C" void __stdcall RaiseException(unsigned, unsigned, unsigned, const unsigned *);
struct Noisy { const char *name; ~Noisy() { printf("~%s ", name); } };
void fail(int value) { throw value; }
"#;

fn ir(source: &str) -> String {
    Program::new("windows", Language::Cxx, format!("{PRELUDE}{source}")).ir(Level::O0)
}

fn check(ir: &str, expected: Expect) {
    let (output, end) = common::run_main(ir);
    let end = format!("{end:?}");
    expected.assert_eq(&format!("{output}=> {}", end.split(" {").next().unwrap()));
}

#[test]
#[ignore = "needs LLVM 22"]
fn programs_print_what_they_print_on_microsofts_runtime() {
    check_all(microsoft::programs(), |program| {
        same_text(&common::run_main(&common::as_recorded(program)).0, &program.expected())
    });
}

#[test]
#[ignore = "needs LLVM 22"]
fn random_programs_print_what_they_print_on_microsofts_runtime() {
    let simulated = par_map(&RECORDED_SEEDS.collect::<Vec<_>>(), |&seed| {
        let (output, end) = common::run_main(&random_ir(seed));
        transcript(seed, &output, end.status() == 0)
    });
    let recorded = std::fs::read_to_string(microsoft::recording()).unwrap();
    same_text(&simulated.concat(), &recorded).unwrap();
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_destructor_that_throws_during_an_unwind_terminates() {
    let source = r#"
        struct Bad { ~Bad() noexcept(false) { printf("~bad "); fail(2); } };
        int main() { try { Noisy outer{"outer"}; Bad bad; fail(1); } catch (int) { printf("caught "); } }"#;
    check(&ir(source), expect!["~bad => Terminated(ThrowWhileUnwinding)"]);
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_rethrow_of_nothing_terminates() {
    check(
        &ir("int main() { try { throw; } catch (...) {} }"),
        expect!["=> Terminated(NothingToRethrow)"],
    );
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_standard_ellipsis_takes_no_fault() {
    let source = "// flags: -fasync-exceptions\nint main() { try { RaiseException(1, 0, 0, 0); } catch (...) { printf(\"caught \"); } }";
    let any = ir(source);
    check(&any, expect!["caught => Exited(0)"]);
    check(&any.replace("[ptr null, i32 0,", "[ptr null, i32 64,"), expect!["=> Unhandled(Other"]);
}

#[test]
#[ignore = "needs LLVM 22"]
fn an_overwritten_record_is_fatal() {
    let overwriting = |word: i32| {
        ir(&format!(
            "void overflow(int *frame) {{ frame[{word}] += 4; RaiseException(1, 0, 0, 0); }}
             int main() {{ __try {{ overflow((int *)__builtin_frame_address(0)); }} __except (1) {{}} }}"
        ))
    };
    let with_cookie = |word| overwriting(word).replace("_except_handler3", "_except_handler4");
    let (scope_table, handler, guard) = (-2, -3, -7);
    check(&overwriting(handler), expect!["=> UnsafeHandler"]);
    check(&with_cookie(scope_table), expect!["=> BadCookie"]);
    check(&with_cookie(guard), expect!["=> BadCookie"]);
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_step_over_an_instruction_of_unknown_length_stops_the_run() {
    for length in [2, 4, 8] {
        let source = format!(
            "int *volatile nowhere; void fault() {{ *nowhere = 1; printf(\"on \"); }}
             int main() {{ __try {{ fault(); }} __except (((int **)_exception_info())[1][46] += {length}, -1) {{}} }}"
        );
        check(&ir(&source), expect!["=> CodeAsBytes"]);
    }
    check(&ir("int main() { return *(char *)fail; }"), expect!["=> CodeAsBytes"]);
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_state_outside_the_running_catch_aborts() {
    let source = r#"
        void spoil() { ((int *)__builtin_frame_address(1))[-1] = -1; fail(2); }
        void inner() { try { fail(1); } catch (int) { spoil(); } }
        int main() { try { inner(); } catch (int) { printf("caught "); } }"#;
    check(&ir(source), expect!["=> StateOutsideCatch"]);
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_state_store_writes_its_operand_whatever_its_role_says() {
    let source = r#"int main() { try { fail(1); } catch (int) { printf("caught "); } }"#;
    let mut program = common::compiled(&ir(source));
    for line in program.units.iter_mut().flat_map(|unit| &mut unit.code) {
        if let (Role::StoreState(0), Item::Inst(store)) = (line.role, &mut line.item)
            && let Operand::Imm(state) = &mut store.src
        {
            state.offset = -1;
        }
    }
    let image = common::loaded(program);
    let (output, end) = common::run(&image, common::from_main(&image));
    assert_eq!((output.as_str(), end.status()), ("", 3));
}
