//! Who is waiting to know what, and which of their questions have no answer yet.

use std::cell::RefCell;
use std::rc::Rc;

use trylevel_protocol::{Answer, OtherFunction, Question, Response};
use yew::Callback;

use super::Reply;

pub struct Asker {
    question: RefCell<Option<Question>>,
    /// The question that was last sent, if its answer still holds.
    answered: RefCell<Option<Question>>,
    /// What it asks about, if that is not in the editor's text.
    pub about: Option<Rc<OtherFunction>>,
    once: bool,
    on_reply: Callback<Reply>,
}

impl Asker {
    pub fn set(&self, question: Option<Question>) {
        if question.is_none() {
            self.answered.take();
        }
        self.question.replace(question);
    }
}

/// The questions of one request, each with whoever asked it.
pub type Asked = Vec<(Rc<Asker>, Question)>;

#[derive(Default)]
pub struct Askers(Vec<Rc<Asker>>);

impl Askers {
    pub fn add(
        &mut self,
        question: Option<Question>,
        about: Option<Rc<OtherFunction>>,
        once: bool,
        on_reply: Callback<Reply>,
    ) -> Rc<Asker> {
        let asker = Rc::new(Asker {
            question: question.into(),
            answered: None.into(),
            about,
            once,
            on_reply,
        });
        self.0.push(asker.clone());
        asker
    }

    pub fn remove(&mut self, asker: &Rc<Asker>) {
        self.0.retain(|other| !Rc::ptr_eq(other, asker));
    }

    pub fn outdate_answers(&self) {
        for asker in &self.0 {
            asker.answered.take();
        }
    }

    pub fn open_questions(&self) -> Asked {
        let open = |asker: &Rc<Asker>| {
            let question =
                asker.question.borrow().clone().filter(|_| asker.answered != asker.question)?;
            Some((asker.clone(), question))
        };
        self.0.iter().filter_map(open).collect()
    }

    /// Notes that these have been sent.
    pub fn close(&mut self, asked: &Asked) {
        for (asker, question) in asked {
            asker.answered.replace(Some(question.clone()));
        }
        self.0.retain(|asker| !asker.once || asker.answered.borrow().is_none());
    }
}

/// Says whether the answers were stale.
pub fn deliver(asked: &Asked, response: &[u8]) -> bool {
    let Response { stale, answers, .. } =
        postcard::from_bytes(response).expect("the page and the engine are built together");
    for ((asker, question), answer) in asked.iter().zip(answers) {
        let answer = if let Answer::About(answer) = answer { *answer } else { answer };
        asker.on_reply.emit(Reply { question: question.clone(), answer, stale });
    }
    stale
}
