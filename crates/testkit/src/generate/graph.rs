//! The blocks of a function that is being generated.

use std::fmt;

use super::Dice;

/// A block. It displays as an operand: `label %b3`.
#[derive(Clone, Copy)]
pub(super) struct Label(usize);

impl Label {
    /// The block as a phi names it: `%b3`.
    pub fn name(self) -> String {
        format!("%b{}", self.0)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "label {}", self.name())
    }
}

pub(super) struct Graph {
    blocks: Vec<String>,
    current: Label,
    values: u32,
}

impl Graph {
    /// A function with only its entry block.
    pub fn new() -> Self {
        Graph { blocks: vec!["b0:\n".to_owned()], current: Label(0), values: 0 }
    }

    pub fn block(&mut self) -> Label {
        let index = self.blocks.len();
        self.blocks.push(format!("b{index}:\n"));
        Label(index)
    }

    /// Makes `block` the one that instructions are added to.
    pub fn enter(&mut self, block: Label) {
        self.current = block;
    }

    pub fn push(&mut self, instruction: impl fmt::Display) {
        self.blocks[self.current.0] += &format!("  {instruction}\n");
    }

    /// A value name that is not in use.
    pub fn fresh(&mut self) -> String {
        self.values += 1;
        format!("%v{}", self.values)
    }

    /// Adds an instruction that has a result, and returns its name.
    pub fn define(&mut self, instruction: impl fmt::Display) -> String {
        let name = self.fresh();
        self.push(format_args!("{name} = {instruction}"));
        name
    }

    /// Ends the current block with a jump to `target`, and goes on in `next`.
    pub fn jump(&mut self, target: Label, next: Label) {
        self.push(format_args!("br {target}"));
        self.enter(next);
    }

    /// The function's body, with all blocks but the entry in a random order.
    pub fn shuffled(mut self, dice: &mut Dice) -> String {
        dice.shuffle(&mut self.blocks[1..]);
        self.blocks.join("\n")
    }
}
