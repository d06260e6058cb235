//! A diff of a text that is not the editor's. Its lines light only each other and the source.

use trylevel_protocol::{Anchor, Diff, DiffQuestion, Focus, Line, Row, Unavailable, Window};
use trylevel_session::Subject;

pub fn diff_apart(subject: &Subject, question: &DiffQuestion) -> Result<Diff, Unavailable> {
    let mut question = question.clone();
    match &mut question.window {
        Window::Around(Focus::Item(anchor)) => turn(anchor),
        window @ Window::Around(Focus::InputLine(_)) => *window = Window::AroundFirstChange,
        _ => {}
    }
    let mut diff = crate::diff::diff(subject, &question)?;
    let detach = |line: &mut Line| {
        turn(&mut line.anchor);
        // "Throw here" would ask for a run of the editor's text.
        line.is_call = false;
    };
    for row in &mut diff.rows {
        match row {
            Row::Same { left, right } | Row::Changed { left, right } => {
                [left, right].into_iter().for_each(detach)
            }
            Row::Added(line) | Row::Removed(line) => detach(line),
            Row::Fold { .. } => {}
        }
    }
    Ok(diff)
}

/// Changes its keys to ones that the editor's text cannot have, or back again.
fn turn(anchor: &mut Anchor) {
    anchor.input_line = None;
    for key in anchor.insts.iter_mut().chain(&mut anchor.serves) {
        key.function = !key.function;
    }
}
