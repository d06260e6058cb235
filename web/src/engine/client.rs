//! The conversation with the worker.
//!
//! One request is out at a time. Whatever changes meanwhile is gathered into the next, so a slow
//! answer never builds a queue. After a crash nothing is sent until the user changes something, and
//! then a new worker gets the whole text: input that crashes the engine cannot do so in a loop.
//!
//! An edit to a small text is answered by a short cut if it can be, and the worker is told afterwards.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use trylevel_protocol::{Input, Options, OtherFunction, Question, Request, Splice};
use yew::Callback;

use super::Reply;
use super::askers::{Asked, Asker, Askers, deliver};
use super::short_cut::ShortCut;
use crate::glue::{self, EnginePort};
use crate::state::Text;

/// By then the frame has been painted, and the worker competes with nothing.
const CATCH_UP_MS: u32 = 40;
/// How long a request may take before the user is shown that the engine is at work.
const NOTICEABLE_MS: u32 = 300;
/// How long it may take before the user is offered to stop it.
const PATIENCE_MS: u32 = 5000;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Status {
    Idle,
    #[default]
    Busy,
    Lagging,
    Slow,
    Stopped,
    Crashed(String),
}

#[derive(Clone, Default)]
pub struct Engine(Rc<RefCell<Client>>, Option<Rc<OtherFunction>>);

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) && self.1 == other.1
    }
}

#[derive(Default)]
struct Client {
    port: Option<EnginePort>,
    text: Text,
    /// What turns the worker's text into `text`. `None` if it needs all of it.
    unsent: Option<Vec<Splice>>,
    options: Options,
    askers: Askers,
    short_cut: ShortCut,
    /// Something has changed since the last request was sent.
    changed: bool,
    out: Option<Outstanding>,
    /// Tells the worker of an edit that took the short cut.
    catching_up: Option<Timeout>,
    requests: u32,
    status: Status,
    on_status: Callback<Status>,
}

struct Outstanding {
    asked: Asked,
    /// Its answers have to be worked out from the text, with nothing kept.
    is_of_edit: bool,
    _timers: [Timeout; 2],
}

/// A standing question, withdrawn when this is dropped.
pub struct Watch(Engine, Rc<Asker>);

impl Watch {
    pub fn set(&self, question: Option<Question>) {
        self.1.set(question);
        self.0.update(|_| {});
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.0.borrow_mut().askers.remove(&self.1);
    }
}

impl Engine {
    /// The same engine, for questions about a function that was compiled for another target.
    pub fn about(&self, function: Option<Rc<OtherFunction>>) -> Engine {
        Engine(self.0.clone(), function)
    }

    pub fn open(&self, text: Text) {
        if self.0.borrow().status == Status::Slow {
            self.stop();
        }
        self.update(|client| {
            (client.text, client.unsent) = (text, None);
            client.short_cut.forget();
            client.askers.outdate_answers();
        });
    }

    pub fn edit(&self, text: Text, splices: Vec<Splice>) {
        // If this edit breaks the text, the worker shows the last good one that it was told of.
        let is_behind = self.0.borrow().catching_up.is_some();
        if is_behind {
            self.send();
        }
        self.update(|client| {
            client.text = text;
            client.short_cut.notice_edit(&splices);
            if let Some(unsent) = &mut client.unsent {
                unsent.extend(splices);
            }
            client.askers.outdate_answers();
        });
    }

    pub fn set_options(&self, options: Options) {
        self.update(|client| {
            client.options = options;
            client.short_cut.forget();
            client.askers.outdate_answers();
        });
    }

    /// Asks once, about the text and the options as they are now.
    pub fn ask(&self, question: Question, on_reply: impl Fn(Reply) + 'static) {
        self.0.borrow_mut().askers.add(Some(question), self.1.clone(), true, on_reply.into());
        self.update(|_| {});
    }

    pub(super) fn watch(&self, on_reply: Callback<Reply>) -> Watch {
        Watch(self.clone(), self.0.borrow_mut().askers.add(None, self.1.clone(), false, on_reply))
    }

    pub fn on_status(&self, listener: Callback<Status>) {
        let mut client = self.0.borrow_mut();
        listener.emit(client.status.clone());
        client.on_status = listener;
    }

    pub fn stop(&self) {
        self.0.borrow_mut().lose_worker(Status::Stopped);
    }

    pub fn retry(&self) {
        self.update(|_| {});
    }

    fn update(&self, change: impl FnOnce(&mut Client)) {
        let mut client = self.0.borrow_mut();
        change(&mut client);
        // Changes made in one turn of the event loop travel together.
        if !std::mem::replace(&mut client.changed, true) {
            let this = self.clone();
            yew::platform::spawn_local(async move { this.send() });
        }
    }

    fn send(&self) {
        let mut client = self.0.borrow_mut();
        if let Some((asked, response)) = client.take_short_cut() {
            let this = self.clone();
            client.catching_up = Some(Timeout::new(CATCH_UP_MS, move || this.send()));
            client.changed = false;
            if client.status == Status::Idle && !client.askers.open_questions().is_empty() {
                client.set_status(Status::Busy);
            }
            drop(client);
            deliver(&asked, &response);
            return;
        }
        if client.out.is_some() {
            return;
        }
        (client.changed, client.catching_up) = (false, None);
        let asked = client.askers.open_questions();
        client.askers.close(&asked);
        if asked.is_empty() && !client.has_unsent_edits() {
            return client.set_status(Status::Idle);
        }
        let is_of_edit = client.has_unsent_edits();
        let input = match client.unsent.replace(Vec::new()) {
            None => Input::Replace(client.text.as_str().to_owned()),
            Some(splices) if splices.is_empty() => Input::Unchanged,
            Some(splices) => Input::Edit(splices),
        };
        let request = client.request(input, &asked);
        client.port.get_or_insert_with(|| self.start_worker()).send(&request);

        let timers = [(NOTICEABLE_MS, Status::Lagging), (PATIENCE_MS, Status::Slow)];
        let _timers = timers.map(|(delay, status)| {
            let this = self.clone();
            Timeout::new(delay, move || this.0.borrow_mut().set_status(status))
        });
        client.out = Some(Outstanding { asked, is_of_edit, _timers });
        client.set_status(Status::Busy);
    }

    fn start_worker(&self) -> EnginePort {
        let (this, also_this) = (self.clone(), self.clone());
        EnginePort::new(
            glue::function::<dyn Fn(Vec<u8>, f64)>(move |bytes: Vec<u8>, milliseconds| {
                this.receive(&bytes, milliseconds)
            }),
            glue::function::<dyn Fn(String)>(move |reason| also_this.recover(reason)),
        )
    }

    fn receive(&self, bytes: &[u8], milliseconds: f64) {
        let Some(out) = self.0.borrow_mut().out.take() else { return };
        let stale = deliver(&out.asked, bytes);
        let mut client = self.0.borrow_mut();
        // If the text has changed again, this was not the text that the short cut would get.
        if out.is_of_edit && client.unsent.as_ref().is_some_and(Vec::is_empty) {
            client.short_cut.observe(&out.asked, milliseconds, stale);
        }
        // Drawing the answers may raise more questions. The engine is idle only once they are in too.
        let this = self.clone();
        yew::platform::spawn_local(async move { this.send() });
    }

    fn recover(&self, reason: String) {
        let changed_meanwhile = self.0.borrow().changed;
        self.0.borrow_mut().lose_worker(Status::Crashed(reason));
        if changed_meanwhile {
            self.retry();
        }
    }
}

impl Client {
    fn has_unsent_edits(&self) -> bool {
        self.unsent.as_ref().is_some_and(|splices| !splices.is_empty())
    }

    /// The open questions that are quick to answer and the response, if it can be had without the worker.
    fn take_short_cut(&mut self) -> Option<(Asked, Vec<u8>)> {
        let is_quick = |(asker, question): &(Rc<Asker>, _)| {
            asker.about.is_none() && ShortCut::can_answer(question)
        };
        let asked: Asked = self.askers.open_questions().into_iter().filter(is_quick).collect();
        let applies = self.has_unsent_edits()
            && self.short_cut.is_safe(&asked, self.text.length())
            && !asked.is_empty()
            // Older answers must not arrive after these.
            && self.out.as_ref().is_none_or(|out| !out.asked.iter().any(is_quick));
        let input = applies.then(|| Input::Replace(self.text.as_str().to_owned()))?;
        let response = glue::respond_at_once(&self.request(input, &asked))?;
        self.askers.close(&asked);
        Some((asked, response))
    }

    fn request(&mut self, input: Input, asked: &Asked) -> Vec<u8> {
        self.requests += 1;
        let in_full = |(asker, question): &(Rc<Asker>, Question)| match &asker.about {
            Some(function) => {
                Question::About(Box::new((OtherFunction::clone(function), question.clone())))
            }
            None => question.clone(),
        };
        let questions = asked.iter().map(in_full).collect();
        let request =
            Request { id: self.requests, input, options: self.options.clone(), questions };
        postcard::to_allocvec(&request).expect("a request is plain data")
    }

    fn lose_worker(&mut self, status: Status) {
        if let Some(port) = self.port.take() {
            port.close();
        }
        (self.out, self.catching_up, self.unsent, self.changed) = (None, None, None, false);
        self.askers.outdate_answers();
        self.set_status(status);
    }

    fn set_status(&mut self, status: Status) {
        self.status = status.clone();
        self.on_status.emit(status);
    }
}
