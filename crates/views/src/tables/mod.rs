//! What the states of a function mean: its record, the tree of states, and the runtime's tables.

mod comparison;
pub(crate) mod maps;
mod record;

use trylevel_eh as eh;
use trylevel_ir::Item;
use trylevel_protocol::{State, StateNode, Table, Tables, Unavailable};
use trylevel_session::Subject;

use crate::diff::lines_with_states;
use crate::explain::Scopes;
use crate::export::file_stem;
use crate::of2015;
pub use comparison::compare_personalities;

/// The most states, rows of one table, or lines that are sent.
pub(crate) const MOST_ROWS: usize = 300;

pub fn tables(subject: &Subject) -> Result<Tables, Unavailable> {
    tables_around(subject, None)
}

/// Where a list is too long, it keeps the rows of the state that is `chosen`.
pub fn tables_around(subject: &Subject, chosen: Option<State>) -> Result<Tables, Unavailable> {
    let name = of2015::parent(subject).unwrap_or_else(|| subject.name());
    let scopes = Scopes::of(&subject.another(name.clone(), subject.options.personality)?)?;
    let lines = |state| {
        let items = [Item::Global(scopes.function)];
        lines_with_states(scopes.explainer.clone(), &items, state, MOST_ROWS + 1)
    };
    let (mut uses, mut tables) = (lines(None), maps::of(&scopes));
    let numbering = &scopes.facts.numbering;
    let mut lengths =
        tables.iter().map(|table| table.rows.len()).chain([uses.len(), numbering.states.len() + 1]);
    let is_cut = lengths.any(|rows| rows > MOST_ROWS);
    if uses.len() > MOST_ROWS && chosen.is_some() {
        uses = lines(chosen);
    }
    uses.truncate(MOST_ROWS);
    for Table { rows, .. } in &mut tables {
        let wanted = chosen.and_then(|state| rows.iter().position(|row| row.is_about(state)));
        rows.drain(..wanted.unwrap_or(0) / MOST_ROWS * MOST_ROWS);
        rows.truncate(MOST_ROWS);
    }
    Ok(Tables {
        file_stem: file_stem(&name),
        record: scopes.facts.win64.is_none().then(|| record::layout(numbering.personality, &name)),
        tree: tree(&scopes),
        tables,
        uses,
        left_out: is_cut.then(|| {
            format!("This function is large, so each list shows at most {MOST_ROWS} rows. Choose a state to see its own.")
        }),
    })
}

fn tree(scopes: &Scopes) -> Vec<StateNode> {
    let numbering = &scopes.facts.numbering;
    // The base state, whichever number it has, is at index 0.
    let index = |state: eh::State| (state.0 + 1).max(0) as usize;
    let mut children = vec![Vec::new(); numbering.states.len() + 1];
    for (state, row) in (0..).zip(&numbering.states) {
        children[index(row.parent)].push(eh::State(state));
    }

    let describer = scopes.describer();
    let mut tree = Vec::new();
    let mut pending = vec![(numbering.personality.base_state(), None, 0)];
    while let Some((state, parent, depth)) = pending.pop().filter(|_| tree.len() < MOST_ROWS) {
        let own_index = Some(tree.len() as u32);
        pending.extend(
            children[index(state)].iter().rev().map(|&child| (child, own_index, depth + 1)),
        );
        let (title, unwinding) = (describer.title(state), describer.unwinding(state));
        tree.push(StateNode {
            state: State(state.0),
            parent,
            depth,
            title,
            unwinding,
            anchor: scopes.anchor(state),
        });
    }
    tree
}
