//! The controls that every diff has: how much it shows, and ways to take it elsewhere.

use std::rc::Rc;

use trylevel_link::Lines;
use trylevel_protocol::{
    Answer, Diff, DiffKind, DiffQuestion, ExportQuestion, Question, Side, Unfolded, Window,
};
use web_sys::HtmlInputElement;
use yew::prelude::*;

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
    let lines = store.settings().lines;

    let draw_slide = {
        let (engine, slide, unfolded) = (engine.clone(), slide.setter(), store.unfolded.clone());
        move |_| {
            let window = lines.map_or(Window::From(0), |lines| Window::AroundNumber(lines.to));
            let question =
                DiffQuestion { window, unfolded: unfolded.clone(), ..DiffQuestion::whole(kind) };
            let slide = slide.clone();
            engine.ask(Question::Diff(question), move |reply| {
                if let Answer::Diff(diff) = reply.answer {
                    slide.set(Some(Rc::new(only(diff, lines))));
                }
            });
        }
    };
    let is_checked = |event: Event| event.target_unchecked_into::<HtmlInputElement>().checked();
    let set_exact = store.setter(|settings, exact| settings.exact = exact).reform(is_checked);
    let all_open = store.unfolded == Unfolded::All;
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
                    <button class="menu-item" onclick={export(&store, &engine, ExportQuestion::Markdown(kind), Some("Markdown"))}>
                        {"Copy as Markdown"}
                    </button>
                    <button class="menu-item" onclick={draw_slide}>
                        {if lines.is_some() { "Save chosen lines as SVG" } else { "Save as SVG" }}
                    </button>
                    <button class="menu-item" onclick={store.on(|_| Action::Print(true))}>{"Print"}</button>
                    {side_exports(Side::Left, "left")}
                    {side_exports(Side::Right, "right")}
                    <p>{"Click a line to choose it, and Shift-click for several. The link then leads to them."}</p>
                </div>
            </Popover>
            if let Some(diff) = (*slide).clone() { <Slide {diff} on_saved={move |()| slide_saved.set(None)} /> }
        </div>
    }
}

fn only(mut diff: Diff, lines: Option<Lines>) -> Diff {
    if let Some(Lines { from, to }) = lines {
        let mut numbers = diff.numbers.iter();
        diff.rows.retain(|_| {
            numbers.next().is_some_and(|number| (from.min(to)..=from.max(to)).contains(number))
        });
    }
    diff
}
