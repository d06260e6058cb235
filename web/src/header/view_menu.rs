//! How much is shown, and the reader's own preferences, which stay in this browser and out of the link.

use yew::prelude::*;

use crate::engine::use_overview;
use crate::glue;
use crate::state::{index_of, use_store};
use crate::widgets::{Popover, Segmented, labels};

#[component]
pub fn ViewMenu() -> Html {
    let theme =
        use_preference("theme", "Theme", &[("", "System"), ("light", "Light"), ("dark", "Dark")]);
    let size = use_preference(
        "size",
        "Text size",
        &[("", "Normal"), ("large", "Large"), ("projector", "Projector")],
    );
    html! { <Popover id="view" label="View"><div class="form">{size}{theme}<LibrarySwitch /></div></Popover> }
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

/// Applies the stored preference `name`, and gives the control for it. A choice is a value and a label.
#[hook]
fn use_preference(
    name: &'static str,
    label: &'static str,
    choices: &'static [(&'static str, &'static str)],
) -> Html {
    let chosen = use_state(|| {
        let values: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        index_of(&values, glue::load_preference(name).as_str())
    });
    use_effect_with(*chosen, move |&chosen| glue::apply_preference(name, choices[chosen].0));
    let setter = chosen.setter();
    html! {
        <div class="field">
            <span aria-hidden="true">{label}</span>
            <Segmented
                {label}
                choices={labels(choices.iter().map(|choice| choice.1))}
                chosen={*chosen}
                onchange={move |index| setter.set(index)}
            />
        </div>
    }
}
