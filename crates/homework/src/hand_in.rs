//! What one link says: who handed it in, for which exercise, and with what answers.

use std::hash::{DefaultHasher, Hash, Hasher};

use trylevel_link::{Exercise, Link, Personality, Placement, Prediction, Sheet, Task};

pub const LONGEST_NAME: usize = 100;

#[derive(Clone)]
pub(crate) struct HandIn {
    pub name: String,
    pub is_exercise: bool,
    pub prediction: Option<Prediction>,
    /// A hash of the IR, which a class's links would otherwise hold hundreds of times.
    program: u64,
    compiled: (Option<Personality>, Placement),
    /// The sheet on view comes first.
    sheets: Vec<Sheet>,
    /// The page has named the function and its personality, where a link may leave them open.
    is_task_exact: bool,
}

impl HandIn {
    pub fn of(Link { ir, settings }: &Link) -> Self {
        let Exercise { name, answers, task, others, prediction, .. } =
            settings.exercise.clone().unwrap_or_default();
        let mut program = DefaultHasher::new();
        ir.trim().lines().for_each(|line| line.trim_end().hash(&mut program));
        let is_task_exact = task.is_some();
        let task = task.unwrap_or_else(|| Task {
            function: settings.function.clone().unwrap_or_default(),
            personality: settings.personality,
            placement: settings.placement,
        });
        Self {
            name: tidy_name(&name),
            compiled: (settings.personality, settings.placement),
            is_exercise: settings.exercise.is_some(),
            prediction,
            program: program.finish(),
            sheets: [Sheet { task, answers, checked: false }].into_iter().chain(others).collect(),
            is_task_exact,
        }
    }

    /// Why this cannot be marked as an answer to `set`, if it cannot.
    pub fn departure_from(&self, set: &Self) -> Option<&'static str> {
        Some(match (&self.prediction, &set.prediction) {
            _ if self.program != set.program => "This link's program is not the one that was set.",
            _ if !self.is_exercise => "This link is not an exercise, so it holds no answers.",
            (Some(own), Some(set)) if own.run == set.run => return None,
            (None, None) if self.numbers_for(set).is_some() => return None,
            (None, None) => {
                "This link's answers are for another function, personality or placement than the one that was set."
            }
            _ => "This link is for another exercise on the same program.",
        })
    }

    /// Whether this link says that `set` is the exercise. A prediction is marked whatever personality the
    /// student has chosen, but the output depends on that, so it is for the class to say.
    pub fn votes_for(&self, set: &Self) -> bool {
        self.departure_from(set).is_none()
            && (self.prediction.is_none() || self.compiled == set.compiled)
    }

    /// The student may have looked at other functions too, each of which has a sheet of its own.
    pub fn numbers_for(&self, set: &Self) -> Option<&[Option<i32>]> {
        let wanted = &set.sheets[0].task;
        let is_it = |Sheet { task, .. }: &&Sheet| {
            let leaves_open = |is_exact: bool, task: &Task| !is_exact && task.personality.is_none();
            let is_open = self.is_task_exact != set.is_task_exact
                && (leaves_open(self.is_task_exact, task)
                    || leaves_open(set.is_task_exact, wanted));
            task.placement == wanted.placement
                && (task.personality == wanted.personality || is_open)
                && (task.function == wanted.function
                    || task.function.is_empty()
                    || wanted.function.is_empty())
        };
        self.sheets.iter().find(is_it).map(|sheet| &sheet.answers[..])
    }
}

/// On one line, and of a length that fits a table.
pub(crate) fn tidy_name(name: &str) -> String {
    let words = name.split(|it: char| it.is_whitespace() || it.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(LONGEST_NAME).collect()
}
