//! How much is shown, and how the reader likes it to look. This browser remembers the theme and the text size.

use trylevel_link::{Settings, TextSize};
use yew::prelude::*;

use crate::engine::use_overview;
use crate::glue;
use crate::input::MarksSwitch;
use crate::state::{index_of, use_store};
use crate::widgets::{Popover, Segmented, labels};

/// Each with its name in the styles and in storage, and its label.
const SIZES: [(Option<TextSize>, &str, &str); 3] = [
    (None, "", "Normal"),
    (Some(TextSize::Large), "large", "Large"),
    (Some(TextSize::Projector), "projector", "Projector"),
];
const THEMES: [(&str, &str); 3] = [("", "System"), ("light", "Light"), ("dark", "Dark")];

/// The link's text size, or else the reader's. An embed looks as its author made it.
pub fn text_size(settings: &Settings) -> Option<TextSize> {
    let preferred = || SIZES.iter().find(|size| size.1 == glue::load_preference("size"))?.0;
    settings.size.or_else(|| preferred().filter(|_| !settings.embed))
}

fn size_index(settings: &Settings) -> usize {
    index_of(&SIZES.map(|size| size.0), text_size(settings))
}

#[hook]
pub fn use_text_size() {
    let settings = use_store().work.settings.clone();
    use_effect_with((settings.size, settings.embed), move |_| {
        glue::apply_preference("size", SIZES[size_index(&settings)].1)
    });
}

#[component]
pub fn ViewMenu() -> Html {
    let (store, redraw) = (use_store(), use_force_update());
    let theme = use_state(|| {
        index_of(&THEMES.map(|theme| theme.0), glue::load_preference("theme").as_str())
    });
    use_effect_with(*theme, |&index| glue::apply_preference("theme", THEMES[index].0));
    let set_theme = theme.setter();
    let set_theme = Callback::from(move |index: usize| {
        glue::save_preference("theme", THEMES[index].0);
        set_theme.set(index);
    });
    let set_size =
        store.setter(|settings, size| settings.size = size).reform(move |index: usize| {
            // Going back to the normal size may change only the preference, and nothing in the link.
            glue::save_preference("size", SIZES[index].1);
            glue::apply_preference("size", SIZES[index].1);
            redraw.force_update();
            SIZES[index].0
        });
    html! {
        <Popover id="view" label="View">
            <div class="form">
                {field("Text size", SIZES.map(|size| size.2), size_index(store.settings()), set_size)}
                <p>{"At the Projector size, Run shows only the source, the stack and the output, and steps with a clicker."}</p>
                {field("Theme", THEMES.map(|theme| theme.1), *theme, set_theme)}
                <MarksSwitch />
                <LibrarySwitch />
            </div>
        </Popover>
    }
}

#[component]
fn LibrarySwitch() -> Html {
    let (store, overview) = (use_store(), use_overview());
    let onchange = store
        .setter(|settings, _| (settings.library, settings.run.step) = (!settings.library, None));
    html! {
        if overview.library_functions > 0 {
            <div>
                <label class="switch">
                    <input type="checkbox" role="switch" checked={store.settings().library} {onchange} />
                    {"Library functions"}
                </label>
                <p>{"List the standard library's functions beside yours, and follow them in a run."}</p>
            </div>
        }
    }
}

fn field(
    label: &'static str,
    choices: [&'static str; 3],
    chosen: usize,
    onchange: Callback<usize>,
) -> Html {
    html! {
        <div class="field">
            <span aria-hidden="true">{label}</span>
            <Segmented {label} choices={labels(choices)} {chosen} {onchange} />
        </div>
    }
}
