//! The Exercise tab: fill in the stored states or predict the output, and hand that in.

mod footer;
mod output;
mod sheet;
mod stores;

use yew::prelude::*;

use crate::state::{is_prediction, use_store};

#[component]
pub fn ExerciseView() -> Html {
    let store = use_store();
    html! {
        if is_prediction(store.settings()) { <output::PredictOutput /> } else { <stores::FillInStores /> }
    }
}
