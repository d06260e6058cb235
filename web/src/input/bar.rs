//! The strip above the editor: which text is on view, how the source is compiled, and files.

use trylevel_link::{Settings, Target};
use trylevel_source::{Exceptions, Language, Optimisation};
use yew::prelude::*;

use super::source_pane::SourceProps;
use crate::clang::{self, EH, LANGUAGES, OPTIMISATIONS};
use crate::glue;
use crate::state::{Action, Pane, Store, index_of, is_fixed, use_store};
use crate::widgets::{Popover, Segmented, Select, labels};

const PANES: [Pane; 2] = [Pane::Source, Pane::Ir];

#[component]
pub fn Bar(SourceProps { source }: &SourceProps) -> Html {
    let store = use_store();
    let now = *use_memo(store.work.settings.clone(), |settings| clang::settings(settings));
    let is_source = store.pane == Pane::Source;
    let (name, copy, download, file) = match (store.pane, now.language) {
        (Pane::Ir, _) => ("IR", "Copy the IR", "Download the IR", "input.ll"),
        (_, Language::C) => ("Source", "Copy the source", "Download the source", "source.c"),
        (_, Language::Cxx) => ("Source", "Copy the source", "Download the source", "source.cpp"),
    };
    let with_text = |act: fn(&Store, &'static str, &str), name: &'static str| {
        let (store, source) = (store.clone(), source.clone());
        Callback::from(move |_| {
            act(&store, name, if is_source { &source } else { store.work.ir.as_str() })
        })
    };
    // Nobody knows how a source that is embedded in the IR was compiled.
    let is_embedded = store.settings().source.is_empty() && !source.is_empty();
    html! {
        <div class="pane-bar">
            <Segmented
                label="Input to show"
                choices={labels(["Source", "IR"])}
                chosen={index_of(&PANES, store.pane)}
                onchange={store.on(|index: usize| Action::Show(PANES[index]))}
            />
            if is_fixed(store.settings()) {
                <span class="fixed-note">{"An exercise cannot be edited."}</span>
            } else if is_source && !is_embedded {
                {compile_settings(&store, now)}
            }
            <Popover id="file" label="File">
                <div class="menu">
                    <button class="menu-item" onclick={|_| glue::choose_file()}>{"Open a file"}</button>
                    <button class="menu-item" onclick={with_text(Store::copy, name)}>{copy}</button>
                    <button class="menu-item" onclick={with_text(|_, file, text| glue::download(file, text), file)}>{download}</button>
                </div>
            </Popover>
        </div>
    }
}

fn compile_settings(store: &Store, now: trylevel_source::Settings) -> Html {
    let select = |label, title, choices: &[&'static str], chosen, set: fn(&mut Settings, usize)| {
        html! {
            <span {title}><Select {label} choices={labels(choices.iter().copied())} {chosen} onchange={store.setter(set)} /></span>
        }
    };
    html! {
        <div class="compile-settings">
            {select("Language", "Whether the source is compiled as C or as C++.", &["C", "C++"], index_of(Language::ALL, now.language),
                |settings, index| settings.compile.language = Some(LANGUAGES[index]))}
            {select("Optimisation", "How much the compiler optimises. -O0 keeps the code as you wrote it. -O1 makes it shorter, but may remove a crash that you wrote on purpose. -O2 also copies small functions into their callers.",
                &["-O0", "-O1", "-O2"], index_of(Optimisation::ALL, now.optimisation),
                |settings, index| settings.compile.optimisation = Some(OPTIMISATIONS[index]))}
            if store.settings().compile.target == Target::Win32 {
                {select("Exception model", "What counts as an exception. With /EHs, only a throw does. With /EHa, a crash such as writing through a null pointer also runs destructors and can be caught.",
                    &["/EHs", "/EHa"], index_of(Exceptions::ALL, now.exceptions),
                    |settings, index| settings.compile.eh = Some(EH[index]))}
            }
        </div>
    }
}
