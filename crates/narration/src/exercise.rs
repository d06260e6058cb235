//! Exercises that mark themselves.
//!
//! A student's number is a switch that changes one store. It is wrong if some throw then goes
//! otherwise than it should, and that throw is the mark.

use trylevel_ir::{Change, Item};
use trylevel_protocol::{BadgeRole, Detail, Exercise, ExerciseLine, Line, Mark, Unavailable};
use trylevel_session::Subject;
use trylevel_sim::{Scenario, Switch, explore};
use trylevel_views::diff::{IrPane, Pane};
use trylevel_views::tables::tables;

use crate::Loaded;
use crate::sites::Switchable;

const MOST_LINES: usize = 500;
/// Each search for a throw may take a noticeable time.
const MOST_EXAMINED: usize = 16;

pub fn exercise(subject: &Subject) -> Result<Exercise, Unavailable> {
    let (tree, loaded) = (tables(subject)?.tree, Loaded::new(subject)?);
    let (unit, stores) = loaded.stores_on_view()?;
    let items = [Item::Global(subject.function)];
    let pane = IrPane::new(loaded.explainer(), &items, Detail::Compact);
    if pane.entries.len() > MOST_LINES {
        return Err(format!("An exercise is limited to a function of {MOST_LINES} lines.").into());
    }
    let line = |index: usize| {
        let entry = &pane.entries[index];
        let inst = IrPane::inst(entry.key).map(|(_, inst)| inst);
        if let Some(store) = stores.iter().find(|store| Some(store.site.origin) == inst) {
            return Some(ExerciseLine::Blank(loaded.whereabouts(store)));
        }
        // The rest of the registration is the same in every function, and only in the way.
        let is_registration = inst.is_some()
            && entry.origin.is_some_and(|origin| {
                origin.change == Change::Inserted && origin.span() == Default::default()
            });
        (!is_registration).then(|| ExerciseLine::Given(without_hints(pane.line(index))))
    };
    Ok(Exercise {
        function: loaded.name_of(unit),
        tree,
        lines: (0..pane.entries.len()).filter_map(line).collect(),
    })
}

/// One mark for each answer.
pub fn marks(subject: &Subject, answers: &[i32]) -> Result<Vec<Mark>, Unavailable> {
    let loaded = &Loaded { keeps_answers: true, ..Loaded::new(subject)? };
    let ((unit, stores), switches) = (loaded.stores_on_view()?, loaded.switches_for(answers)?);
    let mut examined = 0;
    let mark = |(store, switch): (Switchable, Switch)| {
        if switch.value == store.state {
            return Mark::Right;
        }
        examined += 1;
        if examined > MOST_EXAMINED {
            return Mark::Unexamined;
        }
        let given = Scenario { switches: vec![switch], ..Scenario::plain(unit) };
        explore::exposing(&loaded.image, &given).map_or(Mark::Harmless, |(scenario, parting)| {
            Mark::Wrong {
                story: loaded.story(&scenario),
                verdict: loaded.verdict(parting),
                explanation: loaded.difference(parting),
                scenario: loaded.spell(&scenario.without_switches()),
            }
        })
    };
    Ok(stores.into_iter().zip(switches).map(mark).collect())
}

/// Only a pad keeps its state, since the tree gives that away in any case.
fn without_hints(mut line: Line) -> Line {
    line.badge = line.badge.filter(|badge| badge.role == BadgeRole::Pad);
    line.anchor.state = line.badge.map(|badge| badge.state);
    Line { reason: None, is_call: false, ..line }
}

impl Loaded<'_> {
    /// The switches that put a student's numbers in the stores.
    pub(crate) fn switches_for(&self, answers: &[i32]) -> Result<Vec<Switch>, Unavailable> {
        let (_, stores) = self.stores_on_view()?;
        if answers.len() != stores.len() {
            return Err(
                "This runs your own numbers, so fill in every store of the exercise first.".into(),
            );
        }
        Ok(stores
            .iter()
            .zip(answers)
            .map(|(store, &state)| Switch { site: store.site, value: Some(state) })
            .collect())
    }

    fn stores_on_view(&self) -> Result<(u32, Vec<Switchable>), Unavailable> {
        let unit = self.unit_on_view()?;
        Ok((unit, self.switchables(unit).into_iter().filter(|it| it.state.is_some()).collect()))
    }
}
