//! Which functions are left alone or refused, and why.

use crate::registered;
use trylevel_eh::{LeftAlone, Outcome};
use trylevel_ir::print;
use trylevel_testkit::pasted;

const PAD: &str = "invoke void @step() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:";

fn function(linkage: &str, personality: &str, body: &str) -> String {
    format!(
        "define {linkage} void @f() {personality} {{\n{body}\n ret void\n}}
         declare void @step()
         declare i32 @__CxxFrameHandler3(...)
         declare i32 @__CxxFrameHandler4(...)
         declare i32 @__C_specific_handler(...)
         declare i32 @_except_handler3(...)
         @alias = alias i32 (...), ptr @__CxxFrameHandler3\n"
    )
}

fn left_alone(text: &str) -> LeftAlone {
    let (module, lowering) = registered(text);
    assert_eq!(print::module(&module), text);
    match &lowering.outcomes[0].1 {
        Outcome::LeftAlone(why) => why.clone(),
        other => panic!("{other:?}"),
    }
}

fn first_message(text: &str) -> String {
    let found = registered(text).1.diagnostics.remove(0);
    format!("{:?} at `{}`: {}", found.severity, found.span.of(text), found.message)
}

#[test]
fn each_reason_for_doing_nothing() {
    let cxx = "personality ptr @__CxxFrameHandler3";
    assert_eq!(left_alone(&function("", "", "")), LeftAlone::NoPersonality);
    assert_eq!(left_alone(&function("", cxx, "")), LeftAlone::NoPads);
    assert_eq!(
        left_alone(&function("available_externally", cxx, PAD)),
        LeftAlone::AvailableExternally
    );
    assert_eq!(
        left_alone(&function("", "personality ptr @alias", PAD)),
        LeftAlone::PersonalityThroughAlias
    );
    assert_eq!(
        left_alone(&function("", "personality ptr @__CxxFrameHandler4", PAD)),
        LeftAlone::OtherPersonality("__CxxFrameHandler4".into())
    );
    assert_eq!(left_alone(&pasted::text("already-lowered.ll")), LeftAlone::AlreadyLowered);
    assert!(matches!(left_alone(&pasted::text("vanished-try.ll")), LeftAlone::VanishedTry(_)));
}

#[test]
fn the_personality_of_x64_is_refused() {
    let message = first_message(&function("", "personality ptr @__C_specific_handler", PAD));
    assert!(
        message.starts_with("Error at `define") && message.contains("not a personality of 32-bit"),
        "{message}"
    );
}

#[test]
fn a_pad_inside_a_cleanup_is_refused() {
    let nested = PAD.replace(
        "  cleanupret from %pad",
        "  invoke void @step() [ \"funclet\"(token %pad) ] to label %out unwind label %inner
         inner:
           %in = cleanuppad within %pad []
           unreachable
         out:
           cleanupret from %pad",
    );
    assert_eq!(
        first_message(&function("", "personality ptr @__CxxFrameHandler3", &nested)),
        "Error at `%in = cleanuppad within %pad []`: 32-bit Windows cannot have a pad inside a cleanup"
    );
}

#[test]
fn a_null_filter_draws_a_warning() {
    let body = "invoke void @step() to label %done unwind label %dispatch
        dispatch:
          %switch = catchswitch within none [label %except] unwind to caller
        except:
          %pad = catchpad within %switch [ptr null]
          catchret from %pad to label %done
        done:";
    let message = first_message(&function("", "personality ptr @_except_handler3", body));
    assert!(
        message.starts_with("Warning at `%pad = catchpad") && message.contains("`__finally`"),
        "{message}"
    );
}
