//! What is shown when the input is not what the engine needs, or not all of it.

use trylevel_gallery::EXAMPLES;
use trylevel_link::{IrFrom, Settings};
use trylevel_protocol::{Answer, Notice, Question};
use yew::prelude::*;

use crate::engine::{use_overview, use_reply};
use crate::glue;
use crate::state::{Action, Origin, use_store};
use crate::tabs::emscripten::Offer;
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
        && EXAMPLES.iter().all(|example| example.about.settings.source != *source);
    match use_reply(is_wanted.then_some(Question::Advice)).as_ref().map(|reply| &reply.answer) {
        Some(Answer::Advice(Some(given))) => advice(&store, given),
        _ => Html::default(),
    }
}

fn notice(notice: &Notice) -> Html {
    html! {
        <div class={classes!("notice", severity_class(notice.severity))}>
            {severity_icon(notice.severity)}
            <div>{mend(notice)}if notice.command.is_some() { <Offer /> }</div>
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

/// How to get IR.
#[component]
pub fn Guide() -> Html {
    let (store, reply) = (use_store(), use_reply(Some(Question::HowToGetIr)));
    let open_example = store.on(|_| Action::Open((&EXAMPLES[0]).into(), Origin::Opened));
    let next = "Then paste `f.ll` or drop it anywhere on the page. It never leaves your \
        browser. To link source lines to the IR and the assembly, add `-gline-tables-only` at the end.";
    html! {
        <div class="guide">
            if glue::clang_bytes().is_some() {
                <h2>{"Type your own code"}</h2>
                <p>
                    {"Type or paste C or C++ under Source, and clang compiles it in this tab. "}
                    <a href="clang-licences.txt" target="_blank">{"Clang's licences"}{Icon::Outside.html()}</a>
                </p>
            } else {
                <p>{"This site was built without clang, so it cannot compile C or C++ itself."}</p>
            }
            <h2>{"Get IR from your own compiler"}</h2>
            if let Some(Answer::HowToGetIr(notice)) = reply.as_ref().map(|reply| &reply.answer) {
                {mend(notice)}
            }
            <p>{prose(next)}</p>
            <div class="buttons">
                <button class="menu-item" onclick={|_| glue::choose_file()}>
                    {Icon::Open.html()}{"Open a file"}
                </button>
                <button class="menu-item" onclick={open_example}>{"Start from an example"}</button>
            </div>
        </div>
    }
}
