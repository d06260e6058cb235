//! What the views say and leave out when the text is in the form of 2015.

use trylevel_eh::form2015;
use trylevel_ir::{GlobalId, Module};
use trylevel_protocol::{
    Control, Disabled, Form, Notice, Options, Personality, Placement, Severity,
};
use trylevel_session::Subject;

use crate::text::readable;

const NO_SWITCH: &str = "In the 2015 form, a function's handlers are already outlined for its own personality, \
    so it cannot be switched.";
const ONE_PLACEMENT: &str = "The pass of 2015 had one placement: a store before every call.";
pub(crate) const NO_CHECK: &str = "the checker knows only today's rules, and this is IR of 2015";
const NO_CODE: &str = "This function uses the short-lived `catchpad … to label` syntax, which is shown as IR only. \
    The landing-pad form of 2015 compiles and runs.";

/// That the old rules apply, and which of the options they leave without effect.
pub(crate) fn notice(options: &Options) -> Notice {
    let ignored = [
        (options.personality != Personality::AsWritten, NO_SWITCH),
        (matches!(options.placement, Placement::Fewest | Placement::Scopes), ONE_PLACEMENT),
    ];
    let mut message = String::from(
        "This IR is in the form of September 2015, so the 2015 rules apply, quirks included.",
    );
    message.extend(ignored.iter().filter(|(is_set, _)| *is_set).flat_map(|(_, why)| [" ", why]));
    Notice { severity: Severity::Note, message, command: None, link: None }
}

pub(crate) fn disabled(module: &Module, selected: Option<GlobalId>) -> Vec<Disabled> {
    let mut disabled = vec![(Control::Personality, NO_SWITCH), (Control::Placement, ONE_PLACEMENT)];
    if selected.and_then(|function| module.body(function)).is_some_and(form2015::has_chained_pads) {
        disabled.extend([(Control::Assembly, NO_CODE), (Control::Run, NO_CODE)]);
    }
    disabled
        .into_iter()
        .map(|(control, reason)| Disabled { control, reason: reason.into() })
        .collect()
}

/// The options less those that have no meaning here, so that no view claims to show them.
pub fn effective(form: Form, options: Options) -> Options {
    if form != Form::Of2015 {
        return options;
    }
    Options {
        personality: Personality::AsWritten,
        placement: Placement::default(),
        compare_personality: None,
        compare_placement: None,
        ..options
    }
}

/// The IR name of the function that a handler was outlined from. The record and the tables are that one's.
pub(crate) fn parent(subject: &Subject) -> Option<String> {
    let module = &subject.pipeline.switched().module;
    Some(module.globals[form2015::parent_of(module, subject.function)?].name.plain().into())
}

/// Whether the function is a handler of some other.
pub fn is_outlined(module: &Module, function: GlobalId) -> bool {
    form2015::parent_of(module, function).is_some()
}

/// What registration means for an outlined handler.
pub(crate) fn registration_summary(subject: &Subject) -> Option<String> {
    let parent = readable(&parent(subject)?);
    Some(format!(
        "This handler was outlined from `{parent}`, and finds that function's record in its frame."
    ))
}
