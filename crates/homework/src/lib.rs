//! From the links that a class has handed in to a table of marks.
//!
//! This crate runs nothing. A [`Marking`] says what it needs to know about the exercise that was set,
//! and the page or the command asks the simulator. Nothing in a student's link is believed but the
//! name and the answers.

mod hand_in;
mod list;
mod prediction;
mod row;
mod set;

use std::collections::HashMap;

use hand_in::HandIn;
pub use hand_in::LONGEST_NAME;
pub use list::{count_links, only_link};
pub use prediction::mistake_in;
pub use row::{Row, csv};
pub use set::scenario;
use trylevel_protocol::{HomeworkAnswer, HomeworkAsk, HomeworkQuestion, Mark};

pub const MOST_LINKS: usize = 2000;

#[derive(Clone)]
struct Received {
    line: usize,
    /// What stood before the link in the list.
    label: String,
    hand_in: Result<HandIn, trylevel_link::Error>,
}

#[derive(Clone)]
pub struct Marking {
    links: Vec<Received>,
    /// The exercise that was set, unless no link could be read.
    set: Option<(HandIn, HomeworkQuestion)>,
    /// Where each store of the exercise is.
    blanks: Option<Vec<String>>,
    /// The mark for a number in a blank. Most of a class give the same few.
    marks: HashMap<(usize, i32), Mark>,
    output: Option<String>,
    rows: Vec<Row>,
}

impl Marking {
    /// `links` has one on each line. Without the link that was `set`, the exercise is the one that
    /// most of them are for.
    pub fn new(links: &str, set: Option<&str>) -> Result<Self, String> {
        let entries: Vec<_> = list::entries(links).take(MOST_LINKS + 1).collect();
        match entries.len() {
            0 => return Err("There are no links to mark. Give one on each line.".into()),
            1..=MOST_LINKS => {}
            _ => return Err(format!("At most {MOST_LINKS} links can be marked at once.")),
        }
        let read = |entry: &list::Entry| Received {
            line: entry.line,
            label: hand_in::tidy_name(&entry.label),
            hand_in: trylevel_link::decode(&entry.link).map(|link| HandIn::of(&link)),
        };
        let links: Vec<_> = entries.iter().map(read).collect();
        let set =
            set.or_else(|| Some(&entries[commonest(&links)?].link)).map(trylevel_link::decode);
        let set = set
            .transpose()
            .map_err(|why| format!("The exercise's own link does not open. {why}"))?;
        let mut marking = Self {
            links,
            set: set.map(|link| (HandIn::of(&link), set::question(link))),
            blanks: None,
            marks: HashMap::new(),
            output: None,
            rows: Vec::new(),
        };
        marking.go_on();
        Ok(marking)
    }

    /// What must be known to mark the next link. `None` once every link has its row.
    pub fn question(&self) -> Option<HomeworkQuestion> {
        let (set, question) = self.set.as_ref()?;
        let hand_in = self.links.get(self.rows.len())?.hand_in.as_ref().ok()?;
        let ask = match question.ask {
            HomeworkAsk::Output(_) => question.ask.clone(),
            HomeworkAsk::Stores(_) => {
                let is_new = |blank, &number: &i32| !self.marks.contains_key(&(blank, number));
                let numbers = hand_in.numbers_for(set)?.iter().enumerate();
                HomeworkAsk::Stores(
                    numbers.map(|(at, it)| it.filter(|it| is_new(at, it))).collect(),
                )
            }
        };
        Some(HomeworkQuestion { ask, ..question.clone() })
    }

    pub fn take(&mut self, answer: HomeworkAnswer) {
        match answer {
            HomeworkAnswer::Output(output) => self.output = Some(output),
            HomeworkAnswer::Stores { blanks, marks } => {
                self.blanks = Some(blanks);
                self.marks.extend(marks);
            }
        }
        self.go_on();
    }

    /// Those that are done, in the order of the links.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn links(&self) -> usize {
        self.links.len()
    }

    fn go_on(&mut self) {
        while let Some(row) = self.links.get(self.rows.len()).and_then(|it| self.row(it)) {
            self.rows.push(row);
        }
    }

    /// `None` if more must be known first.
    fn row(&self, Received { line, label, hand_in }: &Received) -> Option<Row> {
        let hand_in = match hand_in {
            Ok(hand_in) => hand_in,
            Err(why) => return Some(Row::unmarked(label, format!("Line {line}: {why}"))),
        };
        let (set, name) = (&self.set.as_ref()?.0, &hand_in.name);
        if let Some(why) = hand_in.departure_from(set) {
            return Some(Row::unmarked(name, format!("Line {line}: {why}")));
        }
        let mut row = match &hand_in.prediction {
            Some(prediction) => Row::for_output(name, &prediction.answer, self.output.as_ref()?),
            None => {
                let numbers = hand_in.numbers_for(set)?;
                let marked = |(blank, place)| match numbers.get(blank).copied().flatten() {
                    Some(number) => {
                        Some((place, Some((number, self.marks.get(&(blank, number))?))))
                    }
                    None => Some((place, None)),
                };
                let blanks = self.blanks.as_ref()?.iter().enumerate().map(marked);
                Row::for_stores(name, &blanks.collect::<Option<Vec<_>>>()?)
            }
        };
        if name.is_empty() {
            row.notes.insert(0, format!("Line {line}: This link has no name."));
        } else if let Some(earlier) = self.rows.iter().position(|earlier| earlier.name == *name) {
            let earlier = self.links[earlier].line;
            row.notes
                .insert(0, format!("Line {line}: The link on line {earlier} has this name too."));
        }
        Some(row)
    }
}

/// The first link for the exercise that most of them are for.
fn commonest(links: &[Received]) -> Option<usize> {
    let readable =
        || links.iter().enumerate().filter_map(|(at, it)| Some((at, it.hand_in.as_ref().ok()?)));
    let exercises = readable().filter(|(_, link)| link.is_exercise);
    let votes = |set: &HandIn| readable().filter(|(_, it)| it.votes_for(set)).count();
    let best = exercises.rev().max_by_key(|(_, set)| votes(set));
    best.or(readable().next()).map(|(at, _)| at)
}
