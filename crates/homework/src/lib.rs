//! From the links that a class has handed in to a table of marks.
//!
//! This crate runs nothing. A [`Marking`] says what it needs to know about the exercise that was set,
//! and the page or the command asks the simulator. Nothing in a student's link is believed but the
//! name and the answers.

mod hand_in;
mod prediction;
mod row;
mod set;

use std::collections::HashMap;

use hand_in::HandIn;
pub use hand_in::LONGEST_NAME;
pub use prediction::mistake_in;
pub use row::{Row, csv};
pub use set::scenario;
use trylevel_protocol::{HomeworkAnswer, HomeworkAsk, HomeworkQuestion, Mark};

pub const MOST_LINKS: usize = 2000;

/// Whether `text` is a list of links, and so no program. Each may have a name before it.
pub fn is_class(text: &str) -> bool {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let links = lines.clone().filter(|line| line.split_whitespace().any(trylevel_link::is_link));
    let links = links.count();
    links >= 2 && 2 * links > lines.count()
}

#[derive(Clone)]
pub struct Marking {
    /// Each with its line.
    links: Vec<(usize, Result<HandIn, trylevel_link::Error>)>,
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
        let lines = (1..).zip(links.lines()).filter(|(_, line)| !line.trim().is_empty());
        let lines: Vec<(usize, &str)> = lines.take(MOST_LINKS + 1).collect();
        match lines.len() {
            0 => return Err("There are no links to mark. Give one on each line.".into()),
            1..=MOST_LINKS => {}
            _ => return Err(format!("At most {MOST_LINKS} links can be marked at once.")),
        }
        let read = |text: &str| trylevel_link::decode(text).map(|link| HandIn::of(&link));
        let links: Vec<_> = lines.iter().map(|&(line, text)| (line, read(text))).collect();
        let set = set.or_else(|| Some(lines[commonest(&links)?].1)).map(trylevel_link::decode);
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
        let hand_in = self.links.get(self.rows.len())?.1.as_ref().ok()?;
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
        while let Some(row) = self.links.get(self.rows.len()).and_then(|it| self.row(it.0, &it.1)) {
            self.rows.push(row);
        }
    }

    /// `None` if more must be known first.
    fn row(&self, line: usize, link: &Result<HandIn, trylevel_link::Error>) -> Option<Row> {
        let hand_in = match link {
            Ok(hand_in) => hand_in,
            Err(why) => return Some(Row::unmarked("", format!("Line {line}: {why}"))),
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
        }
        Some(row)
    }
}

/// The first link for the exercise that most of them are for.
fn commonest(links: &[(usize, Result<HandIn, trylevel_link::Error>)]) -> Option<usize> {
    let readable =
        || links.iter().enumerate().filter_map(|(at, it)| Some((at, it.1.as_ref().ok()?)));
    let exercises = readable().filter(|(_, link)| link.is_exercise);
    let votes =
        |set: &HandIn| readable().filter(|(_, it)| it.departure_from(set).is_none()).count();
    let best = exercises.rev().max_by_key(|(_, set)| votes(set));
    best.or(readable().next()).map(|(at, _)| at)
}
