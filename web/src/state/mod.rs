//! The page's one state value, and the one reducer that changes it. Nothing here touches the browser.

mod answers;
mod build;
mod choice;
mod input;
mod rows;
mod scenario;
mod store;
#[cfg(test)]
mod tests;
mod text;
mod undo;
mod work;

use std::rc::Rc;

pub use answers::{allows_run, answers, hides_solution, is_fixed, is_prediction};
pub use build::*;
pub use scenario::*;
pub use store::{Store, use_store, use_text};
pub use text::Text;
use trylevel_link::{Language, Run, Settings};
use trylevel_protocol::{
    Anchor, DiffQuestion, Focus, FoldId, InstKey, Options, Overview, Selection,
};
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
    /// The work on view is what was last offered back.
    pub is_back: bool,
    /// The work when its source and its IR last matched, and clang's warnings then.
    last_match: Option<(Work, Problems)>,
    pub build: Build,
    /// The text that the input shows.
    pub pane: Pane,
    /// What the pointer is over.
    pub pointed: Option<Focus>,
    /// What was clicked, or what a cursor is on. It stays lit when the pointer moves away.
    pub pinned: Option<Focus>,
    /// Folds that were clicked, until the engine has given their names.
    opening: Vec<FoldId>,
    /// The fold that is open only because the view has gone to a line in it.
    pub peeked: Option<FoldId>,
    /// The function that the engine last said is on view, while anything is tied to it.
    function_shown: Option<String>,
    /// Where an editor was last asked to put its cursor.
    pub jump: Option<Jump>,
    pub message: Option<Message>,
    pub input_hidden: bool,
    /// The user has switched off the states on the source.
    pub marks_hidden: bool,
    /// Where the run on view has got to, if one is on view.
    pub running: Option<Running>,
    /// A text was edited, and since then the user has not turned to the results.
    pub typing: bool,
    /// Diffs draw all their rows.
    pub printing: bool,
    /// The call at which a throw was asked for, until the engine has found a scenario for it.
    pub throw_at: Option<InstKey>,
    /// Whatever lists examples or lessons is drawn again when they arrive.
    has_gallery: bool,
    /// It is no part of the work, so that no student's name gets into the page's own link.
    pub class: Class,
}

pub const MARKING_TAB: &str = "marking";

/// What a teacher has brought to be marked.
#[derive(Clone, Default, PartialEq)]
pub struct Class {
    /// One on each line.
    pub links: Rc<str>,
    /// The link of the exercise that was set, or nothing.
    pub set: Rc<str>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Running {
    /// In the source.
    pub line: Option<u32>,
    pub last_store: Option<InstKey>,
    pub switched_off: Vec<InstKey>,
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
    EditTitle(String),
    EditNote(String),
    /// Says what the exercise's program prints.
    Predict(String),
    /// Shows the marks of this class.
    Mark(Class),
    /// Fills in a blank of the exercise.
    Answer {
        blank: usize,
        number: Option<i32>,
    },
    /// Answers one of the lesson's questions with the choice that has this text.
    Guess {
        question: usize,
        choice: String,
    },
    /// What the engine shows of this generation of the work, under these options.
    Shown {
        generation: u32,
        options: Options,
        overview: Overview,
    },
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
    /// The user has chosen this.
    Pin(Option<Focus>),
    /// A view has moved to this. It is highlighted, and what the user chose stays chosen.
    Follow(Option<Focus>),
    /// Chooses the row that has this number, or extends the choice to it.
    Choose {
        row: u32,
        extend: bool,
    },
    /// The engine has found the chosen rows and the open folds of this question.
    Found {
        asked: DiffQuestion,
        selection: Selection,
        peeked: Option<FoldId>,
    },
    /// The engine has said which step is on view, and what it is called.
    Stepped(u32, Option<String>),
    Unfold(FoldId),
    UnfoldAll(bool),
    JumpTo {
        pane: Pane,
        line: u32,
        column: u32,
    },
    Tell(Option<Message>),
    HideInput(bool),
    HideMarks(bool),
    Running(Option<Running>),
    Print(bool),
    ThrowHere(InstKey),
    Thrown(Run),
    GalleryArrived,
}

impl Action {
    /// `is_own` tells the user's own work from somebody else's.
    pub fn open_link(fragment: &str, origin: Origin, is_own: impl FnOnce(&Work) -> bool) -> Self {
        if fragment.is_empty() {
            return Self::Open(Work::first_example(), origin);
        }
        match trylevel_link::decode(fragment).map(Work::from) {
            Ok(work) if is_own(&work) => Self::Open(work, origin),
            Ok(work) => Self::Open(work.into_given(), origin),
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
    pub fn at_start(opening: Action) -> Self {
        let mut state = Self::default();
        state.apply(opening);
        state
    }

    pub fn settings(&self) -> &Settings {
        &self.work.settings
    }

    fn settings_mut(&mut self) -> &mut Settings {
        Rc::make_mut(&mut self.work.settings)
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
        let (before, generation, typed) = (self.work.clone(), self.generation, action.typed_part());
        self.perform(action);
        self.offer_back(before, generation, typed);
        if !self.is_tied_to_function() {
            self.function_shown = None;
        }
    }

    fn perform(&mut self, action: Action) {
        self.typing = match &action {
            Action::Edit(_) | Action::EditSource(_) => true,
            Action::Clang { .. } | Action::Shown { .. } | Action::Follow(_) => self.typing,
            Action::Found { .. } | Action::Stepped(..) => self.typing,
            Action::Point(None | Some(Focus::InputLine(_) | Focus::SourceLine(_))) => self.typing,
            Action::Running(_) => self.typing,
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
                if let Some(offered) = self.offered.clone() {
                    self.open(offered, Origin::Opened);
                }
            }
            Action::DeclineOffer => self.offered = None,
            Action::Edit(ir) => self.edit_ir(ir),
            Action::EditSource(text) => self.change(|settings| settings.source = text),
            Action::EditTitle(title) => self.settings_mut().title = title,
            Action::EditNote(note) => self.settings_mut().note = note,
            Action::Answer { blank, number } => self.answer(blank, number),
            Action::Predict(text) => self.predict(text),
            Action::Mark(class) => {
                self.class = class;
                self.change(|settings| settings.tab = Some(MARKING_TAB.into()));
            }
            Action::Guess { question, choice } => self.set_guess(question, choice),
            Action::Shown { generation, options: asked, overview } => {
                if generation == self.generation && asked == options(self.settings()) {
                    self.notice_function(&overview);
                }
            }
            Action::Compile => self.build.start(self.build.task.clone().unwrap_or(Task::Source)),
            Action::Clang { attempt, news } => {
                if attempt == self.build.attempt && self.build.is_running() {
                    self.hear(news);
                }
            }
            Action::Show(pane) => self.pane = pane,
            Action::Browse => {}
            Action::GalleryArrived => self.has_gallery = true,
            Action::Change(change) => self.change(change),
            Action::Point(focus) => self.pointed = focus,
            Action::Pin(focus) => self.pin(focus),
            Action::Follow(focus) => self.follow(focus),
            Action::Choose { row, extend } => self.choose_row(row, extend),
            Action::Found { asked, selection, peeked } => {
                self.take_found(&asked, selection, peeked)
            }
            Action::Stepped(step, name) => self.name_step(step, name),
            Action::Unfold(fold) => self.opening.push(fold),
            Action::UnfoldAll(all) => self.unfold_all(all),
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
            Action::HideMarks(hidden) => self.marks_hidden = hidden,
            Action::Running(running) => self.running = running,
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
        change(self.settings_mut());
        if (&before.source, before.compile) != (&self.settings().source, self.settings().compile) {
            self.follow_source();
        }
        self.forget_stale_choices(&before);
    }
}
