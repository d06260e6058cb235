//! What is shown when the input is not what the engine needs, or not all of it.

use trylevel_gallery::examples;
use trylevel_link::{IrFrom, Settings};
use trylevel_protocol::{Answer, Notice, Question};
use yew::prelude::*;

use crate::engine::{use_overview, use_reply};
use crate::glue;
use crate::state::{Action, Origin, Work, use_store};

use crate::widgets::{Command, Icon, advice, prose, severity_class, severity_icon};

#[component]
pub fn Notices() -> Html {
    let overview = use_overview();
    html! {
        if !overview.notices.is_empty() {
            <div class="notices" role="region" aria-label="About the input" tabindex="0">
                {for overview.notices.iter().map(notice)}
            </div>
        }
    }
}

/// Warns of a fault in the user's own source that would go astray. An example has its note for that,
/// and the Run tab speaks of the faults that really happen.
#[component]
pub fn SourceAdvice() -> Html {
    let store = use_store();
    let Settings { source, ir_from, tab, exercise, .. } = store.settings();
    let is_wanted = matches!(ir_from, IrFrom::Source | IrFrom::EarlierSource)
        && tab.as_deref() != Some("run")
        && exercise.is_none()
        && !store.lags_source()
        && examples().iter().all(|example| example.about.settings.source != *source);
    match use_reply(is_wanted.then_some(Question::Advice)).as_ref().map(|reply| &reply.answer) {
        Some(Answer::Advice(Some(given))) => advice(&store, given),
        _ => Html::default(),
    }
}

fn notice(notice: &Notice) -> Html {
    html! {
        <div class={classes!("notice", severity_class(notice.severity))}>
            {severity_icon(notice.severity)}
            <div>{mend(notice)}</div>
        </div>
    }
}

fn mend(notice: &Notice) -> Html {
    html! {
        <>
            <p>{prose(&notice.message)}</p>
            if let Some(command) = &notice.command { <Command text={command.clone()} /> }
            if let Some(link) = &notice.link {
                <a href={link.url.clone()} target="_blank" rel="noreferrer">
                    {&link.label}{Icon::Outside.html()}
                </a>
            }
        </>
    }
}

/// Stands in for the results while there is no input.
#[component]
pub fn Invitation() -> Html {
    let open_example = use_store().on(|_| Action::Open(Work::first_example(), Origin::Opened));
    let text = match glue::clang_bytes() {
        Some(_) => {
            "Type C or C++ into the editor, and clang compiles it as you go. You can also paste source \
            or LLVM IR, or drop a file, anywhere on the page. Nothing leaves your browser."
        }
        None => {
            "Paste LLVM IR, or drop a file, anywhere on the page. This site was built without clang, \
            so it cannot compile C or C++ itself."
        }
    };
    html! {
        <div class="guide">
            <h2>{"Try your own code"}</h2>
            <p>{text}</p>
            <div class="buttons">
                <button onclick={|_| glue::choose_file()}>{Icon::Open.html()}{"Open a file"}</button>
                <button onclick={open_example}>{"Start from an example"}</button>
            </div>
        </div>
    }
}

/// How to get IR.
#[component]
pub fn Guide() -> Html {
    let reply = use_reply(Some(Question::HowToGetIr));
    let next = "Then paste `f.ll` or drop it anywhere on the page. To see which line of the source \
        each instruction comes from, add `-gline-tables-only` to the command.";
    html! {
        <div class="guide">
            <h2>{"Get IR from your own compiler"}</h2>
            if let Some(Answer::HowToGetIr(notice)) = reply.as_ref().map(|reply| &reply.answer) {
                {mend(notice)}
            }
            <p>{prose(next)}</p>
            if glue::clang_bytes().is_some() {
                <a href="clang-licences.txt" target="_blank">{"The licences of this site's clang"}{Icon::Outside.html()}</a>
            }
        </div>
    }
}
