//! The checker's verdicts, for the command and for the page's list of problems.

use trylevel_check::{Verdict, check as check_function};
use trylevel_eh::{LeftAlone, Outcome};
use trylevel_ir::{Diagnostic, GlobalId, Module};
use trylevel_protocol::{Form, Options, Problem};
use trylevel_session::{Session, Subject};

use crate::text::{count, readable};

/// What the checker made of a module.
pub struct Checked {
    /// Those that have a record or need one, in the order of the text.
    pub functions: Vec<CheckedFunction>,
    pub problems: Vec<Problem>,
}

pub struct CheckedFunction {
    pub display_name: String,
    pub passed: bool,
    /// A few words on what was checked, and on which form of the function.
    pub summary: String,
}

/// Checks each function that has a record as it stands, and the others after the pass. With
/// `as_is` the pass does not run. Fails for the 2015 form, whose rules are others.
pub fn check(session: &Session, options: &Options, as_is: bool) -> Result<Checked, &'static str> {
    if session.reading.form == Form::Of2015 {
        return Err(crate::of2015::NO_CHECK);
    }
    let pipeline = session.pipeline(options);
    let module =
        &if as_is { pipeline.switched() } else { pipeline.stored(options.placement) }.module;
    let (mut functions, mut findings) = (Vec::new(), Vec::new());
    for (id, _) in module.bodies() {
        let name = module.globals[id].name.plain();
        let outcome = pipeline.lowering().outcome(id);
        // An error of the pass has been reported with the other messages.
        if options.function.as_ref().is_some_and(|wanted| *wanted != name)
            || matches!(outcome, Some(Outcome::Faulty))
        {
            continue;
        }
        let Some(verdict) = check_function(module, id) else { continue };
        let form = if !as_is && matches!(outcome, Some(Outcome::Transformed(_))) {
            "after the pass"
        } else {
            "as it stands"
        };
        let (passed, errors) =
            (verdict.passed(), verdict.findings.iter().filter(|it| it.is_error()).count());
        let summary =
            format!("{}, {form}", if passed { coverage(&verdict) } else { count(errors, "error") });
        functions.push(CheckedFunction { display_name: readable(&name), passed, summary });
        findings.extend(verdict.findings);
        if !as_is {
            findings.extend(pipeline.doubts(id, options.placement));
        }
    }
    Ok(Checked { functions, problems: session.reading.problems(findings.iter()) })
}

/// What the page says unasked: the verdict on each function that came with a record, and where
/// the function on view would lose a hardware fault.
pub(crate) fn findings(session: &Session, options: &Options) -> Vec<Diagnostic> {
    if session.reading.form != Form::Funclets {
        return Vec::new();
    }
    let pipeline = session.pipeline(options);
    let written = &pipeline.switched().module;
    let is_lowered = |(_, outcome): &&(_, Outcome)| {
        matches!(outcome, Outcome::LeftAlone(LeftAlone::AlreadyLowered))
    };
    let lowered = pipeline.lowering().outcomes.iter().filter(is_lowered);
    let mut findings: Vec<Diagnostic> =
        lowered.flat_map(|&(id, _)| verdict_as_findings(written, id)).collect();
    if let Ok(Subject { function: id, .. }) = Subject::of(session, options)
        && let Some(analysis) = pipeline.lowering().analysis(id)
        && (analysis.personality().is_seh() || trylevel_eh::is_asynchronous(written))
        && let Some(verdict) = check_function(&pipeline.stored(options.placement).module, id)
    {
        findings.extend(verdict.findings);
        findings.extend(pipeline.doubts(id, options.placement));
    }
    findings
}

fn verdict_as_findings(module: &Module, id: GlobalId) -> Vec<Diagnostic> {
    let Some(mut verdict) = check_function(module, id) else { return Vec::new() };
    if verdict.passed() {
        let message =
            format!("the checker finds this record right on every path: {}", coverage(&verdict));
        verdict.findings.push(Diagnostic::note(module.globals[id].origin.span(), message));
    }
    verdict.findings
}

fn coverage(verdict: &Verdict) -> String {
    format!(
        "{} that can throw or fault, and {}",
        count(verdict.calls, "call"),
        count(verdict.returns, "return")
    )
}
