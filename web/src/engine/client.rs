//! The conversation with the worker.
//!
//! One request is out at a time. Whatever changes meanwhile is gathered into the next, so a slow
//! answer never builds a queue. After a crash nothing is sent until the user changes something, and
//! then a new worker gets the whole text: input that crashes the engine cannot do so in a loop.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use trylevel_protocol::{Input, Options, Question, Request, Response, Splice};
use yew::Callback;

use super::Reply;
use crate::glue::{self, EnginePort};
use crate::state::Text;

/// How long a request may take before the user is offered to stop it.
const PATIENCE_MS: u32 = 5000;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Status {
    Idle,
    #[default]
    Busy,
    Slow,
    Stopped,
    Crashed(String),
}

#[derive(Clone, Default)]
pub struct Engine(Rc<RefCell<Client>>);

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Default)]
struct Client {
    port: Option<EnginePort>,
    text: Text,
    /// What turns the worker's text into `text`. `None` if it needs all of it.
    unsent: Option<Vec<Splice>>,
    options: Options,
    askers: Vec<Rc<Asker>>,
    /// Something has changed since the last request was sent.
    changed: bool,
    out: Option<Outstanding>,
    requests: u32,
    status: Status,
    on_status: Callback<Status>,
}

struct Outstanding {
    asked: Vec<(Rc<Asker>, Question)>,
    _patience: Timeout,
}

struct Asker {
    question: RefCell<Option<Question>>,
    /// The question that was last sent, if its answer still holds.
    answered: RefCell<Option<Question>>,
    once: bool,
    on_reply: Callback<Reply>,
}

/// A standing question, withdrawn when this is dropped.
pub struct Watch(Engine, Rc<Asker>);

impl Watch {
    pub fn set(&self, question: Option<Question>) {
        self.1.question.replace(question);
        self.0.update(|_| {});
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.0.borrow_mut().askers.retain(|asker| !Rc::ptr_eq(asker, &self.1));
    }
}

impl Engine {
    pub fn open(&self, text: Text) {
        if self.0.borrow().status == Status::Slow {
            self.stop();
        }
        self.update(|client| {
            (client.text, client.unsent) = (text, None);
            client.outdate_answers();
        });
    }

    pub fn edit(&self, text: Text, splices: Vec<Splice>) {
        self.update(|client| {
            client.text = text;
            if let Some(unsent) = &mut client.unsent {
                unsent.extend(splices);
            }
            client.outdate_answers();
        });
    }

    /// Sends what has changed now, so that the worker need not wait for the page to be redrawn.
    pub fn hurry(&self) {
        self.send();
    }

    pub fn set_options(&self, options: Options) {
        self.update(|client| {
            client.options = options;
            client.outdate_answers();
        });
    }

    /// Asks once, about the text and the options as they are now.
    pub fn ask(&self, question: Question, on_reply: impl Fn(Reply) + 'static) {
        self.add_asker(Some(question), true, on_reply.into());
        self.update(|_| {});
    }

    pub(super) fn watch(&self, on_reply: Callback<Reply>) -> Watch {
        Watch(self.clone(), self.add_asker(None, false, on_reply))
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

    fn add_asker(
        &self,
        question: Option<Question>,
        once: bool,
        on_reply: Callback<Reply>,
    ) -> Rc<Asker> {
        let asker =
            Rc::new(Asker { question: question.into(), answered: None.into(), once, on_reply });
        self.0.borrow_mut().askers.push(asker.clone());
        asker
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
        if client.out.is_some() {
            return;
        }
        client.changed = false;
        let asked = client.take_open_questions();
        if asked.is_empty() {
            return client.set_status(Status::Idle);
        }
        let input = match client.unsent.replace(Vec::new()) {
            None => Input::Replace(client.text.as_str().to_owned()),
            Some(splices) if splices.is_empty() => Input::Unchanged,
            Some(splices) => Input::Edit(splices),
        };
        client.requests += 1;
        let questions = asked.iter().map(|(_, question)| question.clone()).collect();
        let request =
            Request { id: client.requests, input, options: client.options.clone(), questions };
        let bytes = postcard::to_allocvec(&request).expect("a request is plain data");
        client.port.get_or_insert_with(|| self.start_worker()).send(&bytes);

        let this = self.clone();
        let patience =
            Timeout::new(PATIENCE_MS, move || this.0.borrow_mut().set_status(Status::Slow));
        client.out = Some(Outstanding { asked, _patience: patience });
        client.set_status(Status::Busy);
    }

    fn start_worker(&self) -> EnginePort {
        let (this, also_this) = (self.clone(), self.clone());
        EnginePort::new(
            glue::function::<dyn Fn(Vec<u8>)>(move |bytes: Vec<u8>| this.receive(&bytes)),
            glue::function::<dyn Fn(String)>(move |reason| also_this.recover(reason)),
        )
    }

    fn receive(&self, bytes: &[u8]) {
        let Response { stale, answers, .. } =
            postcard::from_bytes(bytes).expect("the page and the engine are built together");
        let Some(out) = self.0.borrow_mut().out.take() else { return };
        for ((asker, question), answer) in out.asked.into_iter().zip(answers) {
            asker.on_reply.emit(Reply { question, answer, stale });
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
    fn outdate_answers(&self) {
        for asker in &self.askers {
            asker.answered.take();
        }
    }

    fn take_open_questions(&mut self) -> Vec<(Rc<Asker>, Question)> {
        let open = |asker: &Rc<Asker>| {
            let question = asker.question.borrow().clone();
            let is_new = asker.answered.replace(question.clone()) != question;
            Some((asker.clone(), question.filter(|_| is_new)?))
        };
        let asked = self.askers.iter().filter_map(open).collect();
        self.askers.retain(|asker| !asker.once);
        asked
    }

    fn lose_worker(&mut self, status: Status) {
        if let Some(port) = self.port.take() {
            port.close();
        }
        (self.out, self.unsent, self.changed) = (None, None, false);
        self.outdate_answers();
        self.set_status(status);
    }

    fn set_status(&mut self, status: Status) {
        self.status = status.clone();
        self.on_status.emit(status);
    }
}
