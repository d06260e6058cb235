//! The one rule that keeps the user's work: whatever replaces any of it can be undone.
//!
//! After every action, the work before is compared with the work after. If something of the user's is
//! gone, the old work is offered back and a new generation begins. That gives it a history entry and a
//! draft of its own. No action has to remember to do this.

use std::hash::{DefaultHasher, Hash, Hasher};

use trylevel_gallery::examples;
use trylevel_link::{IrFrom, Settings};

use super::answers::{filled_in, predicted};
use super::{Action, Origin, State, Text, Work};

/// The parts of the work that a user writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Ir,
    Source,
    Title,
    Note,
    Answers,
}

const PARTS: [Part; 5] = [Part::Ir, Part::Source, Part::Title, Part::Note, Part::Answers];

impl Action {
    /// The part that the user is changing by hand, in its own field. That is no loss, and the field has its own undo.
    pub(super) fn typed_part(&self) -> Option<Part> {
        match self {
            Self::Edit(_) | Self::OpenIr(_, Origin::Typed) => Some(Part::Ir),
            Self::EditSource(_) | Self::OpenSource { origin: Origin::Typed, .. } => {
                Some(Part::Source)
            }
            Self::EditTitle(_) => Some(Part::Title),
            Self::EditNote(_) => Some(Part::Note),
            Self::Answer { .. } | Self::Predict(_) | Self::Guess { .. } => Some(Part::Answers),
            _ => None,
        }
    }
}

impl State {
    /// Offers `before` back, if the action that led from it has lost something. `generation` is that of `before`.
    pub(super) fn offer_back(&mut self, before: Work, generation: u32, typed: Option<Part>) {
        let is_other_work = self.generation != generation;
        if is_other_work {
            // After going back, what is on offer is the work that the user has turned down.
            let was_back = self.is_back;
            self.is_back =
                !was_back && self.offered.as_ref().is_some_and(|it| !it.is_lost_in(&self.work));
            // Looking at a second example must not cost the way back from the first.
            self.offered.take_if(|it| typed.is_some() || was_back || !it.is_lost_in(&self.work));
        }
        let lost: Vec<_> = before.parts_lost_in(&self.work, typed).collect();
        if lost.is_empty() {
            return;
        }
        let is_compiled = !is_other_work && lost == [Part::Ir];
        if !is_other_work {
            (self.generation, self.is_back) = (self.generation + 1, false);
            self.origin = if is_compiled { Origin::Compiled } else { Origin::Opened };
        }
        // Nor must compiling a source that has only just replaced the user's own.
        if !(is_compiled && self.offered.as_ref().is_some_and(|it| it.ir == before.ir)) {
            self.offered = Some(before);
        }
    }
}

impl Work {
    /// The user has put something into it, so it may exist nowhere else.
    pub fn is_own(&self) -> bool {
        self.is_lost_in(self.given.as_deref().unwrap_or(&Self::default()))
    }

    /// The same for two pieces of work that differ only in how they are viewed.
    pub fn fingerprint(&self) -> String {
        let Settings { source, title, note, guesses, exercise, .. } = &*self.settings;
        let ir = self.written_ir().map(Text::as_str);
        let answers: Vec<_> = exercise.iter().flat_map(filled_in).collect();
        let mut hasher = DefaultHasher::new();
        (ir, source, title, note, guesses, answers).hash(&mut hasher);
        predicted(&self.settings).inspect(|text| text.hash(&mut hasher));
        format!("{:016x}", hasher.finish())
    }

    fn is_lost_in(&self, other: &Self) -> bool {
        self.parts_lost_in(other, None).next().is_some()
    }

    /// What `other` lacks, and neither the gallery nor clang can give again.
    fn parts_lost_in(&self, other: &Self, except: Option<Part>) -> impl Iterator<Item = Part> {
        let loses = |field: fn(&Settings) -> &String| {
            let text = field(&self.settings);
            !text.is_empty() && text != field(&other.settings) && !is_an_examples(text, field)
        };
        let is_same = self == other;
        PARTS.into_iter().filter(move |&part| match part {
            _ if is_same || Some(part) == except => false,
            Part::Ir => self.written_ir().is_some_and(|ir| {
                !ir.reads_as(&other.ir) && !examples().iter().any(|it| ir.is(it.files.ir))
            }),
            Part::Source => loses(|settings| &settings.source),
            Part::Title => loses(|settings| &settings.title),
            Part::Note => loses(|settings| &settings.note),
            Part::Answers => !has_answers_of(&other.settings, &self.settings),
        })
    }

    fn written_ir(&self) -> Option<&Text> {
        let is_clangs = matches!(self.settings.ir_from, IrFrom::Source | IrFrom::EarlierSource);
        (!is_clangs && !self.ir.is_empty()).then_some(&self.ir)
    }
}

/// Whether some example has this text in this field.
pub(super) fn is_an_examples(text: &str, field: fn(&Settings) -> &String) -> bool {
    examples().iter().any(|example| field(&example.about.settings) == text)
}

fn has_answers_of(keeper: &Settings, giver: &Settings) -> bool {
    let keeps = |answers| keeper.exercise.iter().flat_map(filled_in).any(|kept| kept == answers);
    giver.exercise.iter().flat_map(filled_in).all(keeps)
        && predicted(giver).is_none_or(|text| text.is_empty() || predicted(keeper) == Some(text))
        && giver.guesses.iter().all(|(lesson, given)| keeper.guesses.get(lesson) == Some(given))
}
