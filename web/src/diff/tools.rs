//! The controls that every diff has: how much it shows, and ways to take it elsewhere.

use std::rc::Rc;

use trylevel_protocol::{Answer, Diff, DiffKind, ExportQuestion, Question, Side};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::excerpt::Excerpt;
use super::markdown::markdown;
use super::row::side_class;
use super::slide::Slide;
use crate::engine::{Engine, use_engine};
use crate::glue;
use crate::state::{Action, Store, use_store};
use crate::widgets::{Icon, Popover};

/// A handler that asks for a text, and copies it under the name `copy_as` or else downloads it.
fn export(
    store: &Store,
    engine: &Engine,
    question: ExportQuestion,
    copy_as: Option<&'static str>,
) -> Callback<MouseEvent> {
    let (store, engine) = (store.clone(), engine.clone());
    Callback::from(move |_| {
        let store = store.clone();
        engine.ask(Question::Export(question), move |reply| match (reply.answer, copy_as) {
            (Answer::Export(file), Some(what)) => store.copy(what, &file.text),
            (Answer::Export(file), None) => glue::download(&file.name, &file.text),
            (Answer::Unavailable(why), _) => store.dispatch(Action::fail(why.message)),
            _ => {}
        });
    })
}

pub fn side_label(diff: &Diff, side: Side, controls: Html) -> Html {
    let label = if side == Side::Left { &diff.left_label } else { &diff.right_label };
    html! { <div class={classes!("pane-bar", side_class(side))}><h2 title={label.clone()}>{label}</h2>{controls}</div> }
}

#[derive(Properties, PartialEq)]
pub struct ToolsProps {
    pub kind: DiffKind,
}

#[component]
pub fn DiffTools(&ToolsProps { kind }: &ToolsProps) -> Html {
    let (store, engine) = (use_store(), use_engine());
    let slide = use_state(|| None);
    let what = if store.settings().lines.is_some() { " chosen lines" } else { "" };

    let with_excerpt = |take: Callback<Excerpt>| {
        let (store, engine) = (store.clone(), engine.clone());
        move |_| Excerpt::fetch(&store, &engine, kind, take.clone())
    };
    let (copier, drawer) = (store.clone(), slide.setter());
    let copy_markdown =
        with_excerpt((move |excerpt| copier.copy("Markdown", &markdown(&excerpt))).into());
    let draw_slide = with_excerpt((move |excerpt| drawer.set(Some(Rc::new(excerpt)))).into());
    let is_checked = |event: Event| event.target_unchecked_into::<HtmlInputElement>().checked();
    let set_exact = store.setter(|settings, exact| settings.exact = exact).reform(is_checked);
    let all_open = store.settings().unfold_all;
    let slide_saved = slide.setter();
    let side_exports = |side, name| {
        let copy =
            export(&store, &engine, ExportQuestion::Function(kind, side), Some("Exact text"));
        let download = export(&store, &engine, ExportQuestion::Module(kind, side), None);
        html! {
            <section>
                <button class="menu-item" onclick={copy}>{format!("Copy the function on the {name}")}</button>
                <button class="menu-item" onclick={download}>{format!("Download the module on the {name}")}</button>
            </section>
        }
    };
    html! {
        <div class="diff-tools">
            <Popover id="diff-menu" label="More" icon={Icon::More}>
                <div class="menu">
                    <label class="switch">
                        {"Exact text"}
                        <input type="checkbox" role="switch" checked={store.settings().exact} onchange={set_exact} />
                    </label>
                    <button class="menu-item" onclick={store.on(move |_| Action::UnfoldAll(!all_open))}>
                        {if all_open { "Fold unchanged lines" } else { "Unfold all lines" }}
                    </button>
                    <button class="menu-item" onclick={copy_markdown}>
                        {format!("Copy{what} as Markdown")}
                    </button>
                    <button class="menu-item" onclick={draw_slide}>
                        {format!("Save{what} as SVG")}
                    </button>
                    <button class="menu-item" onclick={store.on(|_| Action::Print(true))}>{"Print"}</button>
                    {side_exports(Side::Left, "left")}
                    {side_exports(Side::Right, "right")}
                    <p>{"Click a line to choose it, and Shift-click for several. The link then leads to them."}</p>
                </div>
            </Popover>
            if let Some(excerpt) = (*slide).clone() { <Slide {excerpt} on_saved={move |()| slide_saved.set(None)} /> }
        </div>
    }
}
