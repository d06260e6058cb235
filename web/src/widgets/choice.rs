//! Choosing one of several. The choice is given, and reported, as an index.

use std::rc::Rc;

use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ChoiceProps {
    /// Names the control for screen readers. No two on the page may have the same.
    pub label: &'static str,
    pub choices: Rc<[AttrValue]>,
    pub chosen: usize,
    pub onchange: Callback<usize>,
    /// Why there is nothing to choose, if so.
    #[prop_or_default]
    pub disabled: Option<AttrValue>,
}

pub fn labels<T: Into<AttrValue>>(labels: impl IntoIterator<Item = T>) -> Rc<[AttrValue]> {
    labels.into_iter().map(Into::into).collect()
}

/// Radio buttons drawn as one bar.
#[component]
pub fn Segmented(props: &ChoiceProps) -> Html {
    let choice = |(index, text): (usize, &AttrValue)| {
        html! {
            <label>
                <input
                    type="radio"
                    name={props.label}
                    checked={index == props.chosen}
                    disabled={props.disabled.is_some()}
                    onchange={props.onchange.reform(move |_| index)}
                />
                {text.clone()}
            </label>
        }
    };
    let title = props.disabled.clone().unwrap_or(props.label.into());
    html! {
        <div class="segmented" role="radiogroup" aria-label={props.label} {title}>
            {for props.choices.iter().enumerate().map(choice)}
        </div>
    }
}

#[component]
pub fn Select(props: &ChoiceProps) -> Html {
    let node = use_node_ref();
    // Once the user has chosen, a browser ignores the `selected` attribute.
    use_effect_with((node.clone(), props.chosen, props.choices.clone()), |(node, chosen, _)| {
        if let Some(select) = node.cast::<HtmlSelectElement>() {
            select.set_selected_index(*chosen as i32);
        }
    });
    let options = use_memo(props.choices.clone(), |choices| {
        choices.iter().map(|text| html! { <option>{text.clone()}</option> }).collect::<Html>()
    });
    let onchange = props.onchange.reform(|event: Event| {
        event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize
    });
    html! {
        <select ref={node} aria-label={props.label} disabled={props.disabled.is_some()} title={&props.disabled} {onchange}>
            {Html::clone(&options)}
        </select>
    }
}
