//! What is inserted, and that nothing else changes.

use crate::{common, registered};
use expect_test::expect;
use trylevel_eh::{
    Frame, LeftAlone, Lowering, Outcome, Personality, Placement, Role, switch_personality,
};
use trylevel_ir::{Change, Op, print};
use trylevel_testkit::{generate, pasted};

#[test]
fn every_source_line_survives_byte_for_byte_and_in_order() {
    for name in ["clean.ll", "debug-info.ll", "typed-pointers.ll", "rustc.ll", "crlf-bom.ll"] {
        let text = pasted::text(name);
        let output = common::transformed(&text, Placement::Llvm);
        assert!(output.len() > text.len(), "{name}");
        let mut lines = output.split_inclusive('\n');
        for line in text.split_inclusive('\n') {
            assert!(lines.any(|kept| kept == line), "{name} lost {line:?}");
        }
    }
}

#[test]
fn every_changed_line_has_a_reason_in_words() {
    for target in Personality::ALL {
        for kind in [generate::Personality::Cxx, generate::Personality::Seh3] {
            let mut module = common::module(&generate::funclet_module(1, kind));
            switch_personality(&mut module, target);
            let module = common::lowered(module, Placement::Fewest);
            for line in print::lines(&module, &module.items) {
                let Some(origin) = line.origin.filter(|it| it.change != Change::Untouched) else {
                    continue;
                };
                let body = match line.key.subject {
                    print::Subject::Inst(id, _) | print::Subject::Label(id, _) => module.body(id),
                    _ => None,
                };
                let words = origin.reason.as_ref().unwrap().explain(&module, body, &str::to_owned);
                assert!(words.ends_with('.') && words.len() > 20, "{}: {words:?}", line.text);
            }
        }
    }
}

#[test]
fn llvms_own_output_is_read_back_with_the_same_roles_as_ours() {
    let roles = |text: &str| {
        let (module, _) = registered(text);
        let id = module.global_named("?work@@YAHH@Z").unwrap();
        let (frame, body) = (Frame::of(&module, id).unwrap().unwrap(), module.body(id).unwrap());
        let stores = body.walk().filter(|&(_, inst)| matches!(body.op(inst), Op::Store { .. }));
        stores.filter_map(|(_, inst)| frame.roles[inst]).collect::<Vec<Role>>()
    };
    let ours = roles(&common::transformed(&pasted::text("clean.ll"), Placement::Llvm));
    assert_eq!(ours, roles(&pasted::text("already-lowered.ll")));
    expect!["[Sets(SavedEsp), StoresState(Some(State(-1))), Sets(Handler), Sets(Next), Link, StoresState(Some(State(1))), StoresState(Some(State(2))), StoresState(Some(State(0))), Unlink]"].assert_eq(&format!("{ours:?}"));
}

#[test]
fn llvms_own_output_and_a_dropped_try_are_left_alone() {
    let why = |name| {
        let text = pasted::text(name);
        let (module, mut lowering) = registered(&text);
        assert_eq!(print::module(&module), text);
        lowering.outcomes.remove(0).1
    };
    assert!(matches!(why("already-lowered.ll"), Outcome::LeftAlone(LeftAlone::AlreadyLowered)));
    assert!(matches!(why("vanished-try.ll"), Outcome::LeftAlone(LeftAlone::VanishedTry(_))));
}

#[test]
fn a_function_past_the_limit_on_shared_blocks_gets_no_record() {
    let outcome = |catches: usize| {
        let handlers: Vec<_> = (0..catches).map(|n| format!("label %catch{n}")).collect();
        let mut text = format!(
            "declare i32 @__CxxFrameHandler3(...)
            declare void @step()
            define void @f() personality ptr @__CxxFrameHandler3 {{
              invoke void @step() to label %shared unwind label %dispatch
            dispatch:
              %switch = catchswitch within none [{}] unwind to caller\n",
            handlers.join(", ")
        );
        for n in 0..catches {
            text += &format!(
                "catch{n}:\n%pad{n} = catchpad within %switch [ptr null, i32 64, ptr null]\nbr label %shared\n"
            );
        }
        text += &format!("shared:\n{}unreachable\n}}", "call void @step()\n".repeat(1000));
        registered(&text).1
    };
    assert!(matches!(outcome(2).outcomes[0].1, Outcome::Transformed(_)));
    let Lowering { outcomes, diagnostics, .. } = outcome(110);
    assert!(matches!(outcomes[0].1, Outcome::Faulty));
    assert!(diagnostics[0].is_error() && diagnostics[0].message.contains("limit of 100000"));
}
