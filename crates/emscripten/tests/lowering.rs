//! What a reader sees: the text, the reasons and the messages. No outside tool is needed.

use expect_test::{Expect, expect};
use trylevel_emscripten::{Modes, Overhead, Sjlj, lower};
use trylevel_ir::{Change, LineIndex, print, read};

const EXCEPTIONS: Option<Modes> = Modes::new(true, false, false);
const SJLJ: Option<Modes> = Modes::new(false, true, false);
const BOTH: Option<Modes> = Modes::new(true, true, false);
const WASM_SJLJ: Option<Modes> = Modes::new(false, false, true);

/// The lowered text, with `+` before inserted lines and `~` before edited ones.
fn check(ir: &str, modes: Option<Modes>, expected: Expect) {
    let mut module = read(ir).module;
    assert_eq!(lower(&mut module, modes.unwrap()), []);
    let show = |line: print::Line| {
        let mark = match line.change {
            Change::Untouched => ' ',
            Change::Edited => '~',
            Change::Inserted => '+',
        };
        format!("{mark}{}", line.text).trim_end().to_owned() + "\n"
    };
    expected
        .assert_eq(&print::lines(&module, &module.items).into_iter().map(show).collect::<String>());
}

#[test]
fn an_invoke_keeps_the_users_numbers_and_comments() {
    let ir = "\
define i32 @f() personality ptr null {
  %1 = invoke i32 @g() to label %2 unwind label %3 ; may throw
2:
  ret i32 %1
3:
  %4 = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %4
}
declare i32 @g()
";
    check(
        ir,
        EXCEPTIONS,
        expect![[r#"
         define i32 @f() personality ptr null {
        +  store i32 0, ptr @__THREW__, align 4
        ~  %1 = call cc99 i32 @__invoke_i32(ptr @g) ; may throw
        +  %threw = load i32, ptr @__THREW__, align 4
        +  store i32 0, ptr @__THREW__, align 4
        +  %thrown = icmp eq i32 %threw, 1
        +  br i1 %thrown, label %3, label %2
         2:
           ret i32 %1
         3:
        +  %exception = call ptr @__cxa_find_matching_catch_2()
        +  %pair = insertvalue { ptr, i32 } poison, ptr %exception, 0
        +  %selector = call i32 @getTempRet0()
        ~  %4 = insertvalue { ptr, i32 } %pair, i32 %selector, 1
        +  %exception.1 = extractvalue { ptr, i32 } %4, 0
        +  call void @__resumeException(ptr %exception.1)
        ~  unreachable
         }
         declare i32 @g()
        +@__THREW__ = external thread_local global i32
        +declare i32 @__invoke_i32(ptr) "wasm-import-module"="env" "wasm-import-name"="__invoke_i32"
        +declare ptr @__cxa_find_matching_catch_2() "wasm-import-module"="env" "wasm-import-name"="__cxa_find_matching_catch_2"
        +declare i32 @getTempRet0() nounwind
        +declare void @__resumeException(ptr) noreturn
    "#]],
    );
}

#[test]
fn a_deleted_setjmp_stays_defined_for_a_debug_record() {
    let ir = "\
define i32 @f(ptr %buffer) {
  %r = call i32 @setjmp(ptr %buffer)
    #dbg_value(i32 %r, !1, !DIExpression(), !2)
  ret i32 %r
}
declare i32 @setjmp(ptr)
";
    check(
        ir,
        SJLJ,
        expect![[r#"
         define i32 @f(ptr %buffer) {
        ~  %r = bitcast i32 0 to i32
             #dbg_value(i32 %r, !1, !DIExpression(), !2)
        ~  ret i32 0
         }
         declare i32 @setjmp(ptr)
    "#]],
    );
}

#[test]
fn every_changed_line_has_a_reason() {
    for (ir, modes) in [
        (include_str!("corners/calls.ll"), EXCEPTIONS),
        (include_str!("corners/needless-invokes.ll"), BOTH),
        (include_str!("corners/jumps.ll"), BOTH),
        (include_str!("corners/jumps.ll"), WASM_SJLJ),
        (include_str!("corners/pad-phis.ll"), WASM_SJLJ),
    ] {
        let mut module = read(ir).module;
        lower(&mut module, modes.unwrap());
        for (_, body) in module.bodies() {
            let labels = body.order.iter().map(|&block| &body.blocks[block].origin);
            let origins = body.walk().map(|(_, inst)| &body.insts[inst].origin).chain(labels);
            for origin in origins.filter(|origin| origin.change != Change::Untouched) {
                let text =
                    origin.reason.as_ref().unwrap().explain(&module, Some(body), &str::to_owned);
                assert!(
                    text.ends_with('.') && !text.contains('{') && !text.contains("`__invoke"),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn what_cannot_be_lowered_is_located_and_stays_local() {
    let ir = include_str!("refused.ll");
    let mut report = String::new();
    for modes in [EXCEPTIONS, SJLJ, WASM_SJLJ] {
        let mut module = read(ir).module;
        for error in lower(&mut module, modes.unwrap()) {
            let at = LineIndex::new(ir).position(ir, error.span.start);
            report += &format!("{}:{}: {}\n", at.line, at.column, error.message);
            let body = module.body(error.function.unwrap()).unwrap();
            assert!(
                body.walk().all(|(_, inst)| body.insts[inst].origin.change == Change::Untouched)
            );
        }
        assert_eq!(print::module(&module).contains("@__wasm_setjmp("), modes != EXCEPTIONS);
        report += "\n";
    }
    expect![[r#"
        32:3: Emscripten's lowering of exceptions needs landing pads, but this is a funclet pad
        43:3: an exception must be a pair of a pointer and an `i32` selector here

        9:3: `setjmp` is used as a value, but it can only be called directly
        15:3: this function calls `setjmp` and also has an `invoke`
        25:3: `EM_ASM` cannot be used in a function that calls `setjmp`
        30:3: this function calls `setjmp` and also has an `invoke`
        42:3: this call of `setjmp` does not take one pointer and return `i32`

        9:3: `setjmp` is used as a value, but it can only be called directly
        25:3: `EM_ASM` cannot be used in a function that calls `setjmp`
        35:3: `setjmp` cannot be called inside a catch or a cleanup
        42:3: this call of `setjmp` does not take one pointer and return `i32`

    "#]]
    .assert_eq(&report);
}

#[test]
fn the_wasm_mode_goes_with_no_other() {
    assert_eq!(Modes::new(true, false, true), None);
    assert_eq!(Modes::new(false, true, true), None);
}

#[test]
fn the_default_modes_suit_the_module() {
    let suiting = |ir| {
        let modes = Modes::suiting(&read(ir).module);
        (modes.exceptions(), modes.sjlj())
    };
    assert_eq!(suiting(include_str!("corners/calls.ll")), (true, None));
    assert_eq!(suiting(include_str!("corners/jumps.ll")), (false, Some(Sjlj::Emscripten)));
    assert_eq!(
        suiting(include_str!("corners/needless-invokes.ll")),
        (true, Some(Sjlj::Emscripten))
    );
    assert_eq!(suiting(include_str!("corners/pad-phis.ll")), (false, Some(Sjlj::Wasm)));
}

#[test]
fn overhead_counts_only_the_path_on_which_nothing_is_thrown() {
    let ir = "
define void @f(ptr %buffer) {
  %jumped = call i32 @setjmp(ptr %buffer)
  call void @g()
  ret void
}
declare i32 @setjmp(ptr)
declare void @g()
";
    let overhead = |modes: Option<Modes>| {
        let mut module = read(ir).module;
        lower(&mut module, modes.unwrap());
        let Overhead { loads, stores, tests, calls, wrapped_calls } =
            Overhead::of(&module, module.bodies().next().unwrap().1);
        [loads, stores, tests, calls, wrapped_calls]
    };
    assert_eq!(overhead(EXCEPTIONS), [0, 0, 0, 0, 0]);
    // The flag and the value are read, and the flag is cleared twice. There is a test for a longjmp,
    // a call of `getTempRet0` and the switch on the label.
    assert_eq!(overhead(SJLJ), [2, 2, 2, 1, 1]);
    assert_eq!(overhead(BOTH), [2, 2, 3, 1, 1]);
    assert_eq!(overhead(WASM_SJLJ), [0, 0, 1, 0, 0]);
}
