//! The tables that the runtime reads, decoded.

use trylevel_eh::{self as eh, Action, Code, StateRow, adjectives};
use trylevel_protocol::{Anchor, Cell, State, Table, TableRow};

use crate::explain::Scopes;

pub(crate) fn of(scopes: &Scopes) -> Vec<Table> {
    let numbering = &scopes.facts.numbering;
    let of_code =
        scopes.facts.win64.as_ref().map(|tables| crate::targets::code_table(scopes, tables));
    let of_states = if numbering.personality.is_seh() {
        Vec::from_iter(of_code.is_none().then(|| scope_table(scopes)))
    } else if numbering.tries.is_empty() {
        vec![unwind_map(scopes)]
    } else {
        vec![unwind_map(scopes), try_map(scopes), handler_map(scopes)]
    };
    of_code.into_iter().chain(of_states).collect()
}

fn unwind_map(scopes: &Scopes) -> Table {
    let rows = row_for_each_state(scopes, |state, row| match row.action {
        Action::Cleanup(code) => vec![cleanup(scopes, state, code)],
        _ => vec![words("none")],
    });
    let caption = "It has a row for each state. To unwind, the runtime moves to the row's parent and runs the row's \
        cleanup, until it reaches the state that it wants. `FuncInfo` is the structure that points to all of a \
        function's maps.";
    table(
        ("Unwind map", "`FuncInfo`'s `UnwindMapEntry` array"),
        caption,
        &["State", "Next state", "Cleanup"],
        rows,
    )
}

fn try_map(scopes: &Scopes) -> Table {
    let rows = scopes.facts.numbering.tries.iter().enumerate().map(|(index, block)| TableRow {
        cells: vec![
            words(&index.to_string()),
            state(block.low),
            state(block.high),
            state(block.catch_high),
            words(&block.handlers.len().to_string()),
        ],
        states: Some((State(block.low.0), State(block.catch_high.0))),
        anchor: scopes.anchor(block.low),
    });
    let caption = "It has a row for each `try`, inner ones first, and the runtime searches it from the top. The \
        states from TryLow to TryHigh are inside the `try`. The rest, up to CatchHigh, are inside its catch blocks.";
    let columns = ["Row", "TryLow", "TryHigh", "CatchHigh", "Catch blocks"];
    table(("Try map", "`TryBlockMapEntry` array"), caption, &columns, rows)
}

fn handler_map(scopes: &Scopes) -> Table {
    let describer = scopes.describer();
    let tries = scopes.facts.numbering.tries.iter().enumerate();
    let handlers = tries.flat_map(|(index, block)| {
        block.handlers.iter().map(move |handler| (index, block, handler))
    });
    let rows = handlers.map(|(index, block, handler)| TableRow {
        cells: vec![
            words(&index.to_string()),
            Cell::Code(describer.clause(handler)),
            words(&adjectives(handler.adjectives)),
            handler.object.map_or(words("none"), |object| {
                let name = &scopes.body.locals[object].name;
                let written = name.text().filter(|_| scopes.facts.names.has_lines());
                let written = written
                    .and_then(|it| eh::variable_name(scopes.explainer.module, scopes.function, it));
                Cell::Code(written.unwrap_or_else(|| format!("%{name}")))
            }),
            handler_code(scopes, handler.code),
        ],
        states: Some((State(block.low.0), State(block.high.0 + 1))),
        anchor: match handler.code {
            Code::Funclet(pad) => scopes.explainer.anchor(scopes.function, scopes.body.head(pad)),
            Code::Outlined(_) => Anchor::default(),
        },
    });
    let caption = "It lists the catch blocks of each `try`, which are tried in order. At the first whose type \
        matches, the runtime sets the catch block's variable, unwinds all that is inside the `try`, and runs the block.";
    let columns = ["Try row", "Type", "Flags", "Variable", "Code"];
    table(("Handler map", "`HandlerType` array"), caption, &columns, rows)
}

fn scope_table(scopes: &Scopes) -> Table {
    let describer = scopes.describer();
    let rows = row_for_each_state(scopes, |state, row| match row.action {
        Action::Except { filter, handler } => vec![
            filter.map_or(words("none: taken for a __finally"), |filter| {
                Cell::Code(describer.global(filter))
            }),
            handler_code(scopes, Code::Funclet(handler)),
        ],
        Action::Cleanup(code) => vec![words("none: a __finally"), cleanup(scopes, state, code)],
        Action::Try | Action::Catch => vec![words("none"), words("none")],
    });
    let mut caption = String::from(
        "It has a row for each state. To find an `__except` block, the runtime goes from parent to parent and calls \
         each filter. To unwind, it goes the same way again and runs the code of each row that has no filter.",
    );
    if scopes.facts.numbering.personality == eh::Personality::Seh4 {
        caption += " A 16-byte header comes first. It says where the frame keeps the value that is checked against the security cookie.";
    }
    table(
        ("Scope table", "`scopetable`, indexed by `trylevel`"),
        &caption,
        &["State", "Next state", "Filter", "Code"],
        rows,
    )
}

/// Rows that start with a state and its parent.
fn row_for_each_state<'a>(
    scopes: &'a Scopes,
    rest: impl Fn(eh::State, &StateRow) -> Vec<Cell> + 'a,
) -> impl Iterator<Item = TableRow> + 'a {
    (0..).zip(&scopes.facts.numbering.states).map(move |(number, row)| TableRow {
        cells: [vec![Cell::State(State(number)), state(row.parent)], rest(eh::State(number), row)]
            .concat(),
        states: Some((State(number), State(number))),
        anchor: scopes.anchor(eh::State(number)),
    })
}

/// A catch block or an `__except` block, by its line or else by its label.
fn handler_code(scopes: &Scopes, code: Code) -> Cell {
    let place = match code {
        Code::Funclet(pad) => scopes.facts.names.handler(pad),
        Code::Outlined(_) => None,
    };
    match place.and_then(|place| place.first_line) {
        Some(line) => words(&format!("line {line}")),
        None if scopes.facts.names.has_lines() => words(&scopes.describer().handler(code)),
        None => Cell::Code(scopes.describer().code(code)),
    }
}

fn cleanup(scopes: &Scopes, state: eh::State, code: Code) -> Cell {
    let (describer, names) = (scopes.describer(), &scopes.facts.names);
    if let Some(deed) = names.state(state).deed.as_ref().filter(|_| names.has_lines()) {
        return words(deed);
    }
    match (code, describer.work(code)) {
        (Code::Funclet(pad), Some(calls)) => {
            words(&format!("`{}` calls {calls}", describer.label(pad)))
        }
        _ => Cell::Code(describer.code(code)),
    }
}

fn adjectives(bits: u32) -> String {
    let known = [
        (adjectives::CONST, "const"),
        (adjectives::VOLATILE, "volatile"),
        (adjectives::REFERENCE, "reference"),
        (adjectives::ELLIPSIS, "C++ only"),
    ];
    let names: Vec<_> =
        known.iter().filter(|(bit, _)| bits & bit != 0).map(|(_, name)| *name).collect();
    if names.is_empty() { bits.to_string() } else { format!("{bits} ({})", names.join(", ")) }
}

pub(crate) fn table(
    (title, also_called): (&str, &str),
    caption: &str,
    columns: &[&str],
    rows: impl Iterator<Item = TableRow>,
) -> Table {
    Table {
        title: title.into(),
        also_called: also_called.into(),
        caption: caption.into(),
        columns: columns.iter().map(|&column| column.into()).collect(),
        rows: rows.collect(),
    }
}

pub(crate) fn state(state: eh::State) -> Cell {
    Cell::State(State(state.0))
}

pub(crate) fn words(text: &str) -> Cell {
    Cell::Words(text.into())
}
