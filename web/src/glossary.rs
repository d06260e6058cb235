//! The terms of the manual's glossary, and where a text uses them.
//!
//! Each row of its tables is an entry. The first cell has the spellings: words in bold, and code in
//! backquotes. `glue/glossary.ts` shows the explanations.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use crate::glue;

const MOST_WORDS_IN_A_TERM: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// The first spelling, with its backquotes if it is code.
    pub title: &'static str,
    pub meaning: &'static str,
}

#[derive(Default)]
struct Glossary {
    /// In lower case.
    words: HashMap<String, Entry>,
    code: HashMap<&'static str, Entry>,
}

static GLOSSARY: LazyLock<Glossary> = LazyLock::new(|| {
    let mut glossary = Glossary::default();
    let rows = include_str!("../../docs/glossary.md").lines();
    let rows = rows.filter_map(|row| row.strip_prefix("| ")?.strip_suffix(" |")?.split_once(" | "));
    for (spellings, meaning) in rows {
        let title = spellings.split(", ").next().unwrap_or_default().trim_matches('*');
        for spelling in spellings.split(", ") {
            let entry = Entry { title, meaning };
            if spelling.starts_with('`') {
                glossary.code.insert(spelling.trim_matches(['`', '"']), entry);
            } else if spelling.starts_with('*') {
                glossary.words.insert(spelling.trim_matches('*').to_lowercase(), entry);
            }
        }
    }
    glossary
});

/// Starts to explain terms wherever they are on the page.
pub fn explain_terms() {
    let look_up = |text: String, is_code: bool| {
        let entry = if is_code { of_code(&text) } else { of_words(&text) };
        entry.map_or(Vec::new(), |entry| vec![entry.title.to_owned(), entry.meaning.to_owned()])
    };
    glue::explain_terms(glue::function::<dyn Fn(String, bool) -> Vec<String>>(look_up));
}

/// For a token of IR or of assembly, or for code that a sentence quotes.
pub fn of_code(token: &str) -> Option<Entry> {
    let name = token.trim().trim_start_matches('@').trim_matches('"');
    let find = |name| GLOSSARY.code.get(name).copied();
    // An intrinsic may have a type after its name, and assembly puts `_` before a C function's.
    let overloaded = || find(name.strip_prefix("llvm.").and(name.rsplit_once('.'))?.0);
    find(name)
        .or_else(overloaded)
        .or_else(|| find(name.strip_prefix('_').filter(|it| it.starts_with('_'))?))
}

fn of_words(words: &str) -> Option<Entry> {
    let words = words.to_lowercase();
    let find = |words: &str| GLOSSARY.words.get(words).copied();
    find(&words).or_else(|| find(words.strip_suffix('s')?))
}

/// The terms in plain text, in order. Of two that start together, the longer counts.
pub fn terms_in(text: &str) -> Vec<(Range<usize>, Entry)> {
    let is_in_word = |it: char| it.is_alphanumeric() || matches!(it, '_' | '-' | '/');
    let (mut words, mut start) = (Vec::new(), 0);
    for piece in text.split_inclusive(|it| !is_in_word(it)) {
        let length = piece.trim_end_matches(|it| !is_in_word(it)).len();
        words.extend((length > 0).then_some(start..start + length));
        start += piece.len();
    }
    let mut terms: Vec<(Range<usize>, Entry)> = Vec::new();
    for (index, first) in words.iter().enumerate() {
        if terms.last().is_none_or(|(last, _)| last.end <= first.start) {
            let ends = words[index..].iter().take(MOST_WORDS_IN_A_TERM).rev();
            let mut spans = ends.map(|last| first.start..last.end);
            terms.extend(spans.find_map(|span| Some((span.clone(), of_words(&text[span])?))));
        }
    }
    terms
}

#[cfg(test)]
mod tests {
    use trylevel_gallery::examples;

    use super::*;

    #[test]
    fn every_exception_instruction_has_an_entry() {
        let words = "invoke unwind nounwind personality within cleanuppad cleanupret catchswitch \
            catchpad catchret catchendpad landingpad resume \"funclet\"";
        for word in words.split(' ') {
            assert!(of_code(word).is_some(), "{word}");
        }
    }

    #[test]
    fn so_has_every_exception_intrinsic_that_an_example_has_or_the_pass_inserts() {
        let families = ["eh.", "seh.", "x86.seh.", "local", "frameaddress", "stack", "wasm."];
        let texts = examples().iter().map(|example| example.files.ir);
        let texts = texts.chain([include_str!("../../crates/eh/src/runtime.rs")]);
        let words = texts.flat_map(|text| text.split(['@', '(', '"']));
        let is_of_family = |word: &&str| {
            word.strip_prefix("llvm.")
                .is_some_and(|it| families.iter().any(|family| it.starts_with(family)))
        };
        let (known, unknown): (Vec<_>, Vec<_>) =
            words.filter(is_of_family).partition(|name| of_code(name).is_some());
        assert!(known.len() > 20 && unknown.is_empty(), "{unknown:?}");
    }

    #[test]
    fn terms_are_whole_words_and_the_longest_wins() {
        let text = "States, état: a state store is no statement. Under /EHa, pads unwind; notepad.";
        let found: Vec<_> =
            terms_in(text).into_iter().map(|(at, it)| (&text[at], it.title)).collect();
        let expected = [
            ("States", "state"),
            ("state store", "state store"),
            ("/EHa", "/EHa"),
            ("pads", "pad"),
            ("unwind", "unwind"),
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn code_is_found_as_ir_and_assembly_spell_it() {
        let title = |token| of_code(token).map(|entry| entry.title);
        assert_eq!(title("@llvm.stacksave.p0"), Some("`llvm.stacksave`"));
        assert_eq!(title("___CxxFrameHandler3"), Some("`__CxxFrameHandler3`"));
        assert_eq!([title("%invoke"), title("_resume"), title("state")], [None; 3]);
    }
}
