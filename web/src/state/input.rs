//! How the source and the IR change, and whether they still belong together.

use std::rc::Rc;

use trylevel_gallery::examples;
use trylevel_link::{Compile, IrFrom, Language, Settings};
use trylevel_protocol::Focus;

use super::undo::is_an_examples;
use super::{
    Build, Failure, MARKING_TAB, Message, News, Origin, Pane, Problems, State, Status, Task, Text,
    Work, is_fixed,
};

impl State {
    /// Whether the IR's line information is about the source as it is now.
    pub fn source_matches(&self) -> bool {
        matches!(self.settings().ir_from, IrFrom::Author | IrFrom::Source)
    }

    /// The source that the IR was made from, which the editor may have left behind.
    pub fn source_of_ir(&self) -> Option<&str> {
        let (matched, _) = self.last_match.as_ref()?;
        matched.ir.reads_as(&self.work.ir).then_some(&matched.settings.source)
    }

    /// The user has asked for a source that the results do not show yet.
    pub fn is_behind_source(&self) -> bool {
        let is_given_up =
            matches!(self.build.status, Status::Failed(Failure::NoClang | Failure::Cancelled));
        self.settings().ir_from == IrFrom::EarlierSource
            || self.build.task == Some(Task::Source) && !is_given_up
    }

    /// The results are behind the source, and will not catch up in a moment.
    pub fn lags_source(&self) -> bool {
        let is_passing = self.build.status == Status::Working && !self.build.problems.has_errors();
        self.is_behind_source() && !is_passing
    }

    pub(super) fn open(&mut self, mut work: Work, origin: Origin) {
        let replaced = std::mem::take(&mut self.work);
        carry_over(&replaced.settings, Rc::make_mut(&mut work.settings), origin);
        let reads_as_source =
            !work.settings.source.is_empty() && work.settings.ir_from != IrFrom::Elsewhere;
        *self = Self {
            generation: self.generation + 1,
            ir_loads: self.ir_loads + u32::from(origin != Origin::Typed && work.ir != replaced.ir),
            origin,
            offered: self.offered.take(),
            is_back: self.is_back,
            pane: if reads_as_source { Pane::Source } else { Pane::Ir },
            input_hidden: self.input_hidden,
            marks_hidden: self.marks_hidden,
            class: self.class.clone(),
            build: Build { attempt: self.build.attempt, ..Build::default() },
            work,
            ..Self::default()
        };
        self.follow(None);
        self.doubt_step();
        self.note_match();
    }

    pub(super) fn open_ir(&mut self, ir: Text, origin: Origin) {
        let mut settings = settings_for_other_input(&self.work);
        settings.ir_from = apart_from(&settings.source);
        self.open(Work { ir, settings: Rc::new(settings), given: None }, origin);
    }

    /// The IR stays on view until the source has compiled.
    pub(super) fn open_source(
        &mut self,
        source: String,
        language: Option<Language>,
        origin: Origin,
    ) {
        let mut settings = Settings { source, ..settings_for_other_input(&self.work) };
        settings.ir_from = after_source_change(self.settings().ir_from);
        settings.compile.language = language;
        settings.target = self.settings().target;
        let status = self.build.status.clone();
        let work = Work { ir: self.work.ir.clone(), settings: Rc::new(settings), given: None };
        self.open(work, origin);
        (self.pane, self.input_hidden, self.build.status) = (Pane::Source, false, status);
        self.follow_source();
    }

    pub(super) fn edit_ir(&mut self, ir: Text) {
        self.work.ir = ir;
        self.set_ir_from(apart_from(&self.settings().source));
        // What clang is making would replace this edit.
        if self.build.task.is_some() {
            self.build.finish(Problems::default());
        }
        self.restore_match();
        self.forget_unnamed_rows();
        self.doubt_step();
        self.pointed = None;
    }

    /// The source or its settings have changed.
    pub(super) fn follow_source(&mut self) {
        self.set_ir_from(after_source_change(self.settings().ir_from));
        if self.settings().source.trim().is_empty() {
            self.build.finish(Problems::default());
        } else if !self.restore_match() {
            self.build.follow_edit();
        }
    }

    pub(super) fn hear(&mut self, news: News) {
        match news {
            News::Status(status) => self.build.status = status,
            News::Rejected(problems) => {
                (self.build.status, self.build.problems) =
                    (Status::Failed(Failure::Errors), problems)
            }
            News::Compiled(ir, problems) => self.take_compiled(Text::new(&ir), problems),
            News::Read(Ok(ir)) => self.open_ir(Text::new(&ir), Origin::Opened),
            News::Read(Err(why)) => {
                self.build.finish(self.build.problems.clone());
                self.message = Some(Message::Failed(why));
            }
        }
    }

    fn take_compiled(&mut self, ir: Text, problems: Problems) {
        (self.work.ir, self.ir_loads) = (ir, self.ir_loads + 1);
        self.set_ir_from(IrFrom::Source);
        self.forget_unnamed_rows();
        self.doubt_step();
        // Instructions have other keys now, though a cursor's line means what it did.
        self.follow(self.pinned.clone().filter(|focus| matches!(focus, Focus::SourceLine(_))));
        self.build.finish(problems);
        self.note_match();
    }

    fn note_match(&mut self) {
        let is_pair = self.source_matches() && !self.settings().source.is_empty();
        self.last_match = is_pair.then(|| (self.work.clone(), self.build.problems.clone()));
    }

    /// An edit that is undone leaves the two texts as good a match as they were.
    fn restore_match(&mut self) -> bool {
        let (ir, now) = (&self.work.ir, self.settings());
        let Some((matched, problems)) = self.last_match.clone().filter(|(matched, _)| {
            (&matched.settings.source, matched.settings.compile) == (&now.source, now.compile)
                && matched.ir.reads_as(ir)
        }) else {
            return false;
        };
        self.set_ir_from(matched.settings.ir_from);
        self.build.finish(problems);
        true
    }

    fn set_ir_from(&mut self, from: IrFrom) {
        if self.settings().ir_from != from {
            self.settings_mut().ir_from = from;
        }
    }
}

fn apart_from(source: &str) -> IrFrom {
    if source.is_empty() { IrFrom::Author } else { IrFrom::Elsewhere }
}

fn after_source_change(from: IrFrom) -> IrFrom {
    match from {
        IrFrom::Source | IrFrom::EarlierSource => IrFrom::EarlierSource,
        IrFrom::Author | IrFrom::Elsewhere => IrFrom::Elsewhere,
    }
}

/// What stays when other work is opened: the frame around it, and the answers to the course so far.
fn carry_over(old: &Settings, new: &mut Settings, origin: Origin) {
    if origin != Origin::Address {
        (new.embed, new.size) = (old.embed, old.size);
    }
    if new.lesson.is_some() {
        new.guesses = old.guesses.clone().into_iter().chain(new.guesses.clone()).collect();
    }
}

/// The view stays as it was, and so does what the user wrote or chose: this may be the same program
/// again. What an example or somebody's link brought with it would be false of another.
fn settings_for_other_input(work: &Work) -> Settings {
    let (settings, blank) = (&*work.settings, Settings::default());
    let mut gallery = examples().iter().map(|example| &example.about.settings);
    let is_open = |example: &&Settings| match &settings.lesson {
        Some(_) => example.lesson == settings.lesson,
        None => example.title == settings.title,
    };
    let given = work.given.as_ref().map(|given| &*given.settings);
    // After a reload, an exercise with answers opens as the student's own.
    let given = given.or(is_fixed(settings).then_some(settings));
    let given = given.or_else(|| gallery.find(is_open)).unwrap_or(&blank);
    let written = |field: fn(&Settings) -> &String| {
        let text = field(settings);
        if text == field(given) || is_an_examples(text, field) {
            String::new()
        } else {
            text.clone()
        }
    };
    fn chosen<T: PartialEq + Clone>(now: &Option<T>, given: &Option<T>) -> Option<T> {
        now.clone().filter(|_| now != given)
    }
    let source = written(|settings| &settings.source);
    let compile = Compile {
        optimisation: chosen(&settings.compile.optimisation, &given.compile.optimisation),
        eh: chosen(&settings.compile.eh, &given.compile.eh),
        language: settings.compile.language.filter(|_| !source.is_empty()),
        ..Compile::default()
    };
    Settings {
        title: written(|settings| &settings.title),
        note: written(|settings| &settings.note),
        source,
        compile,
        function: chosen(&settings.function, &given.function),
        personality: chosen(&settings.personality, &given.personality),
        tab: settings.tab.clone().filter(|tab| tab != MARKING_TAB),
        placement: settings.placement,
        syntax: settings.syntax,
        compare: settings.compare,
        compare_placement: settings.compare_placement,
        compare_tables: settings.compare_tables,
        exact: settings.exact,
        library: settings.library,
        ..Settings::default()
    }
}
