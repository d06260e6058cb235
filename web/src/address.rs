//! Keeps the address bar equal to the link, and the user's drafts with it.
//!
//! Changes to one piece of work replace its history entry. Other work gets a new entry, so the
//! browser's Back button undoes opening it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use trylevel_link::Packer;
use yew::prelude::*;

use crate::drafts::{self, Draft};
use crate::glue;
use crate::state::{Action, Origin, State, Store, Work, fits_address};

/// The least time between two writes, and the pause in typing that a write waits for.
const PAUSE_MS: u32 = 300;
/// About 4 ms of packing, after which a keystroke gets its turn.
const STEPS_AT_ONCE: usize = 3;

pub const TOO_LARGE: &str = "This is too large for a link: Firefox allows 1 MB, after compression. \
    Reloading the page would lose it, so save it as a file under Share.";

/// Opens a link that has arrived in the address bar.
pub fn arrival(fragment: &str) -> Action {
    Action::open_link(fragment, Origin::Address, |work| drafts::has(work, fragment))
}

#[hook]
pub fn use_address(store: &Store) {
    let address = use_memo((), |()| Address::start(store));
    let state = State::clone(store);
    use_effect_with((store.work.clone(), store.generation), move |_| address.follow(&state));
}

#[derive(Clone)]
struct Address(Rc<RefCell<Progress>>);

#[derive(Default)]
struct Progress {
    work: Work,
    generation: u32,
    /// The name of the history entry that `work` belongs to.
    entry: String,
    /// Work that was left before its entry had caught up. The browser tells of Back only afterwards.
    unwritten: HashMap<String, Work>,
    draft: Draft,
    /// The last fragment made for this generation.
    written: String,
    /// `written` is not yet the link of `work`.
    behind: bool,
    too_large: bool,
    needs_entry: bool,
    /// A write that is waiting, or the pause after one.
    timer: Option<Timeout>,
    dispatch: Callback<Action>,
}

impl Address {
    fn start(store: &Store) -> Self {
        let progress = Progress {
            entry: glue::current_entry(),
            written: glue::current_fragment(),
            dispatch: store.on(|action| action),
            ..Progress::default()
        };
        let address = Self(Rc::new(RefCell::new(progress)));
        let this = address.clone();
        glue::on_navigation(glue::function::<dyn Fn(String)>(move |fragment: String| {
            this.navigate(fragment)
        }));
        let this = address.clone();
        glue::on_leaving(glue::function::<dyn Fn() -> Option<String>>(move || {
            let mut progress = this.0.borrow_mut();
            let latest = progress.catch_up();
            // Another tab may have had the same draft, and gone on from it.
            latest.inspect(|fragment| drafts::restore(&progress.work, fragment))
        }));
        address
    }

    fn navigate(&self, fragment: String) {
        let mut progress = self.0.borrow_mut();
        let latest = progress.catch_up();
        progress.leave_for(glue::current_entry());
        let entry = progress.entry.clone();
        let action = match progress.unwritten.remove(&entry) {
            Some(work) => Action::Open(work, Origin::Address),
            None => arrival(&fragment),
        };
        match action {
            Action::Open(..) => (progress.written, progress.behind) = (fragment, false),
            _ => drop(progress.show(&latest.unwrap_or_default())),
        }
        progress.dispatch.emit(action);
    }

    fn follow(&self, state: &State) {
        // A damaged link stays in the address bar until the user does something else.
        if state.generation == 0 && state.work.is_empty() {
            return;
        }
        let mut progress = self.0.borrow_mut();
        let replaced = progress.generation != state.generation;
        if replaced && state.origin != Origin::Address {
            if progress.behind {
                let latest = progress.catch_up();
                progress.behind = !progress.show(&latest.unwrap_or_default());
            }
            progress.leave_for(glue::new_entry());
            (progress.written, progress.needs_entry) = (String::new(), true);
        }
        if replaced {
            progress.draft.close();
        }
        let (before, now) = (&progress.work, &state.work);
        let typing =
            !replaced && (before.ir != now.ir || before.settings.source != now.settings.source);
        (progress.work, progress.generation, progress.behind) =
            (state.work.clone(), state.generation, true);
        let pausing = progress.timer.is_some();
        drop(progress);
        if typing || pausing { self.pause() } else { self.write() }
    }

    fn pause(&self) {
        let this = self.clone();
        self.0.borrow_mut().timer = Some(Timeout::new(PAUSE_MS, move || {
            this.0.borrow_mut().timer = None;
            if this.0.borrow().behind {
                this.write();
            }
        }));
    }

    fn write(&self) {
        let work = self.0.borrow().work.clone();
        match Packer::new(work.ir.as_str(), &work.settings) {
            Ok(packer) => self.pack(packer),
            Err(_) => self.finish(None),
        }
    }

    fn pack(&self, mut packer: Packer) {
        match (0..STEPS_AT_ONCE).find_map(|_| packer.advance()) {
            Some(fragment) => self.finish(Some(fragment).filter(|fragment| fits_address(fragment))),
            None => {
                let this = self.clone();
                self.0.borrow_mut().timer = Some(Timeout::new(0, move || this.pack(packer)));
            }
        }
    }

    fn finish(&self, fragment: Option<String>) {
        let mut progress = self.0.borrow_mut();
        let shown = progress.show(fragment.as_deref().unwrap_or_default());
        progress.record(fragment);
        progress.behind = !shown;
        drop(progress);
        self.pause();
    }
}

impl Progress {
    /// The link of the work as it is now, made at once if need be.
    fn catch_up(&mut self) -> Option<String> {
        if self.behind {
            self.record(self.work.fragment());
        }
        (!self.too_large).then(|| self.written.clone())
    }

    fn leave_for(&mut self, entry: String) {
        let left = std::mem::replace(&mut self.entry, entry);
        if self.behind || self.too_large {
            self.unwritten.insert(left, self.work.clone());
        }
    }

    fn record(&mut self, fragment: Option<String>) {
        if fragment.is_none() && !self.too_large {
            self.dispatch.emit(Action::fail(TOO_LARGE));
        }
        self.too_large = fragment.is_none();
        let Some(fragment) = fragment else { return };
        if let Some(complaint) = self.draft.keep(&self.work, &fragment) {
            self.dispatch.emit(Action::fail(complaint));
        }
        self.written = fragment;
    }

    fn show(&mut self, fragment: &str) -> bool {
        let shown = glue::show_fragment(fragment, &self.entry, self.needs_entry);
        self.needs_entry &= !shown;
        shown
    }
}
