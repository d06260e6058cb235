//! The choice of personality, under a label that says what one is.

use trylevel_protocol::{Control, Personality};
use yew::prelude::*;

use crate::engine::use_overview;
use crate::lesson;
use crate::state::{PERSONALITIES, index_of, use_store};
use crate::widgets::{Icon, Popover, Segmented, labels, prose};

#[component]
pub fn PersonalityChoice() -> Html {
    let (store, overview) = (use_store(), use_overview());
    if lesson::ignores_personality(store.settings()) {
        return Html::default();
    }
    let entry = |&choice: &Personality| {
        html! { <><dt>{choice.label()}</dt><dd>{prose(meaning(choice))}</dd></> }
    };
    html! {
        <div class="field personality">
            <Popover id="personality" label="Personality" icon={Icon::Note}>
                <div class="form">
                    <p class="lead">
                        {"A function's personality is the routine of the runtime library that handles exceptions for it. \
                        It decides which record and which tables the function needs. Choose one to see the same code compiled for it."}
                    </p>
                    <dl class="meanings">{for Personality::ALL.iter().map(entry)}</dl>
                </div>
            </Popover>
            <Segmented
                label="Personality"
                choices={labels(Personality::ALL.iter().map(|choice| choice.label()))}
                chosen={index_of(&PERSONALITIES, store.settings().personality)}
                onchange={store.setter(|settings, index: usize| settings.personality = PERSONALITIES[index])}
                disabled={overview.why_disabled(Control::Personality).map(str::to_owned)}
            />
        </div>
    }
}

fn meaning(personality: Personality) -> &'static str {
    match personality {
        Personality::AsWritten => "Each function keeps the one that the compiler gave it.",
        Personality::Cxx => "`__CxxFrameHandler3`, for `try`, `catch` and destructors.",
        Personality::Seh3 => {
            "`_except_handler3`, for Windows' structured exception handling: `__try`, `__except` and `__finally`."
        }
        Personality::Seh4 => {
            "`_except_handler4`, which does the same, and uses a secret number to notice a record that was overwritten."
        }
    }
}
