//! When the engine on the page's own thread may be asked.
//!
//! Nothing can interrupt it, and a short text can take long: the pass may copy a block for every funclet.
//! So it gets a question only when the worker has just shown, on nearly the same text, that the answer is quick.

use trylevel_protocol::{DiffKind, Question, Splice};

use super::askers::Asked;

/// In UTF-16 units: about 750 lines, which take the engine a third of a frame.
const LONGEST_TEXT: usize = 40_000;
/// An edit that changes more than a line or two may make it another text altogether.
const LONGEST_EDIT: usize = 200;
/// Browsers count a task that takes longer than this as a stall.
const QUICK_MS: f64 = 50.0;

#[derive(Default)]
pub struct ShortCut {
    /// The diffs that were asked for when the worker last answered an edit quickly.
    proven: Option<Vec<DiffKind>>,
}

impl ShortCut {
    pub fn can_answer(question: &Question) -> bool {
        matches!(question, Question::Overview | Question::Diff(_))
    }

    pub fn is_safe(&self, asked: &Asked, text_length: usize) -> bool {
        text_length <= LONGEST_TEXT && self.proven == Some(kinds(asked))
    }

    /// The worker has answered after an edit. A `stale` answer tells nothing of what the text costs.
    pub fn observe(&mut self, asked: &Asked, milliseconds: f64, stale: bool) {
        if milliseconds > QUICK_MS {
            self.forget();
        } else if !stale && asked.iter().any(|(_, question)| Self::can_answer(question)) {
            self.proven = Some(kinds(asked));
        }
    }

    pub fn notice_edit(&mut self, splices: &[Splice]) {
        let size = |it: &Splice| it.text.len() + (it.range.to - it.range.from) as usize;
        if splices.iter().map(size).sum::<usize>() > LONGEST_EDIT {
            self.forget();
        }
    }

    pub fn forget(&mut self) {
        self.proven = None;
    }
}

fn kinds(asked: &Asked) -> Vec<DiffKind> {
    let kind = |(_, question): &(_, Question)| match question {
        Question::Diff(diff) => Some(diff.kind),
        _ => None,
    };
    asked.iter().filter_map(kind).collect()
}
