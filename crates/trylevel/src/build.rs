//! Fills in a report from the views, whose own types may change from one release to the next.

use trylevel_eh as eh;
use trylevel_protocol::{
    self as protocol, FunctionStatus, FunctionSummary, Notice, Problem, Target,
};
use trylevel_session::{Session, Stage, Subject};
use trylevel_views::details::{Site, StateDetail, details};
use trylevel_views::{export, overview};

use crate::*;

pub(crate) fn report(session: &Session, options: &Options) -> Report {
    let asked = protocol_options(options);
    let (notices, problems) = overview::messages(session, &asked);
    let mut messages: Vec<_> =
        notices.into_iter().map(notice).chain(problems.into_iter().map(problem)).collect();
    let refusal = |text| Message {
        severity: Severity::Error,
        line: None,
        column: None,
        text,
        help: Vec::new(),
    };

    let mut summaries = overview::functions(session, &asked);
    if let Err(why) = session.reading.expect_target() {
        summaries.clear();
        messages.extend(why.map(refusal));
    } else if let Some(name) = &options.function {
        let found = overview::find_function(session, &asked, name);
        summaries.retain(|summary| found.as_ref() == Ok(&summary.name));
        messages.extend(found.err().map(refusal));
    }
    let functions = summaries
        .into_iter()
        .map(|summary| function(session, &asked, summary, &mut messages))
        .collect();
    Report { version: REPORT_VERSION, options: options.clone(), messages, functions }
}

fn function(
    session: &Session,
    options: &protocol::Options,
    summary: FunctionSummary,
    messages: &mut Vec<Message>,
) -> Function {
    let FunctionSummary { name, display_name, line, status } = summary;
    let options = &protocol::Options { function: Some(name.clone()), ..options.clone() };
    let (status, reason) = match status {
        FunctionStatus::Transformed(_) => (Status::Transformed, None),
        FunctionStatus::LeftAlone(reason) => (Status::LeftAlone, Some(reason)),
        FunctionStatus::Faulty => (Status::Faulty, None),
    };
    let ir = (status != Status::Faulty).then(|| Stages {
        personality: export::ir(session, options, Stage::Personality),
        registration: export::ir(session, options, Stage::Registration),
        states: export::ir(session, options, Stage::States),
    });
    let scheme = match session.reading.form.target() {
        Some(Target::Win64) => Scheme::Win64,
        Some(Target::Linux) => Scheme::Linux,
        Some(Target::Emscripten | Target::WasmExceptions) => Scheme::Emscripten,
        Some(Target::Win32) | None => Scheme::Win32,
    };
    let (assembly, problems) = match scheme {
        Scheme::Win32 => export::assembly(session, options),
        _ => Default::default(),
    };
    messages.extend(problems.into_iter().map(problem));
    let details =
        Subject::of(session, options).ok().and_then(|it| details(&it)).unwrap_or_default();
    Function {
        name,
        display_name,
        line,
        scheme,
        status,
        reason,
        personality: personality(details.personality),
        states: (0..).zip(details.states).map(state).collect(),
        stores: details.stores.into_iter().filter_map(store).collect(),
        calls: details.calls.into_iter().map(call).collect(),
        store_counts: details
            .store_counts
            .into_iter()
            // A reader written before there was `scopes` would refuse a key that it does not know.
            .filter(|&(by, _)| by != protocol::Placement::Scopes || by == options.placement)
            .map(|(by, count)| (placement(by), count))
            .collect(),
        ir,
        assembly: Some(assembly).filter(|text| !text.is_empty()),
    }
}

fn state((state, detail): (i32, StateDetail)) -> State {
    let StateDetail { parent, action, pad, line, source_line, unwinding } = detail;
    let kind = match action {
        eh::Action::Try => StateKind::Try,
        eh::Action::Catch => StateKind::Catch,
        eh::Action::Cleanup(_) => StateKind::Cleanup,
        eh::Action::Except { .. } => StateKind::Except,
    };
    State { state, parent, kind, pad, line, source_line, unwinding }
}

fn store(site: Site) -> Option<Store> {
    let Site { block, line, source_line, state, reason, .. } = site;
    Some(Store { state: state?, block, line, source_line, reason })
}

fn call(site: Site) -> Call {
    let Site { block, line, source_line, state, callee, landing_pad, verdict, reason } = site;
    let verdict = verdict.map(|verdict| match verdict {
        eh::Verdict::Stored => Verdict::Stored,
        eh::Verdict::AlreadyInState | eh::Verdict::SetByPrologue | eh::Verdict::SetByRuntime => {
            Verdict::AlreadyInState
        }
        eh::Verdict::Hoisted(_) => Verdict::Hoisted,
        eh::Verdict::CannotRaise(_) => Verdict::CannotRaise,
        eh::Verdict::InsideCleanup => Verdict::InsideCleanup,
        eh::Verdict::Unreachable => Verdict::Unreachable,
    });
    Call { callee, block, line, source_line, state, landing_pad, verdict, reason }
}

fn notice(notice: Notice) -> Message {
    let help = notice.command.into_iter().chain(notice.link.map(|link| link.url)).collect();
    Message {
        severity: severity(notice.severity),
        line: None,
        column: None,
        text: notice.message,
        help,
    }
}

fn problem(problem: Problem) -> Message {
    let (line, column) = (Some(problem.place.line), Some(problem.place.column));
    let help = problem.help.into_iter().collect();
    Message { severity: severity(problem.severity), line, column, text: problem.message, help }
}

fn severity(severity: protocol::Severity) -> Severity {
    match severity {
        protocol::Severity::Error => Severity::Error,
        protocol::Severity::Warning => Severity::Warning,
        protocol::Severity::Note => Severity::Note,
    }
}

fn personality(personality: protocol::Personality) -> Option<Personality> {
    match personality {
        protocol::Personality::AsWritten => None,
        protocol::Personality::Cxx => Some(Personality::Cxx),
        protocol::Personality::Seh3 => Some(Personality::Seh3),
        protocol::Personality::Seh4 => Some(Personality::Seh4),
    }
}

fn placement(placement: protocol::Placement) -> Placement {
    match placement {
        protocol::Placement::EveryCall => Placement::EveryCall,
        protocol::Placement::Llvm => Placement::Llvm,
        protocol::Placement::Fewest => Placement::Fewest,
        protocol::Placement::Scopes => Placement::Scopes,
    }
}

fn protocol_options(options: &Options) -> protocol::Options {
    let mut personalities = protocol::Personality::ALL.iter().copied();
    let mut placements = protocol::Placement::ALL.iter().copied();
    protocol::Options {
        personality: personalities
            .find(|&one| personality(one) == options.personality)
            .unwrap_or_default(),
        placement: placements.find(|&one| placement(one) == options.placement).unwrap_or_default(),
        syntax: match options.syntax {
            Syntax::Att => protocol::Syntax::Att,
            Syntax::Intel => protocol::Syntax::Intel,
        },
        ..protocol::Options::default()
    }
}
