//! The page's one state value, and the one reducer that changes it. Nothing here touches the browser.

mod scenario;
mod store;
#[cfg(test)]
mod tests;
mod text;
mod work;

use std::rc::Rc;

pub use scenario::*;
pub use store::{Store, use_store, use_text};
pub use text::Text;
use trylevel_gallery::EXAMPLES;
use trylevel_link::{Run, Settings};
use trylevel_protocol::{Anchor, Focus, FoldId, InstKey, Unfolded};
pub use work::*;

#[derive(Clone, Default, PartialEq)]
pub struct State {
    pub work: Work,
    /// Counts the times that other work has taken the place of the last.
    pub generation: u32,
    pub origin: Origin,
    /// The work that was last replaced.
    pub previous: Option<Work>,
    /// What the pointer is over.
    pub pointed: Option<Focus>,
    /// What was clicked, or what a cursor is on. It stays lit when the pointer moves away.
    pub pinned: Option<Focus>,
    pub unfolded: Unfolded,
    /// Where the IR editor was last asked to put its cursor.
    pub jump: Option<Jump>,
    pub message: Option<Message>,
    pub input_hidden: bool,
    /// The IR was edited, and since then the user has not turned to the results.
    pub typing: bool,
    /// Diffs draw all their rows.
    pub printing: bool,
    /// The call at which a throw was asked for, until the engine has found a scenario for it.
    pub throw_at: Option<InstKey>,
}

/// How the present work arrived.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// From the address bar, which therefore has a history entry for it.
    #[default]
    Address,
    /// From a menu or a file.
    Opened,
    /// Pasted or typed over the whole text, so the editor and the engine have it already.
    Typed,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Jump {
    pub line: u32,
    pub column: u32,
    /// Makes a second jump to the same place differ from the first.
    serial: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// Shown for a moment.
    Done(String),
    /// Stays until it is dismissed.
    Failed(String),
    /// Offers the previous work back.
    Replaced,
}

pub enum Action {
    Open(Work, Origin),
    /// Opens other IR, with those of the settings that still apply.
    OpenIr(Text, Origin),
    GoBack,
    Edit(Text),
    /// The user has turned from typing to the results.
    Browse,
    Change(Box<dyn FnOnce(&mut Settings)>),
    Point(Option<Focus>),
    Pin(Option<Focus>),
    Unfold(FoldId),
    UnfoldAll(bool),
    JumpTo {
        line: u32,
        column: u32,
    },
    Tell(Option<Message>),
    HideInput(bool),
    Print(bool),
    ThrowHere(InstKey),
    Thrown(Run),
}

impl Action {
    pub fn open_link(fragment: &str, origin: Origin) -> Self {
        if fragment.is_empty() {
            return Self::Open(Work::from(&EXAMPLES[0]), origin);
        }
        match trylevel_link::decode(fragment) {
            Ok(link) => Self::Open(link.into(), origin),
            Err(error) => Self::fail(error.to_string()),
        }
    }

    pub fn fail(message: impl Into<String>) -> Self {
        Self::Tell(Some(Message::Failed(message.into())))
    }
}

impl State {
    pub fn at_start(fragment: &str) -> Self {
        let mut state = Self::default();
        state.apply(Action::open_link(fragment, Origin::Address));
        state
    }

    pub fn settings(&self) -> &Settings {
        &self.work.settings
    }

    pub fn is_same_but_for_typing(&self, other: &Self) -> bool {
        let work = Work { ir: other.work.ir.clone(), ..self.work.clone() };
        self.work.ir.is_empty() == work.ir.is_empty() && Self { work, ..self.clone() } == *other
    }

    /// What every pane lights the relatives of.
    pub fn focus(&self) -> Option<&Focus> {
        self.pointed.as_ref().or(self.pinned.as_ref())
    }

    pub fn lights(&self, anchor: &Anchor) -> bool {
        self.focus().is_some_and(|focus| focus.lights(anchor))
    }

    pub fn apply(&mut self, action: Action) {
        self.typing = match &action {
            Action::Edit(_) => true,
            Action::Point(None | Some(Focus::InputLine(_))) => self.typing,
            Action::Pin(focus) => self.typing && focus == &self.pinned,
            _ => false,
        };
        match action {
            Action::Open(work, origin) => self.open(work, origin),
            Action::OpenIr(ir, origin) => {
                let settings = Rc::new(settings_for_other_ir(self.settings()));
                self.open(Work { ir, settings, own: true }, origin);
            }
            Action::GoBack => {
                if let Some(previous) = self.previous.take() {
                    self.open(previous, Origin::Opened);
                    self.message = None;
                }
            }
            Action::Edit(ir) => {
                (self.work.ir, self.work.own) = (ir, true);
                self.forget_rows();
                self.pointed = None;
            }
            Action::Browse => {}
            Action::Change(change) => self.change(change),
            Action::Point(focus) => self.pointed = focus,
            Action::Pin(focus) => {
                if !matches!(focus, Some(Focus::Item(_))) {
                    self.unchoose_lines();
                }
                (self.pinned, self.pointed) = (focus, None);
            }
            Action::Unfold(fold) => {
                if let Unfolded::Only(folds) = &mut self.unfolded {
                    folds.push(fold);
                }
            }
            Action::UnfoldAll(all) => {
                self.unfolded = if all { Unfolded::All } else { Unfolded::default() }
            }
            Action::JumpTo { line, column } => {
                self.jump = Some(Jump {
                    line,
                    column,
                    serial: self.jump.map_or(0, |jump| jump.serial + 1),
                });
                self.input_hidden = false;
            }
            Action::Tell(message) => self.message = message,
            Action::HideInput(hidden) => self.input_hidden = hidden,
            Action::Print(printing) => self.printing = printing,
            Action::ThrowHere(call) => {
                self.change(|settings| {
                    (settings.tab, settings.run.step) = (Some("run".into()), None)
                });
                self.throw_at = Some(call);
            }
            Action::Thrown(run) => {
                self.change(|settings| settings.run = run);
                self.throw_at = None;
            }
        }
    }

    fn open(&mut self, work: Work, origin: Origin) {
        let replaced = std::mem::replace(&mut self.work, work);
        // An editor's own undo is the way back from typing.
        let offer = replaced.own && !replaced.ir.is_empty() && origin != Origin::Typed;
        // Looking at a second example must not cost the way back from the first.
        let still_offered = self.message == Some(Message::Replaced) && origin != Origin::Typed;
        *self = Self {
            work: std::mem::take(&mut self.work),
            generation: self.generation + 1,
            origin,
            previous: if offer { Some(replaced) } else { self.previous.take() },
            message: (offer || still_offered).then_some(Message::Replaced),
            input_hidden: self.input_hidden,
            ..Self::default()
        };
    }

    fn change(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.work.settings.clone();
        change(Rc::make_mut(&mut self.work.settings));
        forget_stale_run(&before, Rc::make_mut(&mut self.work.settings));
        let after = self.work.settings.clone();
        self.work.own |= (&before.title, &before.note, &before.source)
            != (&after.title, &after.note, &after.source);
        if options(&before) != options(&after) {
            self.forget_rows();
            self.pinned = None;
        } else if before.tab != after.tab {
            // What was pinned stays lit, which leads from an IR line to its instructions.
            self.forget_rows();
            self.pointed = None;
        }
    }

    /// The diff has other rows now, so their numbers mean something else.
    fn forget_rows(&mut self) {
        self.unchoose_lines();
        if let Unfolded::Only(folds) = &mut self.unfolded {
            folds.clear();
        }
    }

    fn unchoose_lines(&mut self) {
        if self.settings().lines.is_some() {
            Rc::make_mut(&mut self.work.settings).lines = None;
        }
    }
}

/// Steps and stores are counted in the code as it was compiled, and a scenario is for one function.
fn forget_stale_run(before: &Settings, after: &mut Settings) {
    if before.function != after.function {
        after.run = Run::default();
    } else if (before.personality, before.placement) != (after.personality, after.placement) {
        (after.run.step, after.run.switches) = (None, Vec::new());
    } else {
        return;
    }
    after.exercise = after.exercise.take().map(|_| Default::default());
}

/// The view stays as it was, and so does what the user wrote: they may only have compiled again.
/// What an example brought with it would be false of other IR.
fn settings_for_other_ir(settings: &Settings) -> Settings {
    let unless_from_example = |field: fn(&Settings) -> &String| {
        let from_example =
            EXAMPLES.iter().any(|example| field(&example.about.settings) == field(settings));
        if from_example { String::new() } else { field(settings).clone() }
    };
    Settings {
        title: unless_from_example(|settings| &settings.title),
        note: unless_from_example(|settings| &settings.note),
        source: unless_from_example(|settings| &settings.source),
        function: settings.function.clone(),
        tab: settings.tab.clone(),
        personality: settings.personality,
        placement: settings.placement,
        syntax: settings.syntax,
        compare: settings.compare,
        compare_placement: settings.compare_placement,
        compare_tables: settings.compare_tables,
        exact: settings.exact,
        ..Settings::default()
    }
}
