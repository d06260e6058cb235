//! Tells the source pane where the run has got to.

use trylevel_protocol::Run;
use yew::prelude::*;

use crate::state::{Action, Running, Store};

#[hook]
pub fn use_run_on_source(store: &Store, run: &Run) {
    let marked = run.now.code.as_ref().and_then(|code| code.lines.get(code.marked as usize));
    let line = marked.and_then(|marked| marked.line.anchor.source_line);
    let tell = store.on(Action::Running);
    let end = tell.clone();
    let (last_store, switched_off) = (run.now.last_store, run.now.switched_off.clone());
    use_effect_with(Running { line, last_store, switched_off }, move |now| {
        tell.emit(Some(now.clone()))
    });
    use_effect_with((), move |()| move || end.emit(None));
}
