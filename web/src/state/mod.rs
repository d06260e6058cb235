//! The page's one state value, and the one reducer that changes it. Nothing here touches the browser.

mod build;
mod input;
mod scenario;
mod store;
#[cfg(test)]
mod tests;
mod text;
mod work;

use std::rc::Rc;

pub use build::*;
pub use scenario::*;
pub use store::{Store, use_store, use_text};
pub use text::Text;
use trylevel_gallery::EXAMPLES;
use trylevel_link::{Language, Run, Settings};
use trylevel_protocol::{Anchor, Focus, FoldId, InstKey, Unfolded};
pub use work::*;

#[derive(Clone, Default, PartialEq)]
pub struct State {
    pub work: Work,
    /// Counts the times that other work has taken the place of the last.
    pub generation: u32,
    pub origin: Origin,
    /// Counts the times that the IR was replaced from outside its editor.
    pub ir_loads: u32,
    /// Work of the user's that was replaced, and is offered back.
    pub offered: Option<Work>,
    /// The work when its source and its IR last matched, and clang's warnings then.
    last_match: Option<(Work, Problems)>,
    pub build: Build,
    /// The text that the input shows.
    pub pane: Pane,
    /// What the pointer is over.
    pub pointed: Option<Focus>,
    /// What was clicked, or what a cursor is on. It stays lit when the pointer moves away.
    pub pinned: Option<Focus>,
    pub unfolded: Unfolded,
    /// Where an editor was last asked to put its cursor.
    pub jump: Option<Jump>,
    pub message: Option<Message>,
    pub input_hidden: bool,
    /// A text was edited, and since then the user has not turned to the results.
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
    /// From a menu, a file, or a paste outside its own editor.
    Opened,
    /// Pasted or typed over an editor's whole text, so that editor has it already.
    Typed,
    /// From clang, in place of IR that clang did not make.
    Compiled,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pane {
    Source,
    #[default]
    Ir,
}

impl Pane {
    /// Its editor's `data-pane`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Source => "source",
            Self::Ir => "ir",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Jump {
    pub pane: Pane,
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
}

pub enum Action {
    Open(Work, Origin),
    /// Opens other IR, with those of the settings that still apply.
    OpenIr(Text, Origin),
    /// Opens other source in the same way, and compiles it.
    OpenSource {
        text: String,
        language: Option<Language>,
        origin: Origin,
    },
    OpenBitcode(Rc<[u8]>),
    GoBack,
    DeclineOffer,
    Edit(Text),
    EditSource(String),
    /// Tries clang's task again, or else compiles the source.
    Compile,
    Clang {
        attempt: u32,
        news: News,
    },
    Show(Pane),
    /// The user has turned from typing to the results.
    Browse,
    Change(Box<dyn FnOnce(&mut Settings)>),
    Point(Option<Focus>),
    Pin(Option<Focus>),
    Unfold(FoldId),
    UnfoldAll(bool),
    JumpTo {
        pane: Pane,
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

    pub fn open_source(text: &str, language: Option<Language>) -> Self {
        Self::OpenSource { text: Text::new(text).as_str().into(), language, origin: Origin::Opened }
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
        self.pointed.iter().chain(&self.pinned).find(|focus| self.has_relatives(focus))
    }

    pub fn has_relatives(&self, focus: &Focus) -> bool {
        self.source_matches() || !matches!(focus, Focus::SourceLine(_))
    }

    pub fn lights(&self, anchor: &Anchor) -> bool {
        self.focus().is_some_and(|focus| focus.lights(anchor))
    }

    pub fn apply(&mut self, action: Action) {
        self.typing = match &action {
            Action::Edit(_) | Action::EditSource(_) => true,
            Action::Clang { .. } => self.typing,
            Action::Point(None | Some(Focus::InputLine(_) | Focus::SourceLine(_))) => self.typing,
            Action::Pin(focus) => self.typing && focus == &self.pinned,
            _ => false,
        };
        match action {
            Action::Open(work, origin) => self.open(work, origin),
            Action::OpenIr(ir, origin) => self.open_ir(ir, origin),
            Action::OpenSource { text, language, origin } => {
                self.open_source(text, language, origin)
            }
            Action::OpenBitcode(bytes) => {
                self.build.start(Task::Bitcode(bytes));
                self.input_hidden = false;
            }
            Action::GoBack => {
                if let Some(offered) = self.offered.take() {
                    self.open(offered, Origin::Opened);
                }
            }
            Action::DeclineOffer => self.offered = None,
            Action::Edit(ir) => self.edit_ir(ir),
            Action::EditSource(text) => self.change(|settings| settings.source = text),
            Action::Compile => self.build.start(self.build.task.clone().unwrap_or(Task::Source)),
            Action::Clang { attempt, news } => {
                if attempt == self.build.attempt && self.build.is_running() {
                    self.hear(news);
                }
            }
            Action::Show(pane) => self.pane = pane,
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
            Action::JumpTo { pane, line, column } => {
                self.jump = Some(Jump {
                    pane,
                    line,
                    column,
                    serial: self.jump.map_or(0, |jump| jump.serial + 1),
                });
                (self.pane, self.input_hidden) = (pane, false);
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

    fn change(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.work.settings.clone();
        change(Rc::make_mut(&mut self.work.settings));
        forget_stale_run(&before, Rc::make_mut(&mut self.work.settings));
        let after = self.work.settings.clone();
        self.work.own |= (&before.title, &before.note) != (&after.title, &after.note);
        if (&before.source, before.compile) != (&after.source, after.compile) {
            self.follow_source();
        }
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
