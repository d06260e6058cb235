//! Sentences, with their code and their terms marked. All of it goes into the page as text, never as markup.

use yew::prelude::*;

use crate::glossary::{self, Entry};

/// Text in which code is quoted in backticks. The first use of each term of the glossary is marked.
pub fn prose(text: &str) -> Html {
    let (parts, mut marked): (Vec<_>, Vec<Entry>) = (text.split('`').collect(), Vec::new());
    let mut is_first = |entry: Entry| {
        let is_new = !marked.contains(&entry);
        marked.extend(is_new.then_some(entry));
        is_new
    };
    let mut pieces = Vec::new();
    for (index, &part) in parts.iter().enumerate() {
        match index % 2 {
            0 => {
                let mut done = 0;
                for (term, _) in glossary::terms_in(part).into_iter().filter(|it| is_first(it.1)) {
                    pieces.push(Html::from(&part[done..term.start]));
                    done = term.end;
                    pieces.push(html! { <span class="term">{&part[term]}</span> });
                }
                pieces.push(Html::from(&part[done..]));
            }
            _ if index + 1 == parts.len() => pieces.push(Html::from(format!("`{part}"))),
            _ => {
                let class = glossary::of_code(part).is_some_and(&mut is_first).then_some("term");
                pieces.push(html! { <code {class}>{part}</code> });
            }
        }
    }
    pieces.into_iter().collect()
}
