//! Guessing what a misspelt word was meant to be.

/// Nobody types a longer name, and comparing long ones is slow.
const LONGEST_TYPED: usize = 40;

/// The candidate that is a slip of the finger away from `typed`, if any is.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if typed.len() > LONGEST_TYPED {
        return None;
    }
    let allowed = (typed.len() / 3).min(2);
    let lowered = typed.to_ascii_lowercase();
    candidates
        .into_iter()
        .filter(|&name| name != typed && name.len().abs_diff(typed.len()) <= allowed)
        .map(|name| (strsim::osa_distance(&lowered, &name.to_ascii_lowercase()), name))
        .min()
        .filter(|&(distance, _)| distance <= allowed)
        .map(|(_, name)| name)
}
