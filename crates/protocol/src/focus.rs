//! How relatives in different panes light up together.
//!
//! Everything that is drawn carries an [`Anchor`], which says what it stands for. The page holds
//! one [`Focus`], and each pane lights whatever that focus [`lights`](Focus::lights).

use serde::{Deserialize, Serialize};

use crate::State;

/// An IR instruction. It keeps its key through every stage, down to its machine instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct InstKey {
    pub function: u32,
    pub inst: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    /// The instructions it shows or was compiled from, the main one first.
    pub insts: Vec<InstKey>,
    /// The instruction it is there for: for a state store, the call that needs it.
    pub serves: Option<InstKey>,
    /// The state that it stores, runs in, or describes.
    pub state: Option<State>,
    /// Its line in the editor.
    pub input_line: Option<u32>,
    /// Its line in the C++ source, where the IR has line information.
    pub source_line: Option<u32>,
}

/// What the user is pointing at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Focus {
    /// A line of a diff, or a part of a drawing.
    Item(Anchor),
    InputLine(u32),
    SourceLine(u32),
    State(State),
}

impl Focus {
    pub fn lights(&self, anchor: &Anchor) -> bool {
        match self {
            Self::Item(item) => {
                let same_line = item.input_line.is_some() && item.input_line == anchor.input_line;
                same_line || item.shares_or_serves(anchor) || anchor.shares_or_serves(item)
            }
            Self::InputLine(line) => anchor.input_line == Some(*line),
            Self::SourceLine(line) => anchor.source_line == Some(*line),
            Self::State(state) => anchor.state == Some(*state),
        }
    }

    /// The line to light in the editor.
    pub fn input_line(&self) -> Option<u32> {
        match self {
            Self::Item(item) => item.input_line,
            Self::InputLine(line) => Some(*line),
            Self::SourceLine(_) | Self::State(_) => None,
        }
    }

    /// The line to light in the source pane.
    pub fn source_line(&self) -> Option<u32> {
        match self {
            Self::Item(item) => item.source_line,
            Self::SourceLine(line) => Some(*line),
            Self::InputLine(_) | Self::State(_) => None,
        }
    }
}

impl Anchor {
    fn shares_or_serves(&self, other: &Self) -> bool {
        self.insts.iter().chain(&self.serves).any(|inst| other.insts.contains(inst))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn anchor(inst: u32, serves: Option<u32>) -> Anchor {
        let key = |inst| InstKey { function: 0, inst };
        Anchor {
            insts: vec![key(inst)],
            serves: serves.map(key),
            source_line: Some(3),
            ..Anchor::default()
        }
    }

    #[test]
    fn a_store_and_its_call_light_each_other() {
        let (call, store) = (anchor(1, None), anchor(2, Some(1)));
        assert!(Focus::Item(store.clone()).lights(&call));
        assert!(Focus::Item(call).lights(&store));
    }

    #[test]
    fn instructions_of_one_source_line_light_only_from_that_line() {
        assert!(!Focus::Item(anchor(1, None)).lights(&anchor(2, None)));
        assert!(Focus::SourceLine(3).lights(&anchor(2, None)));
    }
}
