//! Rows of a diff as an SVG file for slides: one column, with changed lines marked.

use std::rc::Rc;

use trylevel_protocol::{Badge, Note, Token, TokenKind};
use web_sys::Element;
use yew::prelude::*;

use super::excerpt::{Entry, Excerpt};
use crate::glue;
use crate::widgets::{drawing, severity_class, severity_label, token_class};

/// In pixels, for the 15 pixel font that the styles give a slide. No usual monospace font is wider.
const COLUMN: usize = 9;
const LINE: usize = 22;
const MARGIN: usize = 10;
/// Room for a sign before the text, and for a state's number after it.
const SIGN: usize = 2 * COLUMN;
const BADGE: usize = 44;
/// A note is broken into lines of about this many characters.
const NOTE_COLUMNS: usize = 80;

#[derive(Properties, PartialEq)]
pub struct SlideProps {
    pub excerpt: Rc<Excerpt>,
    pub on_saved: Callback<()>,
}

/// Draws the rows out of sight, and saves them at once.
#[component]
pub fn Slide(props: &SlideProps) -> Html {
    let (node, on_saved) = (use_node_ref(), props.on_saved.clone());
    use_effect_with(node.clone(), move |node| {
        if let Some(drawing) = node.cast::<Element>() {
            glue::save_svg("trylevel-lines.svg", &drawing);
        }
        on_saved.emit(());
    });

    let lines: Vec<_> = props.excerpt.entries.iter().flat_map(strips).collect();
    let columns = lines.iter().map(Strip::columns).max().unwrap_or_default();
    let (width, height) =
        (2 * MARGIN + SIGN + (columns + 1) * COLUMN + BADGE, 2 * MARGIN + lines.len() * LINE);
    html! {
        <div hidden=true>
            <svg ref={node} class="slide" width={width.to_string()} height={height.to_string()} viewBox={format!("0 0 {width} {height}")}>
                <rect class="same" width="100%" height="100%" />
                {for lines.iter().enumerate().map(|(index, strip)| strip.draw(MARGIN + index * LINE, width))}
            </svg>
        </div>
    }
}

/// One line of the picture.
#[derive(Default)]
struct Strip {
    class: &'static str,
    sign: &'static str,
    tokens: Vec<Token>,
    badge: Option<Badge>,
}

fn strips(entry: &Entry) -> Vec<Strip> {
    match entry {
        Entry::Fold(label) => {
            vec![Strip::words("same", TokenKind::Comment, format!("  … {label}"))]
        }
        Entry::Line(line, (class, sign)) => {
            let code = Strip { class, sign, tokens: line.tokens.clone(), badge: line.badge };
            [code].into_iter().chain(line.notes.iter().flat_map(note_strips)).collect()
        }
    }
}

fn note_strips(note: &Note) -> Vec<Strip> {
    let mut lines = vec![format!("    {}:", severity_label(note.severity))];
    for word in note.text.replace('`', "").split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < NOTE_COLUMNS) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(format!("    {word}")),
        }
    }
    let strip = |line| Strip::words(severity_class(note.severity), TokenKind::Plain, line);
    lines.into_iter().map(strip).collect()
}

impl Strip {
    fn words(class: &'static str, kind: TokenKind, text: String) -> Self {
        Self { class, tokens: vec![Token { kind, text }], ..Self::default() }
    }

    fn columns(&self) -> usize {
        self.tokens.iter().map(|token| token.text.chars().count()).sum()
    }

    fn draw(&self, top: usize, width: usize) -> Html {
        // Slide programs collapse ordinary spaces.
        let token = |token: &Token| html! { <tspan class={token_class(token.kind)}>{token.text.replace(' ', "\u{a0}")}</tspan> };
        let badge_centre = ((width - MARGIN - BADGE / 2) as i32, LINE as i32 / 2);
        html! {
            <g transform={format!("translate(0 {top})")}>
                <rect class={self.class} width={width.to_string()} height={LINE.to_string()} />
                <text x={MARGIN.to_string()} y="16">{self.sign}</text>
                <text x={(MARGIN + SIGN).to_string()} y="16">{for self.tokens.iter().map(token)}</text>
                if let Some(badge) = self.badge { <g class="drawing">{drawing::badge(badge, badge_centre)}</g> }
            </g>
        }
    }
}
