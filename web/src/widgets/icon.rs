//! Line icons on a 16 by 16 grid.

use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Chevron,
    Close,
    Copy,
    Download,
    Error,
    Link,
    Note,
    Open,
    Outside,
    Sidebar,
    Unfold,
    Warning,
}

impl Icon {
    pub fn html(self) -> Html {
        let path = match self {
            Self::Chevron => "M4 6l4 4 4-4",
            Self::Close => "M4 4l8 8M12 4l-8 8",
            Self::Copy => "M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3",
            Self::Download => "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
            Self::Error => "M8 2a6 6 0 100 12A6 6 0 008 2zM6 6l4 4M10 6l-4 4",
            Self::Link => {
                "M6.5 9.5l3-3M7 4.5l1-1a3.2 3.2 0 014.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 013.5 8l1-1"
            }
            Self::Note => "M8 2a6 6 0 100 12A6 6 0 008 2zM8 7.5V11M8 5v.1",
            Self::Open => "M2 12.5v-9h4L7.5 5H14v7.5z",
            Self::Outside => "M9 3h4v4M13 3L7.5 8.5M11 10v3H3V5h3",
            Self::Sidebar => "M2 3h12v10H2zM6 3v10",
            Self::Unfold => "M5 6l3-3 3 3M5 10l3 3 3-3",
            Self::Warning => "M8 2.5l6 11H2zM8 7v3M8 11.7v.1",
        };
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
    }
}

pub fn icon_button(icon: Icon, label: impl Into<AttrValue>, onclick: Callback<MouseEvent>) -> Html {
    let label = label.into();
    html! { <button class="icon-button" aria-label={&label} title={&label} {onclick}>{icon.html()}</button> }
}
