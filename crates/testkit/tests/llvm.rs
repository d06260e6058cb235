//! The comparisons must be able to fail, and the generators must give valid IR.

use trylevel_testkit::generate::{Personality, bench_module, funclet_module};
use trylevel_testkit::{check_all, compare, llvm, seeds};

const MODULE: &str = "
define i32 @f(i32 %x) {
entry:
  %sum = add i32 %x, 1
  call void @g() #0
  br label %done
done:
  ret i32 %sum
}
declare void @g()
attributes #0 = { nounwind }
";

#[test]
#[ignore = "needs LLVM 22"]
fn names_and_group_numbers_do_not_count() {
    let renamed = MODULE.replace("%sum", "%total").replace("done", "exit").replace("#0", "#7");
    assert_eq!(compare::same_bodies(&renamed, MODULE), Ok(()));
}

#[test]
#[ignore = "needs LLVM 22"]
fn everything_else_counts() {
    for (from, to, expected) in [
        ("%x, 1", "%x, 2", "ours |   %2 = add i32 %0, 2"),
        ("ret i32 %sum", "ret i32 %x", "expected |   ret i32 %2"),
        ("nounwind", "cold", "ours |   call void @g() { cold }"),
        ("@f", "@h", "the defined functions"),
        ("br label %done", "", "our IR: opt-22 failed"),
    ] {
        let message = compare::same_bodies(&MODULE.replace(from, to), MODULE).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_verifier_refuses_a_use_before_its_definition() {
    assert_eq!(llvm::verify(MODULE), Ok(()));
    let message = llvm::verify(&MODULE.replace("%x, 1", "%sum, 1")).unwrap_err();
    assert!(message.contains("own value"), "{message}");
}

#[test]
#[ignore = "needs LLVM 22"]
fn random_functions_go_through_the_pass() {
    for personality in Personality::ALL {
        check_all(seeds(5), |&seed| {
            let lowered = llvm::winehstate(&funclet_module(seed, personality))?;
            assert_eq!(lowered.matches("call void @llvm.x86.seh.ehregnode").count(), 4);
            Ok(())
        });
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_benchmark_module_is_valid() {
    assert_eq!(llvm::verify(&bench_module(1000)), Ok(()));
}
