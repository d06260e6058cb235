//! A fault that goes astray is noticed, and the setting that mends it is offered.

use trylevel_narration::{RunCache, run, run_summary};
use trylevel_protocol::{Advice, Options, Placement, Remedy, RunQuestion, Scenario};
use trylevel_session::{Session, Subject};
use trylevel_views::advice::advice;

/// The advice before a run, the advice after one, and that run's status.
fn advise(ir: &str, placement: Placement) -> (Option<Advice>, Option<Advice>, i32) {
    let session = Session::new(&format!("target triple = \"i686-pc-windows-msvc\"\n{ir}"));
    let subject = Subject::of(&session, &Options { placement, ..Options::default() }).unwrap();
    let summary = run_summary(&subject, &Scenario::default()).unwrap();
    let watched = run(&subject, &RunCache::default(), &RunQuestion::default()).unwrap();
    assert_eq!(watched.advice, summary.advice);
    (advice(&subject), summary.advice, summary.status)
}

const FAULT: &str = "store volatile i32 1, ptr null";

/// `before; try { inside; } catch (...) {}` under /EHa.
fn with_catch(before: &str, inside: &str) -> String {
    format!(
        r#"define i32 @main() personality ptr @__CxxFrameHandler3 {{
          {before}
          invoke void @llvm.seh.try.begin() to label %try unwind label %dispatch
        try:
          {inside}
          br label %done
        dispatch:
          %switch = catchswitch within none [label %catch] unwind to caller
        catch:
          %pad = catchpad within %switch [ptr null, i32 0, ptr null]
          catchret from %pad to label %done
        done:
          ret i32 0
        }}
        declare i32 @__CxxFrameHandler3(...)
        declare void @llvm.seh.try.begin() nounwind
        !llvm.module.flags = !{{!0}}
        !0 = !{{i32 2, !"eh-asynch", i32 1}}"#
    )
}

/// `__try { before; tidy(); after; } __except (1) {}` under /EHs.
fn with_except(before: &str, after: &str) -> String {
    format!(
        r#"define i32 @main() personality ptr @_except_handler3 {{
          {before}
          invoke void @tidy() to label %next unwind label %dispatch
        next:
          {after}
          ret i32 0
        dispatch:
          %switch = catchswitch within none [label %except] unwind to caller
        except:
          %pad = catchpad within %switch [ptr @filter]
          catchret from %pad to label %done
        done:
          ret i32 0
        }}
        define i32 @filter() {{
          ret i32 1
        }}
        define void @tidy() {{
          ret void
        }}
        declare i32 @_except_handler3(...)"#
    )
}

#[test]
fn a_fault_that_the_placement_loses_is_offered_scopes() {
    for placement in [Placement::Llvm, Placement::Fewest, Placement::EveryCall] {
        let (before, after, status) = advise(&with_catch("", FAULT), placement);
        let Advice { text, remedy, input_line, .. } = after.unwrap();
        assert_eq!(
            (before, remedy, input_line, status),
            (None, Remedy::ScopesPlacement, Some(6), 139)
        );
        assert!(text.contains("should enter `catch (...)`, but does not"), "{text}");
    }
    assert_eq!(advise(&with_catch("", FAULT), Placement::Scopes), (None, None, 0));
}

#[test]
fn a_fault_outside_every_try_is_nobodys_loss() {
    assert_eq!(advise(&with_catch(FAULT, ""), Placement::Llvm), (None, None, 139));
}

#[test]
fn a_try_that_misses_its_fault_is_offered_eha() {
    let dropped = |trace| {
        format!(
            "define i32 @main() {{\n%code = alloca i32\n{FAULT}\n{trace}\nret i32 0\n}}\n\
             declare void @llvm.localescape(...)\ndefine void @\"?fin$0@0@main@@\"() {{\nret void\n}}"
        )
    };
    for (ir, line) in [
        (with_except(FAULT, ""), 3),
        (dropped("call void (...) @llvm.localescape(ptr %code)"), 4),
        (dropped("call void @\"?fin$0@0@main@@\"()"), 4),
    ] {
        let (before, after, status) = advise(&ir, Placement::Llvm);
        let (before, after) = (before.unwrap(), after.unwrap());
        assert_eq!([before.remedy, after.remedy], [Remedy::AsynchronousExceptions; 2]);
        assert_eq!((after.input_line, status), (Some(line), 139));
    }
    assert_eq!(advise(&with_except("", FAULT), Placement::Llvm), (None, None, 0));
    assert_eq!(advise(&dropped(""), Placement::Llvm), (None, None, 139));
}
