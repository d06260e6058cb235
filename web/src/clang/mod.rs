//! Has clang do what the state asks for, and tells the state how that goes.

mod bases;
mod bitcode;
mod source;

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
pub use source::{EH, LANGUAGES, OPTIMISATIONS, settings, target};
use trylevel_link::Settings;
use trylevel_source::Target;
use yew::prelude::*;

use crate::glue::{self, ClangNews, ClangRun};
use crate::state::{Action, Failure, News, Status, Store, Task};

/// A job cannot be interrupted, so none is begun between the repeats of a key that is held down.
const PAUSE_MS: u32 = 40;

#[hook]
pub fn use_clang(store: &Store) {
    let (attempt, store) = (store.build.attempt, store.clone());
    use_effect_with(store.build.is_running().then_some(attempt), move |running| {
        let clang = Clang {
            tell: store.on(move |news| Action::Clang { attempt, news }),
            run: Rc::default(),
        };
        let (starter, settings) = (clang.clone(), store.work.settings.clone());
        let timer = running.and(store.build.task.clone()).map(|task| {
            Timeout::new(PAUSE_MS, move || match task {
                _ if glue::clang_bytes().is_none() => starter.fail(Failure::NoClang),
                Task::Source => source::compile(&starter, &settings, target(&settings)),
                Task::Bitcode(bytes) => bitcode::read(&starter, &bytes),
            })
        });
        move || {
            drop(timer);
            clang.run.take().inspect(ClangRun::withdraw);
        }
    });
}

/// A compilation that the state knows nothing of. Once it is dropped, no more is heard of it.
pub struct Aside(Clang);

impl Drop for Aside {
    fn drop(&mut self) {
        self.0.run.take().inspect(ClangRun::withdraw);
    }
}

/// Compiles the source for another target. It takes the place of any job that is waiting.
pub fn compile_aside(settings: &Settings, target: Target, tell: Callback<News>) -> Aside {
    let clang = Clang { tell, run: Rc::default() };
    source::compile(&clang, settings, target);
    Aside(clang)
}

/// Ends the download or the job, at the user's wish.
pub fn stop(store: &Store) {
    glue::stop_clang();
    let why =
        if store.build.status == Status::Slow { Failure::Stopped } else { Failure::Cancelled };
    store.dispatch(Action::Clang {
        attempt: store.build.attempt,
        news: News::Status(Status::Failed(why)),
    });
}

/// Clang, for the length of one task.
#[derive(Clone)]
struct Clang {
    tell: Callback<News>,
    run: Rc<RefCell<Option<ClangRun>>>,
}

struct Output {
    succeeded: bool,
    stdout: String,
    stderr: String,
    /// What the browser said, if clang did not come to its own end.
    crash: Option<String>,
}

impl Clang {
    fn run(
        &self,
        arguments: Vec<String>,
        file: &str,
        input: &[u8],
        then: impl Fn(Output) + 'static,
    ) {
        let tell = self.tell.clone();
        let report = glue::function::<dyn Fn(ClangNews)>(move |news: ClangNews| {
            let status = match news.kind().as_str() {
                "downloading" => Status::Downloading(news.bytes()),
                "starting" => Status::Starting,
                "ready" => Status::Working,
                "slow" => Status::Slow,
                "runaway" => Status::Failed(Failure::Runaway),
                "unloadable" => Status::Failed(Failure::Unloadable(news.reason())),
                _ => {
                    let crash = Some(news.crash()).filter(|crash| !crash.is_empty());
                    let (stdout, stderr) = (news.stdout(), news.stderr());
                    return then(Output { succeeded: news.succeeded(), stdout, stderr, crash });
                }
            };
            tell.emit(News::Status(status));
        });
        self.run.replace(Some(ClangRun::new(arguments, file, input, report)));
    }

    fn fail(&self, why: Failure) {
        self.tell.emit(News::Status(Status::Failed(why)));
    }
}
