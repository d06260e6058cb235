//! What the checker accepts, what it rejects, and what it says.

mod common;

use common::*;
use expect_test::{Expect, expect};
use std::sync::atomic::{AtomicUsize, Ordering};
use trylevel_eh::Placement;
use trylevel_testkit::{check_all, pasted, seeds};

/// LLVM's output for a destructor inside a `try`, with one piece of text replaced.
#[track_caller]
fn check_edited(old: &str, new: &str, expected: Expect) {
    let ir = pasted::text("already-lowered.ll");
    assert!(ir.contains(old), "{old}");
    expected.assert_eq(&report(&read(&ir.replacen(old, new, 1))));
}

#[test]
fn every_placement_passes_on_random_functions() {
    check_all(seeds(90), |&seed| accepts_every_placement(&random_module(seed)));
}

#[test]
fn mutants_of_random_functions_fail() {
    let mutants = AtomicUsize::new(0);
    check_all(seeds(45), |&seed| {
        let ir = lowered_text(&random_module(seed), Placement::ALL[seed as usize / 3 % 4]);
        rejects_mutants(&ir, seed, 6).map(|count| _ = mutants.fetch_add(count, Ordering::Relaxed))
    });
    assert!(mutants.into_inner() > 200);
}

#[test]
fn counts_what_it_checked() {
    let module = read(&pasted::text("already-lowered.ll"));
    let verdicts: Vec<_> =
        module.bodies().filter_map(|(id, _)| trylevel_check::check(&module, id)).collect();
    assert!(
        matches!(&verdicts[..], [it] if it.passed() && (it.calls, it.returns) == (5, 1)),
        "{verdicts:?}"
    );
}

#[test]
fn a_missing_store() {
    check_edited(
        "store i32 2, ptr %9, align 4",
        "",
        expect![[r#"
        47: invoke void @"?step@@YAXH@Z"(i32 noundef %n)
          Error: this call of `step` needs state 2, but runs in state 1 on the path `%entry` → `%invoke.cont`
          help: store 2 in the record's state field before the call; as it is, an exception would skip the cleanup at `%ehcleanup`
          state 1 is stored here: 40: store i32 1, ptr %8, align 4
        53: invoke void @"?step@@YAXH@Z"(i32 noundef %add)
          Error: this call of `step` needs state 2, but runs in state 1 on the path `%entry` → `%invoke.cont` → `%invoke.cont2`
          help: store 2 in the record's state field before the call; as it is, an exception would skip the cleanup at `%ehcleanup`
          state 1 is stored here: 40: store i32 1, ptr %8, align 4
    "#]],
    );
    check_edited(
        "store i32 0, ptr %10, align 4",
        "",
        expect![[r#"
        61: invoke void @"?step@@YAXH@Z"(i32 noundef 0)
          Error: this call of `step` needs state 0, but runs in state 2 on the path `%entry` → `%invoke.cont` → `%invoke.cont2` → `%invoke.cont3`
          help: store 0 in the record's state field before the call; as it is, an exception would wrongly reach the cleanup at `%ehcleanup`
          state 2 is stored here: 46: store i32 2, ptr %9, align 4
    "#]],
    );
}

#[test]
fn a_store_of_something_else() {
    check_edited(
        "store i32 0, ptr %10",
        "store i32 7, ptr %10",
        expect![[r#"
        61: invoke void @"?step@@YAXH@Z"(i32 noundef 0)
          Error: this call of `step` needs state 0, but runs in state 7 on the path `%entry` → `%invoke.cont` → `%invoke.cont2` → `%invoke.cont3`
          help: store 0 in the record's state field before the call; as it is, the runtime would look for a row 7 that the table does not have
          state 7 is stored here: 60: store i32 7, ptr %10, align 4
    "#]],
    );
    check_edited(
        "store i32 0, ptr %10",
        "store i32 %n, ptr %10",
        expect![[r#"
        61: invoke void @"?step@@YAXH@Z"(i32 noundef 0)
          Error: this call of `step` needs state 0, but runs with no known state on the path `%entry` → `%invoke.cont` → `%invoke.cont2` → `%invoke.cont3`
          help: store 0 in the record's state field before the call
          this is not a constant: 60: store i32 %n, ptr %10, align 4
    "#]],
    );
}

#[test]
fn the_state_stays_as_a_catch_left_it() {
    let call = "call void @\"?step@@YAXH@Z\"(i32 9)";
    check_edited(
        "  catchret from",
        &format!("  {call} [ \"funclet\"(token %13) ]\n  catchret from"),
        expect![""],
    );
    let after_catch = "[ 0, %invoke.cont3 ]\n";
    let ir = pasted::text("already-lowered.ll")
        .replace(after_catch, &format!("{after_catch}  {call}\n"));
    let only_before = ir.replace("store i32 0, ptr %10", "store i32 -1, ptr %10");
    assert!(
        report(&read(&only_before)).contains("needs state -1, but runs in state 3 on the path")
    );
}

#[test]
fn links_and_unlinks() {
    check_edited(
        "store ptr %17, ptr addrspace(257) null, align 4",
        "",
        expect![[r#"
            86: ret i32 %retval.0
              Error: this `ret` leaves the record linked on the path `%entry` → `%catch.dispatch` → `%catch` → `%cleanup`
              help: first load the record's Next and store it to `fs:[0]`; as it is, the next exception would follow the chain into a function that has returned
        "#]],
    );
    check_edited(
        "store ptr %17, ptr addrspace",
        "store ptr null, ptr addrspace",
        expect![[r#"
            85: store ptr null, ptr addrspace(257) null, align 4
              Error: this writes `fs:[0]`, but neither links the record nor unlinks it
              help: to link, store the address of the record's Next; to unlink, store what Next holds
        "#]],
    );
    check_edited("store ptr %17, ptr addrspace", "store ptr %6, ptr addrspace", expect![""]);
    check_edited(
        "store ptr %6, ptr %7, align 4",
        "",
        expect![[r#"
            32: store ptr %4, ptr addrspace(257) null, align 4
              Error: the record is linked without its Next being set
              help: store there what `fs:[0]` held, or the rest of the chain is cut off
        "#]],
    );
    check_edited(
        "store ptr %1, ptr %2, align 4",
        "",
        expect![[r#"
        32: store ptr %4, ptr addrspace(257) null, align 4
          Error: the record is linked without its SavedESP being set
          help: store there the result of `llvm.stacksave`, or ESP is lost after a handler
    "#]],
    );
    check_edited(
        "store i32 0, ptr %10, align 4",
        "store i32 0, ptr %10\n  store ptr %6, ptr addrspace(257) null",
        expect![[r#"
        62: invoke void @"?step@@YAXH@Z"(i32 noundef 0)
          Error: this call of `step` needs state 0, but runs after the record is unlinked on the path `%entry` → `%invoke.cont` → `%invoke.cont2` → `%invoke.cont3`
          help: unlink only just before a `ret`
          unlinked here: 61: store ptr %6, ptr addrspace(257) null
    "#]],
    );
    let never_linked = pasted::text("already-lowered.ll")
        .replace("store ptr %4, ptr addrspace(257) null", "store ptr %4, ptr %2");
    assert!(report(&read(&never_linked)).contains("runs before the record is linked"));
}

#[test]
fn a_missing_record() {
    expect![[r#"
        15: define dso_local noundef i32 @"?work@@YAHH@Z"(i32 noundef %n) local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 {
          Error: this function has pads but no record, so the runtime can never find them
          help: allocate a record in the entry block, and link it at `fs:[0]`; the Registration stage shows how
          an exception from here would pass the function by: 23: %call1 = invoke x86_thiscallcc noundef ptr @"??0Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %inner)
    "#]].assert_eq(&report(&read(&pasted::text("clean.ll"))));
}

#[test]
fn only_one_path_of_many_goes_wrong() {
    let diamond = |n: usize| {
        let side = if n == 20 { "store i32 5, ptr %eh.state" } else { "" };
        format!(
            "b{n}:\n br i1 %c, label %s{n}, label %b{}\ns{n}:\n {side}\n br label %b{0}\n",
            n + 1
        )
    };
    let ir = "declare void @g()\ndeclare i32 @__CxxFrameHandler3(...)\n\
        define void @f(i1 %c) personality ptr @__CxxFrameHandler3 {\n\
        entry:\n invoke void @g() to label %b0 unwind label %pad\n\
        b0:\n invoke void @g() to label %done unwind label %pad\n\
        pad:\n %p = cleanuppad within none []\n cleanupret from %p unwind to caller\n\
        done:\n ret void\n}\n";
    let diamonds: String = (0..40).map(diamond).collect();
    let ir = lowered_text(ir, Placement::Llvm).replace("b0:\n", &format!("{diamonds}b40:\n"));
    let found = findings(&read(&ir));
    expect!["this call of `g` needs state 0, but runs in state 5 on the path `%entry` → `%b0` → `%b1` → `%b2` → `%b3` → `%b4` → 31 more steps → `%b35` → `%b36` → `%b37` → `%b38` → `%b39` → `%b40`"].assert_eq(&found.iter().map(|it| &*it.message).collect::<Vec<_>>().join("\n"));
}
