//! What the engine is doing: nothing to see if it is quick, and a way out if it is stuck or has crashed.

use trylevel_protocol::Severity;
use yew::prelude::*;

use crate::engine::{Engine, Status, use_engine};
use crate::loading::use_after_first_view;
use crate::state::use_store;
use crate::widgets::{severity_class, severity_icon};

#[component]
pub fn Activity() -> Html {
    let (engine, status) = (use_engine(), use_state_eq(Status::default));
    let setter = status.setter();
    use_effect_with(engine.clone(), move |engine| {
        engine.on_status(Callback::from(move |status| setter.set(status)))
    });

    let notice = |severity,
                  text: &str,
                  detail: Option<&String>,
                  button: &str,
                  action: fn(&Engine)| {
        let engine = engine.clone();
        html! {
            <div class={classes!("notice", severity_class(severity))} role="alert">
                {severity_icon(severity)}
                <div><p>{text}</p>if let Some(detail) = detail { <p><code>{detail}</code></p> }</div>
                <button onclick={move |_| action(&engine)}>{button}</button>
            </div>
        }
    };
    let crashed = "The analysis crashed. That is a bug in trylevel, and your text is safe. \
        It starts again when you change the text, a setting or the tab.";
    let (name, content) = match &*status {
        Status::Idle => ("idle", Html::default()),
        Status::Busy | Status::Lagging => ("busy", Html::default()),
        Status::Slow => {
            ("busy", notice(Severity::Note, "This is taking a while.", None, "Stop", Engine::stop))
        }
        Status::Stopped => (
            "down",
            notice(
                Severity::Warning,
                "The analysis was stopped.",
                None,
                "Try again",
                Engine::retry,
            ),
        ),
        Status::Crashed(why) => {
            ("down", notice(Severity::Error, crashed, Some(why), "Try again", Engine::retry))
        }
    };
    let store = use_store();
    use_after_first_view(&store, name == "busy");
    // No style depends on the attribute, so a quick answer costs no drawing.
    let is_lagging = matches!(*status, Status::Lagging | Status::Slow);
    let class =
        classes!("activity", is_lagging.then_some("lagging"), (name == "down").then_some("down"));
    html! { <div {class} data-engine={name}>{content}</div> }
}
