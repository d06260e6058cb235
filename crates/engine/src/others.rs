//! The same source's IR for other targets. The page sends it with each question that needs it.

use std::cell::RefCell;
use std::rc::Rc;

use trylevel_protocol::{
    Answer, Options, OtherFunction, Question, Target, Targets, TargetsQuestion, Unavailable,
};
use trylevel_session::{Session, Subject};
use trylevel_views::{export, targets};

/// Keeps the texts that were last asked about, so that each is read once.
#[derive(Default)]
pub(crate) struct Others(RefCell<Vec<Rc<Session>>>);

impl Others {
    fn session(&self, ir: &str, source: Option<&str>) -> Rc<Session> {
        let mut known = self.0.borrow_mut();
        if let Some(session) = known.iter().find(|session| *session.text == *ir) {
            return session.clone();
        }
        known.insert(0, Rc::new(Session::compiled_from(ir.into(), source)));
        known.truncate(Target::SCHEMES.len() + 1);
        known[0].clone()
    }

    pub fn targets(
        &self,
        subject: &Subject,
        source: Option<&str>,
        asked: &TargetsQuestion,
    ) -> Targets {
        let sessions: Vec<_> =
            asked.others.iter().map(|(_, ir)| self.session(ir, source)).collect();
        targets::targets(subject, asked, &sessions)
    }

    /// The answer points at nothing in the editor's text.
    pub fn answer(
        &self,
        options: &Options,
        source: Option<&str>,
        (OtherFunction { ir, name }, question): &(OtherFunction, Question),
    ) -> Result<Answer, Unavailable> {
        let session = self.session(ir, source);
        let options = Options { function: Some(name.clone()), ..options.clone() };
        let answer = match question {
            Question::Diff(asked) => Subject::of(&session, &options)
                .and_then(|subject| targets::diff_apart(&subject, asked))
                .map(Answer::Diff),
            Question::Export(asked) => {
                export::export(&session, &options, *asked).map(Answer::Export)
            }
            _ => Err("Only a diff can be shown of another target's IR.".into()),
        };
        answer.map_err(|why| why.message.into())
    }
}
