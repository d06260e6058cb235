//! The user's recent work. A draft is named by what the user wrote, so the same work is listed once.
//!
//! The only draft that is ever replaced is the one that this tab has just made of the work on view.
//! So neither another tab nor other work can take a draft away.

use crate::glue;
use crate::state::Work;

const FULL: &str = "This browser has no room to add this to your recent work, and nothing was removed \
    to make room. The address bar still holds all of it, so keep the link.";

/// The draft of the work on view.
#[derive(Default)]
pub struct Draft {
    /// The fingerprint of the version that the next one may replace.
    replaceable: Option<String>,
    has_complained: bool,
}

impl Draft {
    /// Stores `work`, whose link is `fragment`. The first time that there is no room, it says so.
    pub fn keep(&mut self, work: &Work, fragment: &str) -> Option<&'static str> {
        let fingerprint = is_wanted(work).then(|| work.fingerprint())?;
        let earlier = self.replaceable.clone().filter(|earlier| *earlier != fingerprint);
        let is_new = !glue::has_draft(&fingerprint, "");
        if !glue::keep_draft(&fingerprint, fragment, work.name(), earlier.as_deref()) {
            let is_news = !std::mem::replace(&mut self.has_complained, true);
            return (is_news && glue::has_drafts()).then_some(FULL);
        }
        if is_new || earlier.is_some() {
            self.replaceable = is_new.then_some(fingerprint);
        }
        None
    }

    /// Other work is on view now.
    pub fn close(&mut self) {
        *self = Self::default();
    }
}

/// Whether `work`, whose link is `fragment`, is among the user's recent work.
pub fn has(work: &Work, fragment: &str) -> bool {
    glue::has_draft(&work.fingerprint(), fragment)
}

/// Stores `work` again if it has gone, unless the user has had everything forgotten.
pub fn restore(work: &Work, fragment: &str) {
    if is_wanted(work) && glue::has_drafts() && !has(work, fragment) {
        Draft::default().keep(work, fragment);
    }
}

fn is_wanted(work: &Work) -> bool {
    !work.settings.embed && work.is_own()
}
