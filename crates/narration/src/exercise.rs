//! Exercises that mark themselves.
//!
//! A student's number is a switch that changes one store. It is wrong if some throw then goes
//! otherwise than it should, and that throw is the mark. It is harmless only if every throw that could
//! tell has been tried.

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_ir::{Change, Item};
use trylevel_protocol::{
    BadgeRole, Detail, Exercise, ExerciseLine, HomeworkAnswer, HomeworkAsk, HomeworkQuestion, Line,
    Mark, State, Unavailable,
};
use trylevel_session::{Session, Subject};
use trylevel_sim::compare::{Comparison, compare};
use trylevel_sim::explore::{self, Exposure};
use trylevel_sim::{Event, Scenario, Site, Switch};
use trylevel_views::diff::{IrPane, Pane};
use trylevel_views::of2015;
use trylevel_views::tables::tables;

use crate::scenario::Resolved;
use crate::sites::Switchable;
use crate::{Loaded, run_summary};

const MOST_LINES: usize = 500;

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
        solution: stores.iter().filter_map(|store| store.state.map(State)).collect(),
        lines: (0..pane.entries.len()).filter_map(line).collect(),
    })
}

/// One mark for each answer.
pub fn marks(subject: &Subject, answers: &[i32]) -> Result<Vec<Mark>, Unavailable> {
    let loaded = Loaded { keeps_answers: true, ..Loaded::new(subject)? };
    let stores = loaded.stores_for(answers)?;
    Ok(stores
        .iter()
        .zip(answers)
        .map(|(store, &it)| loaded.mark(store, it, stores.len()))
        .collect())
}

/// What marking a class's links needs to know of the exercise that was set.
pub fn homework(question: &HomeworkQuestion) -> Result<HomeworkAnswer, Unavailable> {
    let HomeworkQuestion { ir, options, ask } = question;
    let session = Session::compiled_from(ir.as_str().into(), options.source.as_deref());
    let subject = Subject::of(&session, &of2015::effective(session.reading.form, options.clone()))?;
    if !session.reading.form.is_win32() {
        return Err("Its IR is not for 32-bit Windows.".into());
    }
    let numbers = match ask {
        HomeworkAsk::Stores(numbers) => numbers,
        HomeworkAsk::Output(scenario) => {
            return Ok(HomeworkAnswer::Output(run_summary(&subject, scenario)?.output));
        }
    };
    // A function that is too long to be set is too long to be marked.
    exercise(&subject)?;
    let loaded = Loaded { keeps_answers: true, ..Loaded::new(&subject)? };
    let (_, stores) = loaded.stores_on_view()?;
    let mark = |(blank, (store, &number)): (usize, (&Switchable, &Option<i32>))| {
        Some(((blank, number?), loaded.mark(store, number?, stores.len())))
    };
    Ok(HomeworkAnswer::Stores {
        blanks: stores.iter().map(|store| loaded.whereabouts(store)).collect(),
        marks: stores.iter().zip(numbers).enumerate().filter_map(mark).collect(),
    })
}

/// Only a pad keeps its state, since the tree gives that away in any case.
fn without_hints(mut line: Line) -> Line {
    line.badge = line.badge.filter(|badge| badge.role == BadgeRole::Pad);
    line.anchor.state = line.badge.map(|badge| badge.state);
    Line { reason: None, is_call: false, ..line }
}

impl Loaded<'_> {
    fn mark(&self, store: &Switchable, answer: i32, blanks: usize) -> Mark {
        if Some(answer) == store.state {
            return Mark::Right;
        }
        let switches = vec![Switch { site: store.site, value: Some(answer) }];
        let given = Scenario { switches, ..self.plain(store.site.unit) };
        match explore::exposing(&self.image, &given, blanks) {
            Exposure::Shown(shown) => {
                let (scenario, parting) = *shown;
                let switches = vec![store.key.clone()];
                Mark::Wrong {
                    story: self.story(&scenario),
                    verdict: self.verdict(parting),
                    explanation: self.difference(parting),
                    scenario: trylevel_protocol::Scenario { switches, ..self.spell(&scenario) },
                }
            }
            _ if !self.is_state(store.site.unit, answer) => Mark::NoSuchState,
            Exposure::Harmless => Mark::Harmless,
            Exposure::NotReached => Mark::NotTested { is_reached: false },
            Exposure::Unsettled => Mark::NotTested { is_reached: true },
        }
    }

    fn is_state(&self, unit: u32, number: i32) -> bool {
        let states = self.func_info(unit).map(|info| info.states);
        let states = states.or(self.scope_table(unit).map(|table| table.states));
        // An outlined handler stores to the record of another function.
        states.is_none_or(|states| (number as u32) < states)
            || self.image.personality(unit).is_some_and(|it| it.base_state().0 == number)
    }

    /// Puts a student's numbers in the stores. If the scenario's switches name a store, the run is
    /// to show that store's mistake, so any other mistake on the way there is left out.
    pub(crate) fn put_in(
        &self,
        answers: &[i32],
        resolved: &mut Resolved,
    ) -> Result<(), Unavailable> {
        let Resolved { scenario, warnings, watched } = resolved;
        let stores = self.stores_for(answers)?;
        let is_watched = |site| scenario.switches.iter().any(|switch| switch.site == site);
        let own = stores
            .iter()
            .zip(answers)
            .map(|(store, &it)| Switch { site: store.site, value: Some(it) });
        let (shown, others): (Vec<_>, Vec<_>) = own.partition(|switch| is_watched(switch.site));
        let keys = stores.iter().filter(|store| is_watched(store.site)).map(|it| it.key.clone());
        *watched = Some(keys.collect());

        scenario.switches = shown;
        let in_the_way = self.stores_read_before_parting(scenario);
        for switch in others {
            let store = stores.iter().find(|store| store.site == switch.site);
            match store.filter(|it| it.state != switch.value && in_the_way.contains(&it.site)) {
                Some(store) => warnings.push(format!(
                    "To get as far as this mistake, the run uses the compiler's number for the store {}, and not yours.",
                    self.whereabouts(store)
                )),
                None => scenario.switches.push(switch),
            }
        }
        Ok(())
    }

    /// The stores whose numbers the runtime acts on before the switches make their difference.
    fn stores_read_before_parting(&self, scenario: &Scenario) -> FxHashSet<Site> {
        let mut read = FxHashSet::default();
        if scenario.switches.is_empty() {
            return read;
        }
        let [plain, switched] =
            [&scenario.without_switches(), scenario].map(|it| self.record_plainly(it));
        let Comparison::Parts(parting) = compare(plain.moments(), switched.moments()) else {
            return read;
        };
        let mut latest = FxHashMap::default();
        for moment in switched.moments_until(parting.actual.step) {
            match moment.event {
                Event::Store { record, .. } => {
                    latest.insert(
                        record.node,
                        self.image.instruction(moment.pc).and_then(|it| it.site()),
                    );
                }
                Event::Ask { record } | Event::Leave { record, .. } => {
                    read.extend(latest.get(&record.node).copied().flatten())
                }
                _ => {}
            }
        }
        read
    }

    fn stores_for(&self, answers: &[i32]) -> Result<Vec<Switchable>, Unavailable> {
        let (_, stores) = self.stores_on_view()?;
        if answers.len() != stores.len() {
            return Err(
                "This runs your own numbers, so fill in every store of the exercise first.".into(),
            );
        }
        Ok(stores)
    }

    fn stores_on_view(&self) -> Result<(u32, Vec<Switchable>), Unavailable> {
        let unit = self.unit_on_view()?;
        Ok((unit, self.switchables(unit).into_iter().filter(|it| it.state.is_some()).collect()))
    }
}
