//! What a reader sees: the text, the reasons and the messages. No outside tool is needed.

use trylevel_emscripten::{Modes, Overhead, Sjlj, lower};
use trylevel_ir::{Change, Module, print, read};
use trylevel_testkit::filetest::{self, Findings, Message};

const EXCEPTIONS: Option<Modes> = Modes::new(true, false, false);
const SJLJ: Option<Modes> = Modes::new(false, true, false);
const BOTH: Option<Modes> = Modes::new(true, true, false);
const WASM_SJLJ: Option<Modes> = Modes::new(false, false, true);

/// A file names its modes in a line `; modes: ...`. Its output is the lowered text or, if there are
/// errors, the functions that were lowered all the same.
#[test]
fn filetests() {
    filetest::run("tests/filetests", |file| {
        let mut findings = Findings::default();
        for name in file.setting("modes").unwrap().split(' ') {
            let modes = Modes::new(name == "exceptions", name == "sjlj", name == "wasm-sjlj");
            let mut module = read(&*file.input).module;
            let errors = lower(&mut module, modes.unwrap());
            findings.output += &match errors[..] {
                [] => marked_text(&module),
                _ => format!("{name} still lowers: {}\n", changed_functions(&module)),
            };
            findings.messages.extend(errors.into_iter().map(|error| Message {
                span: error.span.range(),
                kind: format!("error under {name}"),
                text: error.message,
            }));
        }
        findings
    });
}

/// With `+` before inserted lines and `~` before edited ones.
fn marked_text(module: &Module) -> String {
    let show = |line: print::Line| match line.change {
        Change::Untouched => format!(" {}\n", line.text),
        Change::Edited => format!("~{}\n", line.text),
        Change::Inserted => format!("+{}\n", line.text),
    };
    let lines = print::lines(module, &module.items).into_iter();
    lines.filter(|line| !line.text.starts_with(';')).map(show).collect()
}

fn changed_functions(module: &Module) -> String {
    let changed = module
        .bodies()
        .filter(|(_, body)| body.insts.values().any(|it| it.origin.change != Change::Untouched));
    changed.map(|(id, _)| format!("@{} ", module.globals[id].name)).collect()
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
