//! Finds inputs under which some terms have wanted values.
//!
//! It takes a term that has the wrong value, works backwards through its formula to an input that
//! would mend it, and goes on from there. That is enough for the conditions that people write. It is
//! no decision procedure: when it finds nothing, there may still be a solution.

use rustc_hash::FxHashSet;
use trylevel_x86::machine::Cond;

use super::terms::{Comparison, Kind, Operator, Term, TermId, Terms, holds};

const MOST_GUESSES: usize = 64;
const MOST_CHANGES: usize = 8;
/// How many terms are looked at on the way back from one.
const MOST_VISITS: usize = 128;

#[derive(Clone, Copy)]
pub(super) struct Condition {
    pub term: TermId,
    pub value: u64,
}

/// An input, and its new bits.
pub(super) type Change = (usize, u64);

/// Changes that meet `goal` and keep `path`. `work` grows by the number of terms that were computed.
pub(super) fn solve(
    terms: &Terms,
    path: &[Condition],
    goal: Condition,
    is_free: impl Fn(usize) -> bool,
    work: &mut usize,
) -> Option<Vec<Change>> {
    let needed = path.iter().fold(goal.term, |last, it| last.max(it.term)) + 1;
    let (mut guesses, mut seen) = (vec![Vec::new()], FxHashSet::default());
    for _ in 0..MOST_GUESSES {
        let changes = guesses.pop()?;
        let mut guess =
            Guess { terms, changes: &changes, values: Vec::new(), mends: Vec::new(), visits: 0 };
        for term in &terms.terms[..needed] {
            guess.values.push(term.value(&guess.values, |input| guess.bits_of(input)));
        }
        *work += needed;
        let is_unmet = |it: &&Condition| guess.values[it.term] != it.value;
        let Some(unmet) = [&goal].into_iter().chain(path).find(is_unmet) else {
            return Some(changes);
        };
        guess.want(unmet.term, unmet.value);
        let first_new = guesses.len();
        for mend in guess.mends.into_iter().filter(|&(input, _)| is_free(input)) {
            let mut next: Vec<_> = changes.iter().copied().filter(|it| it.0 != mend.0).collect();
            next.push(mend);
            next.sort_unstable();
            if next.len() <= MOST_CHANGES && seen.insert(next.clone()) {
                guesses.insert(first_new, next);
            }
        }
    }
    None
}

struct Guess<'a> {
    terms: &'a Terms,
    changes: &'a [Change],
    values: Vec<u64>,
    /// Further changes, each of which may help. The plainest come first.
    mends: Vec<Change>,
    visits: usize,
}

impl Guess<'_> {
    fn bits_of(&self, input: usize) -> u64 {
        let change = self.changes.iter().find(|change| change.0 == input);
        change.map_or(self.terms.inputs[input].bits, |change| change.1)
    }

    fn is_number(&self, term: TermId) -> bool {
        matches!(self.terms.terms[term], Term::Number(_))
    }

    fn want(&mut self, term: TermId, value: u64) {
        if self.values[term] == value || self.is_number(term) || self.visits == MOST_VISITS {
            return;
        }
        self.visits += 1;
        match self.terms.terms[term] {
            Term::Number(_) => {}
            Term::Low(input) => self.want_low_word(input, value as u32),
            Term::High(input) => {
                self.mends.extend((value == 0xFFFF_FFFF).then_some((input, u64::MAX)));
                self.mends.push((input, value << 32 | self.bits_of(input) & 0xFFFF_FFFF))
            }
            Term::Float(input) => self.mends.push((input, value)),
            Term::Binary(operator, left, right) => {
                self.want_result(operator, left, right, value as u32)
            }
            Term::Test(cond, comparison) if value == 0 => {
                self.want_to_hold(cond.negated(), comparison)
            }
            Term::Test(cond, comparison) => self.want_to_hold(cond, comparison),
            Term::Choice(test, then, otherwise) => {
                let is_then = self.values[test] != 0;
                self.want(test, (!is_then).into());
                self.want(if is_then { then } else { otherwise }, value);
            }
        }
    }

    fn want_low_word(&mut self, input: usize, word: u32) {
        let extended = |word: u32| i64::from(word as i32) as u64;
        let old = self.bits_of(input);
        let is_narrow = old == extended(old as u32);
        // A pointer can be null, valid (1) or `INVALID_HANDLE_VALUE`. Any other would only crash.
        if self.terms.inputs[input].kind != Kind::Pointer || matches!(word as i32, -1..=1) {
            let new = if is_narrow { extended(word) } else { old >> 32 << 32 | u64::from(word) };
            self.mends.push((input, new));
        }
    }

    fn want_to_hold(&mut self, cond: Cond, Comparison { left, right, size }: Comparison) {
        for (term, other, cond) in [(left, right, cond), (right, left, cond.swapped())] {
            let bound = self.values[other];
            let near = match size {
                Some(size) => {
                    let all = u64::MAX >> (64 - 8 * size.bytes());
                    [bound, bound + 1, bound + all, 0, 1].map(|number| number & all)
                }
                None => {
                    [0.0, 1.0, -1.0, 0.01, -0.01].map(|by| (f64::from_bits(bound) + by).to_bits())
                }
            };
            for (index, &number) in near.iter().enumerate() {
                if holds(cond, number, bound, size) && !near[..index].contains(&number) {
                    self.want(term, number);
                }
            }
        }
    }

    fn want_result(&mut self, operator: Operator, left: TermId, right: TermId, result: u32) {
        use Operator::*;
        let (a, b) = (self.values[left] as u32, self.values[right] as u32);
        let is_mask = self.is_number(left) || self.is_number(right);
        // What one operand, which is now `own`, has to be while the other stays as it is.
        let undo = |own: u32, other: u32| match operator {
            Add => result.wrapping_sub(other),
            Mul if other == 0 => 1,
            Mul => Div.apply(result.wrapping_add(Rem.apply(result, other)), other),
            And if is_mask => own & !other | result & other,
            And => own & !other | result,
            Or if is_mask => result & !other,
            Or => result,
            Xor => result ^ other,
            Sub => result.wrapping_add(other),
            Div => result.wrapping_mul(other),
            Rem => own.wrapping_sub(Rem.apply(own, other)).wrapping_add(result),
            Shl => Sar.apply(result, other),
            Shr | Sar => Shl.apply(result, other) | own & !Shl.apply(u32::MAX, other),
        };
        self.want(left, undo(a, b).into());
        match operator {
            Add | Mul | And | Or | Xor => self.want(right, undo(b, a).into()),
            Sub => self.want(right, a.wrapping_sub(result).into()),
            Rem => self.want(left, undo(a, b).wrapping_add(b).into()),
            Div => {}
            // The optimiser tests for one of several small numbers by shifting a set of bits.
            Shl | Shr | Sar => {
                let wrong = operator.apply(a, b) ^ result;
                let helps = |&count: &u32| (operator.apply(a, count) ^ result) & wrong == 0;
                (0..32).filter(helps).take(3).for_each(|count| self.want(right, count.into()));
            }
        }
    }
}
