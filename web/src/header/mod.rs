//! The bar across the top, and the title and note under it.

mod examples;
mod exercises;
mod personality;
mod recent;
mod share;
mod view_menu;

use examples::Examples;
use exercises::Exercises;
use personality::PersonalityChoice;
use share::{CopyLink, OpenInFull, Share};
use trylevel_protocol::{Form, FunctionStatus, FunctionSummary};
pub use view_menu::text_size;
use view_menu::{ViewMenu, use_text_size};
use yew::prelude::*;

use crate::engine::use_overview;
use crate::lesson::LessonMenu;
use crate::results::Guide;
use crate::state::{Action, is_fixed, use_store};
use crate::widgets::{Popover, Select, description, labels};
use crate::workspace::WaysIn;

#[component]
pub fn Header() -> Html {
    let store = use_store();
    let embed = store.settings().embed;
    use_text_size();
    html! {
        <header class="top">
            <h1><img src="icon.svg" alt="" width="22" height="22" /><span>{"trylevel"}</span></h1>
            if !embed {
                <div class="top-start">
                    <Popover id="lessons" label="Lessons"><LessonMenu /></Popover>
                    <Popover id="examples" label="Examples"><Examples /></Popover>
                    <Popover id="exercises" label="Exercises"><Exercises /></Popover>
                    <Popover id="help" label="Help"><WaysIn /><Guide /></Popover>
                </div>
            }
            <div class="top-choices">if !is_fixed(store.settings()) { <PersonalityChoice /><FunctionChoice /> }</div>
            <div class="top-end">
                if embed {
                    <OpenInFull />
                } else {
                    <ViewMenu />
                    <Popover id="share" label="Share"><Share /></Popover>
                    <CopyLink />
                }
            </div>
        </header>
    }
}

#[component]
fn FunctionChoice() -> Html {
    let (store, overview) = (use_store(), use_overview());
    let choices = use_memo(overview.clone(), |overview| match overview.functions.as_slice() {
        [] => labels(["None"]),
        functions => {
            labels(functions.iter().map(|function| function_label(function, overview.form)))
        }
    });
    let disabled = overview.functions.is_empty().then_some("The input defines no function.");
    let chosen = overview.selected.unwrap_or_default() as usize;
    let onchange = store.on(move |index: usize| {
        let name = overview.functions.get(index).map(|function| function.name.clone());
        Action::Change(Box::new(|settings| settings.function = name))
    });
    html! {
        <div class="field function">
            <span aria-hidden="true">{"Function"}</span>
            <Select label="Function" choices={(*choices).clone()} {chosen} {onchange} {disabled} />
        </div>
    }
}

fn function_label(function: &FunctionSummary, form: Form) -> String {
    let remark = match function.status {
        FunctionStatus::Transformed(_) => "",
        FunctionStatus::LeftAlone(_) if form.is_for_another_target() => "",
        FunctionStatus::LeftAlone(_) => " (nothing inserted)",
        FunctionStatus::Faulty => " (has errors)",
    };
    format!("{}{remark}", function.display_name)
}

/// The title and the note that came with the link or the example.
#[component]
pub fn Introduction() -> Html {
    let store = use_store();
    let (title, note) = (&store.settings().title, &store.settings().note);
    html! {
        if !title.is_empty() || !note.is_empty() {
            <section class="introduction" aria-label="About this example" tabindex="0">
                if !title.is_empty() { <h2>{description::title(title)}</h2> }
                if !note.is_empty() { <p>{description::note(note)}</p> }
            </section>
        }
    }
}
