//! What the user has chosen to look at, and for how long each choice holds.

use trylevel_link::{Run, Settings};
use trylevel_protocol::{self as protocol, Focus, Overview};

use super::{State, options};

impl State {
    /// The state that was clicked. It stays chosen while other things are highlighted for a while.
    pub fn chosen_state(&self) -> Option<protocol::State> {
        self.settings().state.map(protocol::State)
    }

    /// Something has been chosen or answered that belongs to the function on view.
    pub fn is_tied_to_function(&self) -> bool {
        let Settings { lines, line_names, state, exercise, .. } = self.settings();
        lines.is_some() || line_names.is_some() || state.is_some() || exercise.is_some()
    }

    pub(super) fn pin(&mut self, focus: Option<Focus>) {
        match focus {
            // Every edit moves the cursor, so that must not undo a choice.
            Some(Focus::InputLine(_) | Focus::SourceLine(_)) => {}
            Some(Focus::Item(_)) => self.choose_state(None),
            Some(Focus::State(state)) => {
                self.unchoose_lines();
                self.choose_state(Some(state.0));
            }
            None => {
                self.unchoose_lines();
                self.choose_state(None);
            }
        }
        self.follow(focus);
    }

    /// With nothing else to highlight, it is the chosen state's turn again.
    pub(super) fn follow(&mut self, focus: Option<Focus>) {
        self.pinned = focus.or(self.chosen_state().map(Focus::State));
        self.pointed = None;
    }

    pub(super) fn notice_function(&mut self, overview: &Overview) {
        let shown = overview.selected_function().map(|function| function.name.clone());
        let last = std::mem::replace(&mut self.function_shown, shown.clone());
        let still_exists = |name: &String| overview.functions.iter().any(|it| it.name == *name);
        match last.filter(still_exists) {
            // An edit has given the engine another favourite, but the user was working on this one.
            last @ Some(_) if last != shown && self.settings().function.is_none() => {
                self.settings_mut().function = last
            }
            _ => self.turn_sheet(overview),
        }
    }

    /// Drops the choices that the change from `before` has made meaningless.
    pub(super) fn forget_stale_choices(&mut self, before: &Settings) {
        forget_stale_run(before, self.settings_mut());
        let after = self.work.settings.clone();
        if (&before.function, before.personality) != (&after.function, after.personality) {
            self.choose_state(None);
        }
        if (&before.function, &before.tab) != (&after.function, &after.tab) {
            self.forget_rows();
        }
        if options(before) != options(&after) {
            self.forget_unnamed_rows();
            self.follow(None);
        } else if before.tab != after.tab {
            // What was pinned stays lit, which leads from an IR line to its instructions.
            self.follow(self.pinned.clone().filter(|_| after.state.is_none()));
        }
    }

    /// The name of the step to show, while its count is not known.
    pub fn step_sought(&self) -> Option<String> {
        let Settings { step_name, run, .. } = self.settings();
        step_name.clone().filter(|_| run.step.is_none() && self.throw_at.is_none())
    }

    /// A run that has not been stepped stays at its opening, wherever an edit moves that.
    pub(super) fn name_step(&mut self, step: u32, name: Option<String>) {
        if self.step_sought().is_some() || self.settings().run.step == Some(step) {
            let settings = self.settings_mut();
            (settings.run.step, settings.step_name) = (Some(step), name);
        }
    }

    /// The code has changed, or may have since the link was made, so the step must be found by its name.
    pub(super) fn doubt_step(&mut self) {
        if self.settings().step_name.is_some() && self.settings().run.step.is_some() {
            self.settings_mut().run.step = None;
        }
    }

    pub(super) fn choose_state(&mut self, state: Option<i32>) {
        if self.settings().state != state {
            self.settings_mut().state = state;
        }
    }
}

/// Steps and stores are counted in the code as it was compiled, and a scenario is for one function.
fn forget_stale_run(before: &Settings, after: &mut Settings) {
    if before.function != after.function {
        (after.run, after.throw_from) = (Run::default(), None);
    } else if (before.personality, before.placement) != (after.personality, after.placement) {
        (after.run.step, after.run.switches) = (None, Vec::new());
    }
    if (&before.function, before.library, &before.run)
        != (&after.function, after.library, &after.run)
    {
        after.step_name = None;
    }
}
