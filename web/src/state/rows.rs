//! The chosen rows of a diff, and its open folds.
//!
//! A click gives a row's number, which holds only until the code changes. The engine answers with the
//! row's name, and from then on finds the number again from that.

use trylevel_link::Lines;
use trylevel_protocol::{DiffKind, DiffQuestion, FoldId, Selection, Unfolded};

use super::State;

impl State {
    /// Asks for all the rows of a diff, with the user's folds and choice.
    pub fn diff_question(&self, kind: DiffKind) -> DiffQuestion {
        let settings = self.settings();
        let unnamed = settings.lines.filter(|_| settings.line_names.is_none());
        DiffQuestion {
            unfolded: match settings.unfold_all {
                true => Unfolded::All,
                false => Unfolded::Only(self.opening.clone()),
            },
            selection: Selection {
                rows: unnamed.map(|lines| [lines.from, lines.to]),
                names: settings.line_names.clone(),
                open_folds: settings.open_folds.clone(),
            },
            ..DiffQuestion::whole(kind)
        }
    }

    pub(super) fn choose_row(&mut self, to: u32, extend: bool) {
        let from = self.settings().lines.filter(|_| extend).map_or(to, |lines| lines.from);
        let settings = self.settings_mut();
        (settings.lines, settings.line_names) = (Some(Lines { from, to }), None);
        self.opening.extend(self.peeked);
        self.choose_state(None);
    }

    pub(super) fn unfold_all(&mut self, all: bool) {
        let settings = self.settings_mut();
        (settings.unfold_all, settings.open_folds) = (all, Vec::new());
        self.opening.clear();
    }

    pub(super) fn take_found(
        &mut self,
        asked: &DiffQuestion,
        found: Selection,
        peeked: Option<FoldId>,
    ) {
        let now = self.diff_question(asked.kind);
        if (&asked.unfolded, &asked.selection) != (&now.unfolded, &now.selection) {
            return;
        }
        let settings = self.settings_mut();
        settings.lines = found.rows.map(|[from, to]| Lines { from, to });
        (settings.line_names, settings.open_folds) = (found.names, found.open_folds);
        (self.opening, self.peeked) = (Vec::new(), peeked);
    }

    /// Another diff is on view.
    pub(super) fn forget_rows(&mut self) {
        self.unchoose_lines();
        self.unfold_all(self.settings().unfold_all);
        self.peeked = None;
    }

    /// The diff has other rows now, so their numbers mean something else.
    pub(super) fn forget_unnamed_rows(&mut self) {
        if self.settings().line_names.is_none() {
            self.unchoose_lines();
        }
        self.opening.clear();
    }

    pub(super) fn unchoose_lines(&mut self) {
        if self.settings().lines.is_some() || self.settings().line_names.is_some() {
            let settings = self.settings_mut();
            (settings.lines, settings.line_names) = (None, None);
        }
    }
}
