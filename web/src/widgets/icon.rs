//! Line icons on a 16 by 16 grid.

use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Back,
    Bolt,
    Chevron,
    Close,
    Copy,
    Diamond,
    Download,
    Error,
    Flag,
    Forward,
    Link,
    More,
    Note,
    Open,
    Outside,
    Pause,
    Play,
    Question,
    Sidebar,
    StepDown,
    StepUp,
    Tick,
    ToEnd,
    ToStart,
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
            Self::More => {
                "M3 7.5a.5.5 0 100 1 .5.5 0 000-1zM8 7.5a.5.5 0 100 1 .5.5 0 000-1zM13 7.5a.5.5 0 100 1 .5.5 0 000-1z"
            }
            Self::Question => {
                "M8 2a6 6 0 100 12A6 6 0 008 2zM6.3 6.6C6.3 4.4 9.7 4.4 9.7 6.5 9.7 7.7 8 7.7 8 9M8 11.1v.1"
            }
            Self::Note => "M8 2a6 6 0 100 12A6 6 0 008 2zM8 7.5V11M8 5v.1",
            Self::Open => "M2 12.5v-9h4L7.5 5H14v7.5z",
            Self::Outside => "M9 3h4v4M13 3L7.5 8.5M11 10v3H3V5h3",
            Self::Sidebar => "M2 3h12v10H2zM6 3v10",
            Self::Unfold => "M5 6l3-3 3 3M5 10l3 3 3-3",
            Self::Warning => "M8 2.5l6 11H2zM8 7v3M8 11.7v.1",
            Self::Back => "M10 3.5L5.5 8l4.5 4.5",
            Self::Bolt => "M9.5 1.5L3.5 9h4l-1 5.5 6-7.5h-4z",
            Self::Diamond => "M8 4l4 4.5L8 13 4 8.5z",
            Self::Flag => "M7.5 14.5V2l7 3.2-7 3.3",
            Self::Forward => "M6 3.5L10.5 8 6 12.5",
            Self::Pause => "M5.5 3.5v9M10.5 3.5v9",
            Self::Play => "M5 3l8 5-8 5z",
            Self::StepDown => "M5 3v9.5M2 9.5l3 3 3-3M10.5 4H14M10.5 7.5H14M10.5 11H14",
            Self::StepUp => "M5 13V3.5M2 6.5l3-3 3 3M10.5 5H14M10.5 8.5H14M10.5 12H14",
            Self::Tick => "M3 8.5l3.5 3.5L13 4.5",
            Self::ToEnd => "M4.5 3.5L9 8l-4.5 4.5M12 3.5v9",
            Self::ToStart => "M11.5 3.5L7 8l4.5 4.5M4 3.5v9",
        };
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
    }
}

pub fn icon_button(icon: Icon, label: impl Into<AttrValue>, onclick: Callback<MouseEvent>) -> Html {
    let label = label.into();
    html! { <button class="icon-button" aria-label={&label} title={&label} {onclick}>{icon.html()}</button> }
}
