//! The values of a run as formulas over its inputs: the numbers that a scenario is free to choose.

use trylevel_x86::machine::{Cond, Size};

use crate::cpu::Flags;
use crate::image::Site;

#[derive(Clone, Copy)]
pub(super) struct Input {
    pub source: Source,
    pub kind: Kind,
    /// Its value in this run. A float has the bits of a double.
    pub bits: u64,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Argument(usize),
    /// What a function returned that is not part of the program.
    Result {
        site: Site,
        time: u32,
        callee: u32,
    },
    /// What an instruction found at the address `from`, which the run had not written.
    Read {
        site: Site,
        place: u8,
        time: u32,
        from: u32,
        is_vftable: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Integer,
    Pointer,
    Float,
}

pub(super) type TermId = usize;

#[derive(Clone, Copy)]
pub(super) enum Term {
    Number(u64),
    /// The low word of an input, the high word, or the whole of one that is a float.
    Low(usize),
    High(usize),
    Float(usize),
    Binary(Operator, TermId, TermId),
    /// 1 if the condition holds after the comparison, and otherwise 0.
    Test(Cond, Comparison),
    /// The second if the first is not zero, and otherwise the third.
    Choice(TermId, TermId, TermId),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Sar,
}

#[derive(Clone, Copy)]
pub(super) struct Comparison {
    pub left: TermId,
    pub right: TermId,
    /// Floats have none.
    pub size: Option<Size>,
}

/// Each term comes after those that it is made of.
#[derive(Default)]
pub(super) struct Terms {
    pub inputs: Vec<Input>,
    pub terms: Vec<Term>,
    /// The value of each term in this run.
    pub values: Vec<u64>,
}

impl Terms {
    pub fn add(&mut self, term: Term) -> TermId {
        self.values.push(term.value(&self.values, |input| self.inputs[input].bits));
        self.terms.push(term);
        self.terms.len() - 1
    }

    pub fn add_input(&mut self, input: Input) -> TermId {
        self.inputs.push(input);
        let index = self.inputs.len() - 1;
        self.add(if input.kind == Kind::Float { Term::Float(index) } else { Term::Low(index) })
    }

    /// The high word of the latest input.
    pub fn add_high_word(&mut self) -> TermId {
        self.add(Term::High(self.inputs.len() - 1))
    }

    pub fn with_number(&mut self, operator: Operator, left: TermId, right: u32) -> TermId {
        let right = self.add(Term::Number(right.into()));
        self.add(Term::Binary(operator, left, right))
    }

    pub fn is_float(&self, term: TermId) -> bool {
        matches!(self.terms[term], Term::Float(_))
    }

    /// The input that an address is computed from, as `p` is in `p + 4 * i`.
    pub fn root_of(&self, mut term: TermId) -> Option<usize> {
        loop {
            term = match self.terms[term] {
                Term::Low(input) => return Some(input),
                Term::Binary(_, left, right) if matches!(self.terms[left], Term::Number(_)) => {
                    right
                }
                Term::Binary(_, left, _) => left,
                Term::Choice(test, then, _) if self.values[test] != 0 => then,
                Term::Choice(_, _, otherwise) => otherwise,
                _ => return None,
            }
        }
    }
}

impl Term {
    pub fn value(self, earlier: &[u64], bits_of: impl Fn(usize) -> u64) -> u64 {
        match self {
            Self::Number(number) => number,
            Self::Low(input) => bits_of(input) & 0xFFFF_FFFF,
            Self::High(input) => bits_of(input) >> 32,
            Self::Float(input) => bits_of(input),
            Self::Binary(operator, left, right) => {
                operator.apply(earlier[left] as u32, earlier[right] as u32).into()
            }
            Self::Test(cond, Comparison { left, right, size }) => {
                holds(cond, earlier[left], earlier[right], size).into()
            }
            Self::Choice(test, then, otherwise) => {
                earlier[if earlier[test] != 0 { then } else { otherwise }]
            }
        }
    }
}

impl Operator {
    pub fn apply(self, left: u32, right: u32) -> u32 {
        match self {
            Self::Add => left.wrapping_add(right),
            Self::Sub => left.wrapping_sub(right),
            Self::Mul => left.wrapping_mul(right),
            Self::Div => (left as i32).checked_div(right as i32).unwrap_or(0) as u32,
            Self::Rem => (left as i32).checked_rem(right as i32).unwrap_or(0) as u32,
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::Shl => left.wrapping_shl(right),
            Self::Shr => left.wrapping_shr(right),
            Self::Sar => (left as i32).wrapping_shr(right) as u32,
        }
    }
}

pub(super) fn holds(cond: Cond, left: u64, right: u64, size: Option<Size>) -> bool {
    let flags = match size {
        Some(size) => Flags::of_difference(left as u32, right as u32, size),
        None => Flags::of_floats(f64::from_bits(left), f64::from_bits(right)),
    };
    flags.holds(cond)
}
