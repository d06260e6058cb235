//! Code and its marks. All of it goes into the page as text, never as markup.

use trylevel_protocol::{Badge, BadgeRole, Severity, State, Token, TokenKind};
use yew::prelude::*;

use super::{Icon, icon_button};
use crate::state::use_store;

pub fn token_class(kind: TokenKind) -> &'static str {
    match kind {
        TokenKind::Plain => "t-plain",
        TokenKind::Keyword => "t-keyword",
        TokenKind::Type => "t-type",
        TokenKind::Local => "t-local",
        TokenKind::Global => "t-global",
        TokenKind::Label => "t-label",
        TokenKind::Number => "t-number",
        TokenKind::String => "t-string",
        TokenKind::Attribute => "t-attribute",
        TokenKind::Comment => "t-comment",
    }
}

pub fn tokens(tokens: &[Token]) -> Html {
    let token = |token: &Token| match token.kind {
        TokenKind::Plain => Html::from(&token.text),
        kind => html! { <span class={token_class(kind)}>{&token.text}</span> },
    };
    tokens.iter().map(token).collect()
}

/// Sets `--state` and `--state-tint`, the one pair of colours that a state has everywhere.
pub fn state_class(State(state): State) -> &'static str {
    const CLASSES: [&str; 8] =
        ["state-0", "state-1", "state-2", "state-3", "state-4", "state-5", "state-6", "state-7"];
    usize::try_from(state).map_or("state-none", |state| CLASSES[state % CLASSES.len()])
}

/// A state's number in its colour: filled for a store, tinted for a call, square for a pad.
pub fn state_badge(badge @ Badge { state, role }: Badge) -> Html {
    let class = match role {
        BadgeRole::Store => "store",
        BadgeRole::Call => "call",
        BadgeRole::Pad => "pad",
    };
    let label = badge_label(badge);
    html! {
        <span class={classes!("badge", class, state_class(state))} role="img" aria-label={label.clone()} title={label}>
            {state.0}
        </span>
    }
}

pub fn badge_label(Badge { state, role }: Badge) -> String {
    let verb = match role {
        BadgeRole::Store => "Stores",
        BadgeRole::Call => "Runs in",
        BadgeRole::Pad => "The start of",
    };
    format!("{verb} state {}", state.0)
}

pub fn severity_class(severity: Severity) -> &'static str {
    match severity {
        Severity::Note => "info",
        Severity::Warning => "warning",
        Severity::Error => "error",
    }
}

pub fn severity_label(severity: Severity) -> &'static str {
    match severity {
        Severity::Note => "Note",
        Severity::Warning => "Warning",
        Severity::Error => "Error",
    }
}

pub fn severity_icon(severity: Severity) -> Html {
    let icon = match severity {
        Severity::Note => Icon::Note,
        Severity::Warning => Icon::Warning,
        Severity::Error => Icon::Error,
    };
    let label = severity_label(severity);
    html! { <span class="severity" role="img" aria-label={label}>{icon.html()}</span> }
}

#[derive(Properties, PartialEq)]
pub struct CommandProps {
    pub text: AttrValue,
}

/// A shell command, with a button that copies it.
#[component]
pub fn Command(CommandProps { text }: &CommandProps) -> Html {
    let (store, copied) = (use_store(), text.clone());
    let word = |word: &str| html! { <><span>{word}</span>{" "}</> };
    html! {
        <div class="command">
            <code>{for text.split(' ').map(word)}</code>
            {icon_button(Icon::Copy, "Copy the command", (move |_| store.copy("Command", &copied)).into())}
        </div>
    }
}
