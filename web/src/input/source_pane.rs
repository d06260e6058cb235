//! The C or C++ behind the IR. It is there to be read: nothing here compiles it.

use trylevel_protocol::{Answer, Focus, Question};
use yew::prelude::*;

use super::editor::{Language, use_editor};
use crate::engine::{use_overview, use_reply};
use crate::glue::{self, Edit};
use crate::state::{Action, use_store};
use crate::widgets::{Icon, icon_button};

const SOURCE: Language = Language {
    label: "C or C++ source",
    hint: "The C or C++ behind the IR, if you like. It travels in the link, and is not compiled.",
    tokenize: None,
    focus: Focus::SourceLine,
    line: Focus::source_line,
};

#[component]
pub fn SourcePane() -> Html {
    let (store, overview, node) = (use_store(), use_overview(), use_node_ref());
    let own = &store.settings().source;
    let embedded = use_reply(
        (own.is_empty() && overview.embedded_source.is_some()).then_some(Question::EmbeddedSource),
    );
    let source = AttrValue::from(match embedded.as_ref().map(|reply| &reply.answer) {
        Some(Answer::EmbeddedSource(file)) => file.text.clone(),
        _ => own.clone(),
    });

    // Until the user says otherwise, the pane is open if it has something to show.
    let toggled = use_state_eq(|| None);
    let open = toggled
        .filter(|(generation, _)| *generation == store.generation)
        .map_or(!source.is_empty(), |(_, open)| open);
    let set_open = |open: bool| {
        let (toggled, generation) = (toggled.setter(), store.generation);
        Callback::from(move |()| toggled.set(Some((generation, open))))
    };

    let in_editor = use_mut_ref(String::new);
    let typed = in_editor.clone();
    let on_edit = store.on(move |edit: Edit| {
        let text = edit.text();
        typed.replace(text.clone());
        Action::Change(Box::new(|settings| settings.source = text))
    });
    let editor = use_editor(&node, &SOURCE, on_edit);
    use_effect_with((editor, source.clone()), move |(editor, source)| {
        if let Some(editor) = editor.as_ref().filter(|_| **in_editor.borrow() != **source) {
            editor.load(source);
            in_editor.replace(source.to_string());
        }
    });

    let (copier, copied, saved) = (store.clone(), source.clone(), source);
    html! {
        <section class={classes!("pane", "source-pane", open.then_some("open"))}>
            <div class="pane-bar">
                <h2>
                    <button class="disclosure" aria-expanded={open.to_string()} onclick={set_open(!open).reform(drop)}>
                        {Icon::Chevron.html()}{"Source"}
                    </button>
                </h2>
                if open {
                    {icon_button(Icon::Open, "Open a source file", (|_| glue::choose_file(true)).into())}
                    {icon_button(Icon::Copy, "Copy the source", (move |_| copier.copy("Source", &copied)).into())}
                    {icon_button(Icon::Download, "Download the source", (move |_| glue::download("source.cpp", &saved)).into())}
                }
            </div>
            <div class="editor" hidden={!open} onfocusin={set_open(true).reform(drop)}><div ref={node} /></div>
        </section>
    }
}
