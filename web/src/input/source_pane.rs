//! The C or C++ editor.

use trylevel_link::Settings;
use trylevel_protocol::{Answer, Focus, Question};
use yew::prelude::*;

use super::editor::{Language, mark_problems, use_editor};
use super::marks::use_marks;
use crate::engine::{use_overview, use_reply};
use crate::glue::{Edit, Editor};
use crate::state::{Action, Origin, Pane, use_store};

const SOURCE: Language = Language {
    pane: Pane::Source,
    label: "C or C++ source",
    hint: "Type or paste C or C++ here, or drop a file. It is compiled as you type.",
    tokenize: None,
    focus: Focus::SourceLine,
    line: Focus::source_line,
};

/// The user's source, or else the one that the IR embeds.
#[hook]
pub fn use_source() -> AttrValue {
    let (store, overview) = (use_store(), use_overview());
    let own = &store.settings().source;
    let is_embedded =
        own.is_empty() && store.source_matches() && overview.embedded_source.is_some();
    match use_reply(is_embedded.then_some(Question::EmbeddedSource))
        .as_ref()
        .map(|reply| &reply.answer)
    {
        Some(Answer::EmbeddedSource(file)) => file.text.clone().into(),
        _ => own.clone().into(),
    }
}

#[derive(Properties, PartialEq)]
pub struct SourceProps {
    pub source: AttrValue,
}

#[component]
pub fn SourcePane(SourceProps { source }: &SourceProps) -> Html {
    let (store, node, in_editor) = (use_store(), use_node_ref(), use_mut_ref(String::new));
    let typed = in_editor.clone();
    let on_edit = store.on(move |edit: Edit| {
        let text = edit.text();
        let was_empty = typed.replace(text.clone()).is_empty();
        match edit.replaces_all() && !was_empty {
            true => Action::OpenSource { text, language: None, origin: Origin::Typed },
            false => Action::EditSource(text),
        }
    });
    let editor = use_editor(&node, &SOURCE, on_edit);
    let latest = store.clone();
    use_effect_with((editor.clone(), source.clone()), move |(editor, source)| {
        // A busy page may take another key between drawing and this, and that key must not be undone.
        let own = &latest.settings().source;
        let source = if own.is_empty() && latest.source_matches() { source.as_str() } else { own };
        if let Some(editor) = editor.as_ref().filter(|_| *in_editor.borrow() != source) {
            editor.load(source);
            in_editor.replace(source.to_string());
        }
    });
    use_lessons_function(&editor);
    // After the effect above, as loading a text clears the marks.
    let marks = use_marks(editor.clone(), source);
    use_effect_with((editor, store.build.problems.clone()), |(editor, problems)| {
        editor.as_ref().inspect(|editor| mark_problems(editor, &problems.0));
    });
    let (class, hidden) =
        (classes!("editor", marks.is_stale.then_some("stale-marks")), store.pane != Pane::Source);
    html! {
        <>
            <div {class} data-pane={Pane::Source.key()} {hidden} ref={node} />
            if !hidden { {marks.bar} }
        </>
    }
}

/// A lesson's text leaves the source little room, so that starts at the function in question. A run
/// scrolls to its own line instead.
#[hook]
fn use_lessons_function(editor: &Option<Editor>) {
    let (store, overview, done) = (use_store(), use_overview(), use_mut_ref(|| None));
    let Settings { lesson, tab, source, function, .. } = store.settings();
    let is_due = lesson.is_some() && tab.as_deref() != Some("run");
    let shown =
        overview.selected_function().filter(|it| is_due && Some(&it.name) == function.as_ref());
    let line = shown.and_then(|function| {
        let call = format!(" {}(", function.display_name.split('(').next()?);
        source.lines().position(|line| !line.starts_with(' ') && line.contains(&call))
    });
    let generation = store.generation;
    use_effect_with((editor.clone(), line, generation), move |(editor, line, _)| {
        if let (Some(editor), Some(line)) = (editor, line)
            && done.replace(Some(generation)) != Some(generation)
        {
            editor.scroll_to(*line as u32 + 1, true);
        }
    });
}
