//! The IR editor.

use trylevel_protocol::{Focus, Splice, TextRange};
use yew::prelude::*;

use super::colouring::tokenize;
use super::editor::{Language, mark_problems, use_editor};
use crate::engine::{use_engine, use_overview};
use crate::glue::Edit;
use crate::state::{Action, Origin, Pane, Text, use_store};

const IR: Language = Language {
    pane: Pane::Ir,
    label: "LLVM IR",
    hint: "Paste LLVM IR here, or drop a file. IR is the form that clang turns C and C++ into before it makes machine code.",
    tokenize: Some(tokenize),
    focus: Focus::InputLine,
    line: Focus::input_line,
};

#[component]
pub fn IrPane() -> Html {
    let (store, engine, overview, node) =
        (use_store(), use_engine(), use_overview(), use_node_ref());
    let dispatch = store.on(|action| action);
    let on_edit = Callback::from(move |edit: Edit| {
        let (splices, replaces_all) = (splices(&edit), edit.replaces_all());
        let text = Text::lazy(edit.new_length(), move || edit.text());
        // In this order, components update their questions before the engine is asked.
        dispatch.emit(match replaces_all {
            true => Action::OpenIr(text.clone(), Origin::Typed),
            false => Action::Edit(text.clone()),
        });
        engine.edit(text, splices);
    });
    let editor = use_editor(&node, &IR, on_edit);

    let (latest, is_shown) = (store.clone(), store.pane == Pane::Ir);
    use_effect_with((editor.clone(), store.ir_loads), move |(editor, _)| {
        editor.as_ref().inspect(|editor| editor.load(latest.work.ir.as_str()));
    });
    use_effect_with((editor.clone(), overview.clone(), store.ir_loads), |(editor, overview, _)| {
        editor.as_ref().inspect(|editor| mark_problems(editor, &overview.problems));
    });
    // Skip the module's preamble, and follow the function picker. A hidden editor cannot scroll, so it owes that.
    let define = overview.selected_function().and_then(|function| function.line);
    let (wanted, done) = ((define, store.ir_loads), use_mut_ref(|| None));
    use_effect_with((editor, wanted, is_shown), move |(editor, ..)| {
        let Some(editor) = editor.as_ref().filter(|_| is_shown) else { return };
        let is_owed = done.replace(Some(wanted)) != Some(wanted);
        if let Some(line) = define.filter(|_| is_owed && !editor.has_focus()) {
            editor.scroll_to(line, true);
        }
    });
    html! { <div class="editor" data-pane={Pane::Ir.key()} hidden={!is_shown} ref={node} /> }
}

fn splices(edit: &Edit) -> Vec<Splice> {
    let splice = |(range, text): (&[u32], String)| Splice {
        range: TextRange { from: range[0], to: range[1] },
        text,
    };
    edit.ranges().chunks_exact(2).zip(edit.insertions()).map(splice).collect()
}
