//! The states on the source: asking for the marks, lighting them, and choosing one.

mod bar;
mod drawn;
mod relatives;
mod switch;

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use relatives::Relatives;
pub use switch::MarksSwitch;
use trylevel_protocol::{Answer, Focus, Question, SourceMarks};
use yew::prelude::*;

use crate::engine::{Reply, use_overview, use_reply};
use crate::glue::{self, Editor};
use crate::lesson;
use crate::state::{Action, Pane, Store, hides_solution, use_store};

/// New marks may add or take away lines, so they wait for a pause in the typing.
const PAUSE_MS: u32 = 500;

/// What the pane has to draw for the marks.
pub struct Marks {
    /// They are still those of the source before an edit.
    pub is_stale: bool,
    pub bar: Html,
}

#[hook]
pub fn use_marks(editor: Option<Editor>, source: &AttrValue) -> Marks {
    let (store, overview) = (use_store(), use_overview());
    switch::use_remembered_switch(&store);
    let why_withheld = why_withheld(&store);
    let is_allowed = !store.marks_hidden && why_withheld.is_none() && !source.is_empty();
    let current = use_current(&store, is_allowed.then(|| source.clone()));
    // Marks stay through an edit, as newer ones are on their way.
    let may_stay = is_allowed && (store.source_matches() || store.is_behind_source());
    let has_marks = use_mut_ref(|| false);
    let had_marks = *has_marks.borrow();
    let has_marks_now = current.as_ref().map_or(had_marks && may_stay, |it| !it.marks.is_empty());
    has_marks.replace(has_marks_now);

    let chooser = Rc::new(Chooser {
        store: store.clone(),
        marks: current.clone().unwrap_or_default(),
        function_on_view: overview.selected_function().map(|function| function.name.clone()),
        owed: use_mut_ref(|| None),
    });
    let drawn = use_drawn(editor, chooser.clone());
    use_effect_with(
        (drawn.clone(), current.clone(), may_stay),
        |(drawn, current, may_stay)| match (drawn, current) {
            (Some(drawn), Some(current)) => drawn.show(&drawn::to_json(current)),
            (Some(drawn), None) if !may_stay => drawn.show("[]"),
            _ => {}
        },
    );

    let relatives = chooser.relatives();
    let (in_focus, chosen) =
        (store.focus().and_then(|focus| relatives.main(focus)), chooser.chosen());
    let running = store.running.clone().filter(|_| store.source_matches()).unwrap_or_default();
    let emphasis = (
        store.focus().map_or(Vec::new(), |focus| relatives.all(focus)),
        chosen,
        running.last_store.and_then(|store| relatives.standing_for(store)),
        running.line,
        relatives.made_of(&running.switched_off),
    );
    use_effect_with(
        (drawn.clone(), current.clone(), emphasis),
        |(drawn, _, (lit, chosen, last_store, line, switched_off))| {
            drawn
                .as_ref()
                .inspect(|drawn| drawn.emphasise(lit, *chosen, *last_store, *line, switched_off));
        },
    );
    let is_pinned = store.pointed.is_none();
    use_effect_with((drawn, in_focus.filter(|_| !store.typing)), move |(drawn, in_focus)| {
        if let (Some(drawn), Some(index)) = (drawn, in_focus) {
            drawn.reveal(*index, is_pinned && chosen == Some(*index));
        }
    });

    let (settling, is_running) = (chooser.clone(), store.running.is_some());
    use_effect_with(is_running, move |_| settling.pay_owed_function());

    let explained = store.focus().and_then(|focus| relatives.exactly(focus));
    let bar = match (why_withheld, &chooser.marks.left_out) {
        _ if store.marks_hidden || source.is_empty() => Html::default(),
        (Some(why), _) => bar::note(why),
        (None, Some(why)) if !has_marks_now => bar::note(why),
        _ if !has_marks_now => Html::default(),
        _ => {
            let stepper = chooser.clone();
            bar::explaining(
                &chooser.marks,
                explained,
                explained.is_some() && explained != chosen,
                (move |forwards| stepper.step(forwards)).into(),
            )
        }
    };
    Marks { is_stale: current.is_none(), bar }
}

fn why_withheld(store: &Store) -> Option<&'static str> {
    if hides_solution(store.settings()) {
        Some("The states are hidden here during an exercise.")
    } else if lesson::is_open_question(store) {
        Some("The states will be shown on this source once you have answered.")
    } else {
        None
    }
}

/// The marks for `source`, if they have come and it is still what the IR was compiled from.
#[hook]
fn use_current(store: &Store, source: Option<AttrValue>) -> Option<Rc<SourceMarks>> {
    let is_on_view = store.pane == Pane::Source && !store.input_hidden;
    let wanted = source.filter(|_| is_on_view && store.source_matches());
    let paused_at = use_state_eq(|| None);
    let (pause, is_typing) = (paused_at.setter(), store.typing);
    use_effect_with(wanted.clone(), move |wanted| {
        let wanted = wanted.clone();
        let timer = match wanted.is_some() && is_typing {
            true => Some(Timeout::new(PAUSE_MS, move || pause.set(wanted))),
            false => {
                pause.set(wanted);
                None
            }
        };
        move || drop(timer)
    });

    let question = wanted
        .filter(|it| Some(it) == paused_at.as_ref())
        .map(|it| Question::SourceMarks(it.to_string()));
    let reply = use_reply(question.clone())
        .filter(|it| Some(&it.question) == question.as_ref() && !it.stale);
    let marks = |reply: &Reply| match &reply.answer {
        Answer::SourceMarks(marks) => Rc::new(marks.clone()),
        _ => Rc::default(),
    };
    (*use_memo(reply, |reply| reply.as_deref().map(marks))).clone()
}

/// The editor's side of the marks, whose events go to the latest `chooser`.
#[hook]
fn use_drawn(editor: Option<Editor>, chooser: Rc<Chooser>) -> Option<glue::SourceMarks> {
    let latest = use_mut_ref(|| chooser.clone());
    latest.replace(chooser);
    let drawn = use_memo(editor, |editor| {
        let on_mark = |handle: fn(&Chooser, Option<u32>)| {
            let latest = latest.clone();
            glue::function::<dyn Fn(Option<u32>)>(move |index| {
                handle(&latest.borrow().clone(), index)
            })
        };
        let (on_point, on_choose) = (on_mark(Chooser::point), on_mark(Chooser::toggle));
        let on_step =
            glue::function::<dyn Fn(bool)>(move |forwards| latest.borrow().clone().step(forwards));
        Some(glue::SourceMarks::new(editor.as_ref()?, on_point, on_choose, on_step))
    });
    (*drawn).clone()
}

/// The marks as of one render, and what can be done with them. An index is that of a mark.
struct Chooser {
    store: Store,
    marks: Rc<SourceMarks>,
    function_on_view: Option<String>,
    /// A mark that was chosen during a run, whose function has yet to be picked.
    owed: Rc<std::cell::RefCell<Option<u32>>>,
}

impl Chooser {
    fn relatives(&self) -> Relatives<'_> {
        Relatives { marks: &self.marks, function_on_view: self.function_on_view.as_deref() }
    }

    fn focus(&self, index: u32) -> Option<Focus> {
        Some(Focus::Item(self.marks.marks.get(index as usize)?.anchor.clone()))
    }

    fn chosen(&self) -> Option<u32> {
        self.relatives().exactly(self.store.pinned.as_ref()?)
    }

    fn point(&self, index: Option<u32>) {
        self.store.dispatch(Action::Point(index.and_then(|index| self.focus(index))));
    }

    fn toggle(&self, index: Option<u32>) {
        match index {
            Some(index) if Some(index) != self.chosen() => self.choose(index),
            _ if self.chosen().is_some() => self.store.dispatch(Action::Pin(None)),
            _ => {}
        }
    }

    fn choose(&self, index: u32) {
        let Some(mark) = self.marks.marks.get(index as usize) else { return };
        let function = Some(self.marks.functions[mark.function as usize].clone());
        // Picking another function would end the run that is being watched.
        let is_running = self.store.running.is_some();
        let picks = function != self.function_on_view && !is_running;
        self.owed.replace(is_running.then_some(index));
        // This drops any rows that were chosen in a diff.
        self.store.dispatch(Action::Pin(None));
        if picks {
            self.store.change(move |settings| settings.function = function);
        }
        self.store.dispatch(Action::Pin(self.focus(index)));
    }

    fn pay_owed_function(&self) {
        if let Some(index) = self.owed.take().filter(|&index| self.chosen() == Some(index)) {
            self.choose(index);
        }
    }

    /// Chooses the mark after the chosen one or the cursor, or the one before. The last leads to the first.
    fn step(&self, forwards: bool) {
        let marks = &self.marks.marks;
        let pinned = self.store.pinned.as_ref();
        let next = match (
            pinned.and_then(|focus| self.relatives().main(focus)),
            pinned.and_then(Focus::source_line),
        ) {
            (Some(index), _) => index as usize + usize::from(forwards),
            (None, line) => marks.partition_point(|mark| Some(mark.line) < line),
        };
        if let Some(index) =
            (next + marks.len()).saturating_sub(usize::from(!forwards)).checked_rem(marks.len())
        {
            self.choose(index as u32);
        }
    }
}
