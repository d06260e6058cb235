//! Handing out a link: as text to copy, or as a file.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Icon, icon_button};
use crate::glue;
use crate::state::{Action, Store, Work};

/// The address that opens the work, unless it is too large for one.
pub fn url(work: &Work) -> Option<String> {
    Some(format!("{}#{}", glue::page_url(), work.fragment()?))
}

pub fn copyable(store: &Store, label: &'static str, button: &'static str, text: &str) -> Html {
    let (store, copied) = (store.clone(), text.to_owned());
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <div class="copyable">
            <label>{label}<input readonly=true value={text.to_owned()} {onfocus} /></label>
            {icon_button(Icon::Copy, button, (move |_| store.copy(label, &copied)).into())}
        </div>
    }
}

/// The file holds nothing but the link. It may be longer than an address can be.
pub fn save_as_file(store: &Store, work: Work) -> Html {
    let store = store.clone();
    let onclick = move |_| match trylevel_link::encode(work.ir.as_str(), &work.settings) {
        Ok(fragment) => {
            let student = work.settings.exercise.as_ref().map(|exercise| exercise.name.trim());
            let name = student.filter(|name| !name.is_empty()).unwrap_or(work.name());
            let name = name.replace(|it: char| !it.is_alphanumeric(), "-");
            let link = format!("{}#{fragment}\n", glue::page_url());
            glue::download(&format!("{name}.trylevel.txt"), &link)
        }
        Err(error) => store.dispatch(Action::fail(error.to_string())),
    };
    html! { <button type="button" {onclick}>{Icon::Download.html()}{"Save the link as a file"}</button> }
}
