//! The tables of the function in question, read from the run's memory, with the row being consulted.

use trylevel_protocol::{RunRow, RunTable, State};
use trylevel_sim::{Event, Moment, Process, Record};

use crate::Loaded;
use crate::stack::record_in_question;

/// Of a longer table, only the rows around the consulted one are shown.
const MOST_ROWS: usize = 8;

impl Loaded<'_> {
    pub(crate) fn tables(&self, now: &Process, past: &[Moment]) -> Vec<RunTable> {
        let is_shown = |record: &Record| !self.hides_record(*record);
        let event = record_in_question(now, past)
            .filter(|event| event.record().as_ref().is_some_and(is_shown));
        let asked = event.and_then(|event| event.record()?.function);
        let youngest = || {
            now.nodes()
                .iter()
                .rev()
                .map(|node| node.record())
                .filter(is_shown)
                .find_map(|it| it.function)
        };
        let unit = asked.or_else(youngest).unwrap_or(now.scenario().entry);
        let tables =
            [self.try_map(unit, event), self.unwind_map(unit, event), self.scopes(unit, event)];
        tables.into_iter().flatten().filter(|table| !table.rows.is_empty()).collect()
    }

    fn try_map(&self, unit: u32, event: Option<Event>) -> Option<RunTable> {
        let consulted = match event {
            Some(Event::Clause { row, clause, .. } | Event::EnterCatch { row, clause, .. }) => {
                Some((row, clause))
            }
            _ => None,
        };
        let clauses: Vec<_> = (0..)
            .zip(self.try_rows(unit))
            .flat_map(|(index, row)| (0..row.clauses).map(move |clause| (index, row, clause)))
            .collect();
        let position =
            clauses.iter().position(|&(index, _, clause)| consulted == Some((index, clause)));
        let row = |index: usize| {
            let (number, row, clause) = clauses[index];
            let in_table = self.catch_name(row.clause(self.image.memory(), clause).ok()?);
            let catch =
                self.catch_in_source(unit, number, clause).unwrap_or(format!("`{in_table}`"));
            Some(((row.low, row.high), vec![catch, row.catch_state().to_string()]))
        };
        Some(self.table(
            "Try map",
            unit,
            ["States", "Catch block", "Runs in"],
            clauses.len(),
            position,
            row,
        ))
    }

    fn unwind_map(&self, unit: u32, event: Option<Event>) -> Option<RunTable> {
        let info = self.func_info(unit)?;
        let consulted =
            if let Some(Event::Leave { state, .. }) = event { Some(state as usize) } else { None };
        let row = |state: usize| {
            let row = info.unwind_row(self.image.memory(), state as u32).ok()?;
            let action = match (row.cleanup, self.meaning_in_source(unit, state as i32)) {
                (Some(_), _) => self.cleanup(Some(unit), state as i32),
                (None, Some(meaning)) => format!("none: {meaning}"),
                (None, None) => "none".into(),
            };
            Some(((state as i32, state as i32), vec![action, row.parent.to_string()]))
        };
        Some(self.table(
            "Unwind map",
            unit,
            ["State", "Cleanup", "Next state"],
            info.states as usize,
            consulted,
            row,
        ))
    }

    fn scopes(&self, unit: u32, event: Option<Event>) -> Option<RunTable> {
        let table = self.scope_table(unit)?;
        let consulted = match event {
            Some(
                Event::PassFinally { state, .. }
                | Event::Filter { state, .. }
                | Event::FilterResult { state, .. }
                | Event::Leave { state, .. }
                | Event::EnterExcept { state, .. },
            ) => Some(state as usize),
            _ => None,
        };
        let row = |state: usize| {
            let row = self.scope_row(unit, state as i32)?;
            let [filter, handler] = match row.filter {
                Some(filter) => [format!("`{}`", self.name_at(filter)), "enter `__except`".into()],
                None => ["none".into(), self.cleanup(Some(unit), state as i32)],
            };
            Some(((state as i32, state as i32), vec![filter, handler, row.parent.to_string()]))
        };
        Some(self.table(
            "Scope table",
            unit,
            ["State", "Filter", "Action", "Next state"],
            table.states as usize,
            consulted,
            row,
        ))
    }

    fn table<const N: usize>(
        &self,
        title: &str,
        unit: u32,
        headings: [&str; N],
        length: usize,
        consulted: Option<usize>,
        row: impl Fn(usize) -> Option<((i32, i32), Vec<String>)>,
    ) -> RunTable {
        let first = consulted
            .unwrap_or(0)
            .saturating_sub(MOST_ROWS / 2)
            .min(length.saturating_sub(MOST_ROWS));
        let rows = (first..length).take(MOST_ROWS).filter_map(|index| {
            let ((low, high), cells) = row(index)?;
            Some(RunRow {
                states: (State(low), State(high)),
                cells,
                consulted: consulted == Some(index),
            })
        });
        let part = if length > MOST_ROWS {
            format!(" ({MOST_ROWS} of {length} rows)")
        } else {
            String::new()
        };
        RunTable {
            title: format!("{title} of `{}`{part}", self.name_of(unit)),
            headings: headings.map(String::from).into(),
            rows: rows.collect(),
        }
    }
}
