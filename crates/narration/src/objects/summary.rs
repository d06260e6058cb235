//! The answer to "why didn't my destructor run?", for the end of a run.

use trylevel_names::without_library_arguments;
use trylevel_sim::{End, Termination};
use trylevel_views::text::count;

use super::life::{Fate, Home, Life, Miss};
use super::{MOST_OBJECTS, Objects};
use crate::Loaded;
use crate::words::capitalised;

const MOST_SENTENCES: usize = 12;

impl Loaded<'_> {
    /// A sentence for each object that was not destroyed, and then the count of those that were.
    pub(crate) fn fates(&self, objects: &Objects) -> Vec<String> {
        let mut told: Vec<(String, usize)> = Vec::new();
        let (mut destroyed, mut untold) = (0, 0);
        for life in &objects.lives {
            let sentence = match life.end {
                None => continue,
                Some((_, Fate::Destroyed)) => {
                    destroyed += usize::from(life.class.is_some());
                    continue;
                }
                Some((_, Fate::Unfinished { by_throw })) => format!(
                    "{} was never finished, because its constructor {}. Only a finished object has its destructor run.",
                    self.mention(life),
                    if by_throw { "threw" } else { "did not return" }
                ),
                Some((_, Fate::Leaked)) => self.leak(life),
                Some((_, Fate::Missed(miss))) => {
                    format!(
                        "{} was never destroyed: {}.",
                        self.mention(life),
                        self.blame(miss, life.home)
                    )
                }
            };
            match told.iter().position(|(earlier, _)| *earlier == sentence) {
                Some(index) => told[index].1 += 1,
                None if told.len() < MOST_SENTENCES => told.push((sentence, 1)),
                None => untold += 1,
            }
        }
        let other = if told.is_empty() { "object" } else { "other object" };
        let repeated = |(sentence, times): (String, usize)| match times {
            1 => capitalised(&sentence),
            _ => format!("{} There were {times} of these.", capitalised(&sentence)),
        };
        let were = |number| if number == 1 { "was" } else { "were" };
        let closing = [
            objects.is_noexcept_to_blame.then(|| {
                "The exception came from inside a `noexcept` function, so no catch block outside that could have had it. \
                 The compiler even leaves out a `try` whose calls are all `noexcept`.".into()
            }),
            (untold > 0).then(|| format!("{} {} not destroyed either.", count(untold, "more object"), were(untold))),
            (destroyed > 0).then(|| format!("{} {} destroyed.", count(destroyed, other), were(destroyed))),
            objects.given_up_at.map(|_| format!("Only the first {MOST_OBJECTS} objects were followed.")),
            objects.are_some_optimised.then(|| {
                "This code is optimised, which hides some destructors. To follow every object, compile it with `-O0`.".into()
            }),
        ];
        told.into_iter().map(repeated).chain(closing.into_iter().flatten()).collect()
    }

    /// The object as the subject of a sentence.
    fn mention(&self, life: &Life) -> String {
        let made =
            self.source_line_of(life).map_or(String::new(), |line| format!(" made on line {line}"));
        let Some(class) = life.class.as_deref().map(without_library_arguments) else {
            return format!(
                "the block of memory that `new`{}",
                if made.is_empty() { " made" } else { &made }
            );
        };
        match (self.variable_of(life), life.home) {
            _ if life.thrown.is_some() => format!("the thrown `{class}`"),
            (Some((name, true)), Home::Frame { unit, .. }) => {
                format!("the `{class}` named `{name}` in `{}`", self.name_of(unit))
            }
            (Some((name, _)), _) => format!("the `{class}` inside `{name}`"),
            (None, Home::Frame { unit, .. }) => {
                format!("an unnamed `{class}`{made} in `{}`", self.name_of(unit))
            }
            (None, Home::Heap { .. }) => format!(
                "the `{class}`{} on the heap{}",
                self.aggregate_around(life)
                    .map_or(String::new(), |whole| format!(" inside the `{whole}`")),
                if made.is_empty() { made } else { format!(",{made},") }
            ),
            (None, Home::Static) => format!("the static `{class}`{made}"),
        }
    }

    fn leak(&self, life: &Life) -> String {
        let leak = format!(
            "{} was leaked: the program ended and nothing had deleted it.",
            self.mention(life)
        );
        self.why_leaked(life).map_or(leak.clone(), |why| format!("{leak} {why}"))
    }

    fn blame(&self, miss: Miss, home: Home) -> String {
        match miss {
            Miss::Freed => "its memory was freed without a call of its destructor. That happens with `free`, and with `delete` through a base whose destructor is not virtual",
            Miss::Synchronous { is_fault: true } => "a fault left its function, which was compiled with /EHs and so cleans up after C++ exceptions only",
            Miss::Synchronous { is_fault: false } => "its function was compiled with /EHs, and `_except_handler3` unwinds in a way that such a function ignores",
            Miss::SwitchedStore => "a state store was switched off or changed, so the record did not say that it was alive when the exception came",
            Miss::Interrupted => "another destructor in its function faulted during the unwind, and the remaining cleanups were skipped",
            Miss::Unlisted => "the state in its function's record did not say that it was alive when the exception came. An object that placement `new` made never has a state",
            Miss::Dropped => "its memory was released or used again before anything called its destructor",
            Miss::Ended(End::Exited(_)) => "the program called `exit`, which destroys no locals",
            Miss::Ended(End::Unhandled(_) | End::EndedByFilter(_)) => "nothing handled the exception, so the process ended first",
            Miss::Ended(End::Terminated(cause @ Termination::Uncaught { .. })) if matches!(home, Home::Frame { .. }) => {
                return format!("{} before the unwinding can reach it", self.termination(cause));
            }
            Miss::Ended(End::Terminated(cause)) => return self.termination(cause),
            Miss::Ended(_) => "the process was stopped first",
        }
        .into()
    }
}
