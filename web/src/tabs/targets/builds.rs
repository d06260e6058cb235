//! The source's IR for the other targets. None of it is in the page's state, so it can never take
//! the place of the user's IR, and clang works on it only while this tab is open.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use trylevel_gallery::examples;
use trylevel_link::{Compile, Settings};
use trylevel_protocol::{Problem, Severity, Target};
use yew::prelude::*;

use crate::state::{Failure, News, Status, Store};
use crate::{clang, glue};

/// A job cannot be interrupted, and would hold up the user's own. So it waits for a pause in typing.
const PAUSE_MS: u32 = 150;

#[derive(Clone, Default, PartialEq)]
pub struct Builds {
    pub texts: Rc<Vec<(Target, Rc<str>)>>,
    /// Clang's first error, if it gave one.
    pub failures: Rc<Vec<(Target, Option<Problem>)>>,
    /// The targets that are wanted and have not been tried, in the order in which they will be.
    pub missing: Vec<Target>,
    /// `Idle` if clang has not been fetched, and waits to be asked.
    pub status: Status,
    /// Starts the download, or cancels it.
    pub allow: Allow,
}

/// Always equal to itself, as it always does the same.
#[derive(Clone, Default)]
pub struct Allow(pub Callback<bool>);

impl PartialEq for Allow {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Builds {
    /// Whether clang is about to give this target's IR.
    pub fn awaits(&self, target: Target) -> bool {
        self.missing.contains(&target) && !matches!(self.status, Status::Idle | Status::Failed(_))
    }

    pub fn has_failed(&self, target: Target) -> bool {
        self.failures.iter().any(|&(failed, _)| failed == target)
    }
}

/// What has been made of one source. It outlives the tab, so that coming back to it is quick.
#[derive(Default)]
struct Kept {
    source: String,
    compile: Compile,
    /// Counts the sources.
    serial: u32,
    texts: Rc<Vec<(Target, Rc<str>)>>,
    failures: Rc<Vec<(Target, Option<Problem>)>>,
}

thread_local!(static KEPT: RefCell<Kept> = RefCell::default());

impl Kept {
    /// Some examples have the same source as others, for another target. Those need no clang.
    fn follow(&mut self, settings: &Settings) {
        let compile = Compile { target: Default::default(), ..settings.compile };
        if (&self.source, self.compile) == (&settings.source, compile) {
            return;
        }
        let known = examples().iter().filter_map(|example| {
            let its = &example.about.settings;
            let is_same = its.source == settings.source
                && its.compile == Compile { target: its.compile.target, ..compile }
                && !example.about.handwritten;
            is_same.then(|| (clang::target(its), example.files.ir.into()))
        });
        let mut texts: Vec<(Target, Rc<str>)> = known.collect();
        texts.dedup_by_key(|(target, _)| *target);
        let (source, serial) = (settings.source.clone(), self.serial + 1);
        *self = Kept { source, compile, serial, texts: texts.into(), failures: Rc::default() };
    }

    fn has_tried(&self, target: Target) -> bool {
        self.texts.iter().any(|it| it.0 == target) || self.failures.iter().any(|it| it.0 == target)
    }

    /// Returns how clang is doing, unless the news ends the job.
    fn hear(&mut self, target: Target, news: News) -> Option<Status> {
        let error = match news {
            News::Compiled(ir, ..) => {
                Rc::make_mut(&mut self.texts).push((target, ir.into()));
                return None;
            }
            News::Rejected(found) => {
                found.0.iter().find(|it| it.severity == Severity::Error).cloned()
            }
            News::Status(Status::Failed(Failure::Crashed(_) | Failure::Runaway)) => None,
            News::Status(status) => return Some(status),
            _ => None,
        };
        Rc::make_mut(&mut self.failures).push((target, error));
        None
    }
}

#[hook]
pub fn use_builds(store: &Store, wanted: Vec<Target>) -> Builds {
    let (status, redraw) = (use_state_eq(Status::default), use_force_update());
    let (serial, mut builds) = KEPT.with_borrow_mut(|kept| {
        if wanted.is_empty() {
            return (0, Builds::default());
        }
        kept.follow(store.settings());
        let missing = wanted.into_iter().filter(|&target| !kept.has_tried(target)).collect();
        let (texts, failures) = (kept.texts.clone(), kept.failures.clone());
        (kept.serial, Builds { texts, failures, missing, ..Builds::default() })
    });
    builds.status = match &*status {
        _ if glue::clang_bytes().is_none() => Status::Failed(Failure::NoClang),
        Status::Idle if glue::clang_is_started() => Status::Working,
        status => status.clone(),
    };
    let setter = status.setter();
    builds.allow = Allow(Callback::from(move |is_allowed: bool| {
        if !is_allowed {
            glue::stop_clang();
        }
        setter.set(if is_allowed { Status::Starting } else { Status::Idle });
    }));

    // Clang keeps only one job waiting, and the user's own must never lose that place.
    let is_free = !store.build.is_running() && !store.is_behind_source();
    let next = builds.missing.first().copied().filter(|&target| is_free && builds.awaits(target));
    let (settings, status, typing) = (store.work.settings.clone(), status.setter(), store.typing);
    use_effect_with((serial, next), move |&(_, next)| {
        let job = Rc::new(RefCell::new(None));
        let running = job.clone();
        let timer = next.map(|target| {
            let tell = Callback::from(move |news| {
                let is_current = |kept: &Kept| kept.serial == serial;
                let heard =
                    KEPT.with_borrow_mut(|kept| is_current(kept).then(|| kept.hear(target, news)));
                status.set(heard.flatten().unwrap_or_default());
                redraw.force_update();
            });
            Timeout::new(if typing { PAUSE_MS } else { 0 }, move || {
                running.replace(Some(clang::compile_aside(&settings, target, tell)));
            })
        });
        move || drop((timer, job.take()))
    });
    builds
}
