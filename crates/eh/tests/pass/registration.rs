//! What is inserted, and that nothing else changes.

use crate::{added, common, registered};
use expect_test::expect;
use trylevel_eh::{Frame, Personality, Placement, Role, switch_personality};
use trylevel_ir::{Change, Op, print, verify};
use trylevel_testkit::{generate, pasted};

const ONE_CLEANUP: &str = "\
declare i32 @__CxxFrameHandler3(...)
declare void @step()
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %3 unwind label %1 ; may throw
1:
  %2 = cleanuppad within none []
  cleanupret from %2 unwind to caller
3:
  ret void
}
";

#[test]
fn cxx_record_link_store_unlink_and_thunk() {
    expect![[r#"
        %EHRegistrationNode = type { ptr, ptr }
        %CXXExceptionRegistration = type { ptr, %EHRegistrationNode, i32 }
        declare i32 @__CxxFrameHandler3(...)
        declare void @step()
        define void @f() personality ptr @__CxxFrameHandler3 {
          %eh.record = alloca %CXXExceptionRegistration, align 4
          call void @llvm.x86.seh.ehregnode(ptr %eh.record)
          %eh.esp = call ptr @llvm.stacksave.p0()
          %eh.saved_esp = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 0
          store ptr %eh.esp, ptr %eh.saved_esp, align 4
          %eh.state = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 2
          store i32 -1, ptr %eh.state, align 4
          %eh.node = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 1
          %eh.handler = getelementptr inbounds nuw %EHRegistrationNode, ptr %eh.node, i32 0, i32 1
          store ptr @"__ehhandler$f", ptr %eh.handler, align 4
          %eh.older = load ptr, ptr addrspace(257) null, align 4
          %eh.next = getelementptr inbounds nuw %EHRegistrationNode, ptr %eh.node, i32 0, i32 0
          store ptr %eh.older, ptr %eh.next, align 4
          store ptr %eh.node, ptr addrspace(257) null, align 4
          %eh.state.1 = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 2
          store i32 0, ptr %eh.state.1, align 4
          invoke void @step() to label %3 unwind label %1 ; may throw
        1:
          %2 = cleanuppad within none []
          cleanupret from %2 unwind to caller
        3:
          %eh.node.1 = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 1
          %eh.next.1 = getelementptr inbounds nuw %EHRegistrationNode, ptr %eh.node.1, i32 0, i32 0
          %eh.older.1 = load ptr, ptr %eh.next.1, align 4
          store ptr %eh.older.1, ptr addrspace(257) null, align 4
          ret void
        }

        declare ptr @llvm.x86.seh.lsda(ptr)

        define internal i32 @"__ehhandler$f"(ptr %exception, ptr %node, ptr %context, ptr %dispatcher) "safeseh" {
        entry:
          %eh.tables = call ptr @llvm.x86.seh.lsda(ptr @f)
          %verdict = tail call i32 @__CxxFrameHandler3(ptr inreg %eh.tables, ptr %exception, ptr %node, ptr %context, ptr %dispatcher)
          ret i32 %verdict
        }

        declare void @llvm.x86.seh.ehregnode(ptr)
        declare ptr @llvm.stacksave.p0()
    "#]].assert_eq(&common::transformed(ONE_CLEANUP, Placement::Llvm));
}

#[test]
fn the_cookie_masks_the_table_and_the_guard() {
    let text = ONE_CLEANUP.replace("__CxxFrameHandler3", "_except_handler4");
    expect![[r#"
        %EHRegistrationNode = type { ptr, ptr }
        %SEHExceptionRegistration = type { ptr, ptr, %EHRegistrationNode, i32, i32 }
        declare i32 @_except_handler4(...) "safeseh"
          %eh.record = alloca %SEHExceptionRegistration, align 4
          call void @llvm.x86.seh.ehregnode(ptr %eh.record)
          %eh.guard = alloca i32, align 4
          call void @llvm.x86.seh.ehguard(ptr %eh.guard)
          %eh.esp = call ptr @llvm.stacksave.p0()
          %eh.saved_esp = getelementptr inbounds nuw %SEHExceptionRegistration, ptr %eh.record, i32 0, i32 0
          store ptr %eh.esp, ptr %eh.saved_esp, align 4
          %eh.state = getelementptr inbounds nuw %SEHExceptionRegistration, ptr %eh.record, i32 0, i32 4
          store i32 -2, ptr %eh.state, align 4
          %eh.tables = call ptr @llvm.x86.seh.lsda(ptr @f)
          %eh.table_bits = ptrtoint ptr %eh.tables to i32
          %eh.cookie = load i32, ptr @__security_cookie, align 4
          %eh.table_masked = xor i32 %eh.table_bits, %eh.cookie
          %eh.scope_table = getelementptr inbounds nuw %SEHExceptionRegistration, ptr %eh.record, i32 0, i32 3
          store i32 %eh.table_masked, ptr %eh.scope_table, align 4
          %eh.cookie.1 = load i32, ptr @__security_cookie, align 4
          %eh.ebp = call ptr @llvm.frameaddress.p0(i32 0)
          %eh.ebp_bits = ptrtoint ptr %eh.ebp to i32
          %eh.ebp_masked = xor i32 %eh.ebp_bits, %eh.cookie.1
          store i32 %eh.ebp_masked, ptr %eh.guard, align 4
          %eh.node = getelementptr inbounds nuw %SEHExceptionRegistration, ptr %eh.record, i32 0, i32 2
          %eh.handler = getelementptr inbounds nuw %EHRegistrationNode, ptr %eh.node, i32 0, i32 1
          store ptr @_except_handler4, ptr %eh.handler, align 4
          %eh.older = load ptr, ptr addrspace(257) null, align 4
          %eh.next = getelementptr inbounds nuw %EHRegistrationNode, ptr %eh.node, i32 0, i32 0
          store ptr %eh.older, ptr %eh.next, align 4
          store ptr %eh.node, ptr addrspace(257) null, align 4
          %eh.state.1 = getelementptr inbounds nuw %SEHExceptionRegistration, ptr %eh.record, i32 0, i32 4
          store i32 0, ptr %eh.state.1, align 4
          %eh.node.1 = getelementptr inbounds nuw %SEHExceptionRegistration, ptr %eh.record, i32 0, i32 2
          %eh.next.1 = getelementptr inbounds nuw %EHRegistrationNode, ptr %eh.node.1, i32 0, i32 0
          %eh.older.1 = load ptr, ptr %eh.next.1, align 4
          store ptr %eh.older.1, ptr addrspace(257) null, align 4
        declare void @llvm.x86.seh.ehregnode(ptr)
        declare void @llvm.x86.seh.ehguard(ptr)
        declare ptr @llvm.stacksave.p0()
        declare ptr @llvm.x86.seh.lsda(ptr)
        @__security_cookie = external global i32
        declare ptr @llvm.frameaddress.p0(i32)
    "#]].assert_eq(&added(&text, &common::transformed(&text, Placement::Llvm)));
}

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
fn declarations_are_made_once_and_the_modules_own_are_reused() {
    let second = ONE_CLEANUP[ONE_CLEANUP.find("define").unwrap()..].replace("@f(", "@g(");
    let own = "%EHRegistrationNode = type { ptr, ptr }\ndeclare ptr @llvm.stacksave.p0()\n";
    let output = common::transformed(&format!("{own}{ONE_CLEANUP}{second}"), Placement::Llvm);
    for once in [
        "%EHRegistrationNode =",
        "%CXXExceptionRegistration =",
        "declare ptr @llvm.stacksave",
        "declare ptr @llvm.x86.seh.lsda",
    ] {
        assert_eq!(output.matches(once).count(), 1, "{once}");
    }
}

#[test]
fn names_that_the_user_has_taken_are_avoided() {
    let taken = "%EHRegistrationNode = type { i8 }\n@\"__ehhandler$f\" = global i8 0\n";
    let text =
        format!("{taken}{}", ONE_CLEANUP.replace("  invoke", "  %eh.record = alloca i8\n  invoke"));
    let output = common::transformed(&text, Placement::Llvm);
    for fresh in ["%EHRegistrationNode.0 = type", "%eh.record.1 = alloca", "@\"__ehhandler$f.1\"("]
    {
        assert!(output.contains(fresh), "{fresh} is not in\n{output}");
    }
    assert_eq!(verify(&common::module(&output)), []);
}

#[test]
fn a_block_with_calls_that_two_funclets_share_is_copied() {
    let text = include_str!("../cases/shared_block.ll");
    let output = common::transformed(text, Placement::Llvm);
    let from_fail = &output[output.find("\nfail:").unwrap()..output.find("\n}").unwrap()];
    expect![[r#"

        fail:
          %code = phi i32 [ 2, %catch ]
          %twice = add i32 %code, %code
          %eh.state.2 = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 2
          store i32 1, ptr %eh.state.2, align 4
          call void @give_up(i32 %twice)
          unreachable
        done:
          %eh.node.1 = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 1
          %eh.next.1 = getelementptr inbounds nuw %EHRegistrationNode, ptr %eh.node.1, i32 0, i32 0
          %eh.older.1 = load ptr, ptr %eh.next.1, align 4
          store ptr %eh.older.1, ptr addrspace(257) null, align 4
          ret void

        fail.for.entry:
          %code.for.entry = phi i32 [ 1, %entry ]
          %twice.for.entry = add i32 %code.for.entry, %code.for.entry
          %eh.state.3 = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 2
          store i32 -1, ptr %eh.state.3, align 4
          call void @give_up(i32 %twice.for.entry)
          unreachable"#]].assert_eq(from_fail);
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
