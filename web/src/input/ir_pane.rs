//! The IR editor.

use std::rc::Rc;

use trylevel_protocol::{Focus, Overview, Splice, TextRange};
use yew::prelude::*;

use super::colouring::tokenize;
use super::editor::{Language, use_editor};
use crate::engine::{use_engine, use_overview};
use crate::glue::{self, Edit, Editor};
use crate::state::{Action, Origin, Text, use_store};
use crate::widgets::{Icon, icon_button, severity_class};

const IR: Language = Language {
    label: "LLVM IR",
    hint: "Paste LLVM IR here, or drop a file.",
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

    let (ir, origin) = (store.work.ir.clone(), store.origin);
    use_effect_with((editor.clone(), store.generation), move |(editor, _)| {
        if let Some(editor) = editor.as_ref().filter(|_| origin != Origin::Typed) {
            editor.load(ir.as_str());
        }
    });
    use_effect_with((editor.clone(), overview.clone()), |(editor, overview)| {
        if let Some(editor) = editor {
            mark_problems(editor, overview);
        }
    });
    // Skip the module's preamble, and follow the function picker.
    let define = overview.selected_function().and_then(|function| function.line);
    use_effect_with((editor.clone(), define, store.generation), |(editor, define, _)| {
        if let (Some(editor), Some(line)) =
            (editor.as_ref().filter(|editor| !editor.has_focus()), define)
        {
            editor.scroll_to(*line, true);
        }
    });
    use_effect_with((editor, store.jump), |(editor, jump)| {
        if let (Some(editor), Some(jump)) = (editor, jump) {
            editor.go_to(jump.line, jump.column);
        }
    });

    let (copier, saver) = (store.clone(), store.clone());
    html! {
        <section class="pane ir-pane">
            <div class="pane-bar">
                <h2>{"LLVM IR"}</h2>
                {icon_button(Icon::Open, "Open an IR file", (|_| glue::choose_file(false)).into())}
                {icon_button(Icon::Copy, "Copy the IR", (move |_| copier.copy("IR", copier.work.ir.as_str())).into())}
                {icon_button(Icon::Download, "Download the IR", (move |_| glue::download("input.ll", saver.work.ir.as_str())).into())}
            </div>
            <div class="editor" ref={node} />
        </section>
    }
}

fn splices(edit: &Edit) -> Vec<Splice> {
    let splice = |(range, text): (&[u32], String)| Splice {
        range: TextRange { from: range[0], to: range[1] },
        text,
    };
    edit.ranges().chunks_exact(2).zip(edit.insertions()).map(splice).collect()
}

fn mark_problems(editor: &Editor, overview: &Rc<Overview>) {
    for problem in &overview.problems {
        let TextRange { from, to } = problem.place.range;
        let message =
            format!("{}\n{}", problem.message, problem.help.as_deref().unwrap_or_default());
        editor.add_problem(from, to, severity_class(problem.severity), message.trim_end());
    }
    editor.mark_problems();
}
