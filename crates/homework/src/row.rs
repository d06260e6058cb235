//! One student's result, and the table as a spreadsheet takes it.

use trylevel_protocol::Mark;

use crate::mistake_in;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub name: String,
    /// How many are right, and of how many. A link that cannot be marked has no score.
    pub score: Option<(usize, usize)>,
    /// What went wrong, in sentences. Code is quoted in backticks.
    pub notes: Vec<String>,
}

impl Row {
    pub(crate) fn unmarked(name: &str, why: String) -> Self {
        Self { name: name.into(), score: None, notes: vec![why] }
    }

    pub(crate) fn for_output(name: &str, prediction: &str, output: &str) -> Self {
        let notes: Vec<_> = mistake_in(prediction, output).into_iter().collect();
        Self { name: name.into(), score: Some((notes.is_empty().into(), 1)), notes }
    }

    /// Takes the place of each blank, and the student's number there with its mark.
    pub(crate) fn for_stores(name: &str, blanks: &[(&String, Option<(i32, &Mark)>)]) -> Self {
        let note = |(place, answer): &(&String, Option<(i32, &Mark)>)| {
            let (number, mark) = (*answer)?;
            let what = match mark {
                Mark::Right | Mark::Harmless => return None,
                Mark::Wrong { verdict, .. } => format!("is wrong. {verdict}"),
                Mark::NoSuchState => "is no state of this function".into(),
                Mark::NotTested { .. } => {
                    "is not the compiler's number, and could not be tested".into()
                }
            };
            Some(format!("Storing {number} {place} {what}."))
        };
        let mut notes: Vec<_> = blanks.iter().filter_map(note).collect();
        match blanks.iter().filter(|(_, answer)| answer.is_none()).count() {
            0 => {}
            1 => notes.push("Left blank: one store.".into()),
            empty => notes.push(format!("Left blank: {empty} stores.")),
        }
        let marks = blanks.iter().filter_map(|&(_, answer)| answer);
        let right = marks.filter(|(_, mark)| mark.counts_as_right()).count();
        Self { name: name.into(), score: Some((right, blanks.len())), notes }
    }
}

pub fn csv(rows: &[Row]) -> String {
    let line = |Row { name, score, notes }: &Row| {
        let score = score.map_or(",".into(), |(right, total)| format!("{right},{total}"));
        format!("{},{score},{}\n", cell(name), cell(&notes.join(" ").replace('`', "")))
    };
    ["name,right,total,notes\n".into()].into_iter().chain(rows.iter().map(line)).collect()
}

/// A spreadsheet takes `=1+1` for a formula and `007` for a number, even in quotes. After an
/// apostrophe, anything is text.
fn cell(text: &str) -> String {
    let is_safe = text.chars().next().is_none_or(char::is_alphabetic);
    let text = if is_safe { text.to_owned() } else { format!("'{text}") };
    if text.contains([',', ';', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
