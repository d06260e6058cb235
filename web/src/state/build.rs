//! What clang has been asked to do, and how far it has got.

use std::rc::Rc;

use trylevel_protocol::{Problem, Severity};

#[derive(Clone, Default, PartialEq)]
pub struct Build {
    /// Stays until it has succeeded, or is no longer wanted.
    pub task: Option<Task>,
    /// Counts requests, so that news of an earlier one can be told from news of this one.
    pub attempt: u32,
    pub status: Status,
    pub problems: Problems,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Task {
    /// Compile the source, as it is now.
    Source,
    /// Turn this bitcode into text.
    Bitcode(Rc<[u8]>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Status {
    #[default]
    Idle,
    /// So many bytes have come.
    Downloading(u32),
    Starting,
    Working,
    Slow,
    Failed(Failure),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// The source has errors, which are among the problems.
    Errors,
    NoClang,
    Cancelled,
    Unloadable(String),
    Crashed(String),
    Stopped,
    Runaway,
}

/// What clang said of the source. Each compilation's differ from the last's, if only in being newer.
#[derive(Clone, Default)]
pub struct Problems(pub Rc<[Problem]>);

impl PartialEq for Problems {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Problems {
    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|problem| problem.severity == Severity::Error)
    }
}

pub enum News {
    Status(Status),
    Rejected(Problems),
    Compiled(String, Problems),
    /// The text of the bitcode, or why there is none.
    Read(Result<String, String>),
}

impl Build {
    pub fn is_running(&self) -> bool {
        !matches!(self.status, Status::Idle | Status::Failed(_))
    }

    pub(super) fn start(&mut self, task: Task) {
        (self.task, self.attempt) = (Some(task), self.attempt + 1);
        if !matches!(self.status, Status::Downloading(_) | Status::Starting) {
            self.status = Status::Working;
        }
    }

    /// A download that was cancelled or has failed is not begun again by the next keystroke.
    pub(super) fn follow_edit(&mut self) {
        use Failure::{Cancelled, NoClang, Unloadable};
        match self.status {
            Status::Failed(NoClang | Cancelled | Unloadable(_)) => self.task = Some(Task::Source),
            _ => self.start(Task::Source),
        }
    }

    pub(super) fn finish(&mut self, problems: Problems) {
        *self = Self { attempt: self.attempt, problems, ..Self::default() };
    }
}
