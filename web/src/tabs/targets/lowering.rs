//! Emscripten's lowering: an ordinary diff, with the choice of what to lower.

use std::rc::Rc;

use trylevel_protocol::{DiffKind, EmscriptenMode, OtherFunction};
use yew::prelude::*;

use crate::diff::{DiffTools, DiffView};
use crate::engine::{Engine, use_engine};
use crate::state::{MODES, index_of, options, use_store};
use crate::widgets::{Segmented, labels};

#[derive(Properties, PartialEq)]
pub struct LoweringProps {
    /// What to lower, if it is not in the editor's text.
    pub function: Option<Rc<OtherFunction>>,
    /// The mode that lowers all of it.
    pub mode: EmscriptenMode,
}

#[component]
pub fn Lowering(LoweringProps { function, mode }: &LoweringProps) -> Html {
    let (store, engine) = (use_store(), use_engine());
    let shown = options(store.settings()).emscripten.unwrap_or(*mode);
    // The choice stands outside the diff, since a mode that is refused gives no diff.
    html! {
        <ContextProvider<Engine> context={engine.about(function.clone())}>
            <div class="lowering">
                <div class="modes">
                    <h2>{"What Emscripten makes of the IR"}</h2>
                    <Segmented
                        label="What to lower"
                        choices={labels(EmscriptenMode::ALL.iter().map(|mode| mode.label()))}
                        chosen={index_of(EmscriptenMode::ALL, shown)}
                        onchange={store.setter(|settings, index: usize| settings.emscripten = Some(MODES[index]))}
                    />
                    <DiffTools kind={DiffKind::Emscripten} />
                </div>
                <DiffView kind={DiffKind::Emscripten} />
            </div>
        </ContextProvider<Engine>>
    }
}
