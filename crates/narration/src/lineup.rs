//! Names that outlive an edit, for the calls, the reads and the stores of one function.
//!
//! `step#2of5~k3a1.xb_.q7zt` was the second of five calls of `step` when it was named. After the `~`
//! come a digest of its arguments, how many calls had that digest, and one character for each of its
//! nearest neighbours above and below. After an edit, the name belongs to the call of `step` that is most like that.
//! Links hold these names, so the digest never changes.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

const NEIGHBOURS: usize = 4;
/// Stands where the function ends, in the place of a neighbour.
const END: char = '_';

pub(crate) struct Lineup {
    members: Vec<Member>,
    totals: FxHashMap<String, usize>,
    twins: FxHashMap<[char; 3], usize>,
}

struct Member {
    name: String,
    /// From 1, among those of the same name.
    number: usize,
    digest: [char; 3],
}

impl Lineup {
    /// Takes each one's name, and whatever else tells it from others of that name.
    pub fn of(all: impl Iterator<Item = (String, String)>) -> Self {
        let mut totals = FxHashMap::<String, usize>::default();
        let member = |(name, details): (String, String)| {
            let number = *totals.entry(name.clone()).and_modify(|total| *total += 1).or_insert(1);
            Member { digest: digest(&format!("{name}({details})")), name, number }
        };
        let (members, mut twins): (Vec<_>, FxHashMap<_, _>) =
            (all.map(member).collect(), FxHashMap::default());
        members.iter().for_each(|member: &Member| *twins.entry(member.digest).or_default() += 1);
        Self { members, totals, twins }
    }

    pub fn spell(&self, index: usize) -> String {
        let Member { name, number, digest } = &self.members[index];
        let (own, [above, below]) = (String::from_iter(digest), self.neighbours(index));
        format!(
            "{name}#{number}of{}~{own}{}.{above}.{below}",
            self.totals[name], self.twins[digest]
        )
    }

    /// The one that a name was given to, unless it seems to be gone. A person may write just `step#2`.
    pub fn find(&self, spelled: &str) -> Option<usize> {
        let (name, rest) = spelled.rsplit_once('#')?;
        let namesakes = || self.members.iter().enumerate().filter(|(_, it)| it.name == name);
        let Some((place, likeness)) = rest.split_once('~') else {
            return Some(namesakes().nth(rest.parse::<usize>().ok()?.checked_sub(1)?)?.0);
        };
        let (number, total) = place.split_once("of")?;
        let (number, total): (usize, usize) = (number.parse().ok()?, total.parse().ok()?);
        let [own, above, below] = likeness.split('.').collect::<Vec<_>>()[..] else { return None };
        let (own, twins_then) = own.split_at_checked(3)?;
        let (now, twins_then) = (*self.totals.get(name)?, twins_then.parse().ok()?);

        let twins = namesakes().filter(|(_, it)| own.chars().eq(it.digest));
        let likest = twins.max_by_key(|&(index, it)| {
            let [now_above, now_below] = self.neighbours(index);
            let shared = in_common(above, &now_above) + in_common(below, &now_below);
            (shared, Reverse(it.number.abs_diff(number)))
        });
        let Some((index, member)) = likest else {
            // If as many are left, its arguments have been edited.
            return Some(namesakes().nth(number.checked_sub(1)?).filter(|_| now == total)?.0);
        };
        // If one of several twins is gone, it may be the one that was named.
        let [now_above, now_below] = self.neighbours(index);
        let is_in_place =
            above.get(..1) == now_above.get(..1) && below.get(..1) == now_below.get(..1);
        (self.twins[&member.digest] >= twins_then
            || is_in_place
            || above == now_above
            || below == now_below)
            .then_some(index)
    }

    /// Those above and those below, the nearest first.
    fn neighbours(&self, index: usize) -> [String; 2] {
        let mark = |member: &Member| member.digest[0];
        let above = self.members[..index].iter().rev().map(mark).chain([END]);
        let below = self.members[index + 1..].iter().map(mark).chain([END]);
        [above.take(NEIGHBOURS).collect(), below.take(NEIGHBOURS).collect()]
    }
}

/// FNV-1a, in base 36.
fn digest(text: &str) -> [char; 3] {
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = text.bytes().fold(0x811C_9DC5, mix) >> 8;
    [1, 36, 36 * 36].map(|unit| char::from_digit(hash / unit % 36, 36).expect("below the radix"))
}

/// The length of the longest sequence that both hold in order.
fn in_common(one: &str, other: &str) -> usize {
    let mut lengths = vec![0; other.len() + 1];
    for a in one.bytes().take(NEIGHBOURS) {
        let before = lengths.clone();
        for (at, b) in other.bytes().enumerate() {
            lengths[at + 1] = if a == b { before[at] + 1 } else { before[at + 1].max(lengths[at]) };
        }
    }
    lengths[other.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each word is a call: a letter for the callee, and then its arguments.
    fn lineup(calls: &str) -> Lineup {
        let calls = calls.split(' ').map(|word| word.trim_end_matches('*').split_at(1));
        Lineup::of(calls.map(|(callee, arguments)| (callee.into(), arguments.into())))
    }

    #[test]
    fn a_name_follows_the_starred_call_through_an_edit() {
        let starred = |calls: &str| calls.split(' ').position(|word| word.ends_with('*'));
        for (before, after) in [
            ("s1 s2* s3", "s0 s1 s2* s3"),
            ("s1 s2* s3", "s1 s9 s2* s8 s3"),
            ("s1 s2* s3", "s2* s3"),
            ("s1 s2* s3", "s1 s7* s3"),
            ("s1 s2* s3", "s1 s3"),
            ("s1 s2 s3* s4 s5", "s1 x s3* y s5"),
            ("g f* d", "f g f* d"),
            ("g f g f* d d", "f g f g f* d d"),
            ("g f* g f d d", "g f* g f f d d"),
            ("a f b f* c f d", "a f b c f d"),
            ("a f b f* c f d", "a b f* c f d"),
            ("f f f f f f* f f f f f f", "f f f f f f* f f f f f f"),
        ] {
            let name = lineup(before).spell(starred(before).unwrap());
            assert_eq!(lineup(after).find(&name), starred(after), "{before} to {after}");
        }
    }

    #[test]
    fn the_spelling_that_links_hold_is_fixed() {
        expect_test::expect!["s#2of2~5h11.nv_.4_"].assert_eq(&lineup("g s1 s2 d").spell(2));
        assert_eq!(lineup("g s1 s2 d").find("s#2"), Some(2));
    }
}
