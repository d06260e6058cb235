//! What the two editors share: mounting CodeMirror, lighting lines along with the other panes, and problems.

use trylevel_protocol::{Focus, Problem, TextRange};
use wasm_bindgen::JsValue;
use web_sys::Element;
use yew::prelude::*;

use crate::glue::{self, Edit, Editor};
use crate::state::{Action, Pane, is_fixed, use_store};
use crate::widgets::severity_class;

pub struct Language {
    pub pane: Pane,
    pub label: &'static str,
    /// Shown while the editor is empty.
    pub hint: &'static str,
    pub tokenize: Option<fn(&str) -> Vec<u32>>,
    /// The focus for one of this editor's lines, and the line for any focus.
    pub focus: fn(u32) -> Focus,
    pub line: fn(&Focus) -> Option<u32>,
}

/// The editor, once it has been mounted in `parent`. Only the first render's `on_edit` is used.
#[hook]
pub fn use_editor(
    parent: &NodeRef,
    language: &'static Language,
    on_edit: Callback<Edit>,
) -> Option<Editor> {
    let store = use_store();
    let editor = use_state(|| None);
    let focus = |line: u32| (line > 0).then(|| (language.focus)(line));
    let (on_cursor, on_point) = (
        store.on(move |line| Action::Pin(focus(line))),
        store.on(move |line| Action::Point(focus(line))),
    );

    let (parent, mounted) = (parent.clone(), editor.setter());
    use_effect_with((), move |()| {
        let tokenize = |tokenize: fn(&str) -> Vec<u32>| {
            glue::function::<dyn Fn(String) -> Vec<u32>>(move |line: String| tokenize(&line))
        };
        let editor = Editor::new(
            &parent.cast::<Element>().expect("the pane has been drawn"),
            language.label,
            language.hint,
            language.tokenize.map_or(JsValue::UNDEFINED, tokenize),
            glue::function::<dyn Fn(Edit)>(move |edit| on_edit.emit(edit)),
            glue::function::<dyn Fn(u32)>(move |line| on_cursor.emit(line)),
            glue::function::<dyn Fn(u32)>(move |line| on_point.emit(line)),
        );
        mounted.set(Some(editor.clone()));
        move || editor.destroy()
    });

    use_effect_with(((*editor).clone(), is_fixed(store.settings())), |(editor, is_fixed)| {
        editor.as_ref().inspect(|editor| editor.lock(*is_fixed));
    });

    let line = store
        .focus()
        .and_then(language.line)
        .filter(|line| store.has_relatives(&(language.focus)(*line)));
    let is_shown = store.pane == language.pane;
    let from_elsewhere = store.focus() != line.map(language.focus).as_ref();
    use_effect_with(((*editor).clone(), line, is_shown), move |(editor, line, _)| {
        let Some(editor) = editor.as_ref().filter(|_| is_shown) else { return };
        editor.light(line.unwrap_or_default());
        // The text must not move under the pointer, or under someone who is typing.
        if let Some(line) = line.filter(|_| from_elsewhere && !editor.has_focus()) {
            editor.scroll_to(line, false);
        }
    });
    let jump = store.jump.filter(|jump| jump.pane == language.pane);
    use_effect_with(((*editor).clone(), jump), |(editor, jump)| {
        if let (Some(editor), Some(jump)) = (editor, jump) {
            editor.go_to(jump.line, jump.column);
        }
    });
    (*editor).clone()
}

pub fn mark_problems(editor: &Editor, problems: &[Problem]) {
    for problem in problems {
        let TextRange { from, to } = problem.place.range;
        let message =
            format!("{}\n{}", problem.message, problem.help.as_deref().unwrap_or_default());
        editor.add_problem(from, to, severity_class(problem.severity), message.trim_end());
    }
    editor.mark_problems();
}
