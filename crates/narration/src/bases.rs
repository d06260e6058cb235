//! The bases of the classes that a program catches and never throws: those that can be known, those
//! that the user names, and the doubt that is left.

use trylevel_protocol::{Choice, ClassChoice};
use trylevel_sim::tables::{self, ThrowInfo};
use trylevel_sim::{Base, Event, Moment};
use trylevel_source::bases::{Hierarchy, class_of};
use trylevel_views::text::printable;

use crate::Loaded;

/// The most classes whose bases are asked for, and the most bases that are offered for each.
const MOST_CLASSES: usize = 12;
const MOST_NAMED: usize = 256;

/// A class and one of its bases, or none to say that it has none. Both are throwables.
pub(crate) type NamedBase = (usize, Option<usize>);

impl Loaded<'_> {
    /// Takes each `CLASS=BASE`, and returns what is wrong with any.
    pub(crate) fn name_bases(&mut self, given: &[String]) -> Vec<String> {
        let class = |name: &str| {
            let found = self.find_throwable(name).filter(|&index| self.class_at(index).is_some());
            let name = printable(&trylevel_names::type_name(name)).into_owned();
            found.ok_or_else(|| format!("This code neither throws nor catches a class `{name}`."))
        };
        let parse = |text: &String| {
            let (derived, base) = text.split_once('=').ok_or_else(|| {
                format!("`{}` does not name a base, as `NotFound=Error` does.", printable(text))
            })?;
            let (derived, base) =
                (class(derived.trim())?, Some(base.trim()).filter(|it| !it.is_empty()));
            if !self.image.throwables()[derived].invented {
                let name = self.throwable_name(derived);
                return Err(format!(
                    "This code throws `{name}` itself, so its bases are in the IR."
                ));
            }
            Ok((derived, base.map(class).transpose()?))
        };
        let (named, faults): (Vec<_>, Vec<_>) =
            given.iter().take(MOST_NAMED).map(parse).partition(Result::is_ok);
        self.named_bases = named.into_iter().flatten().collect();
        faults.into_iter().filter_map(Result::err).collect()
    }

    pub(crate) fn spell_bases(&self) -> Vec<String> {
        let name = |index: usize| self.image.throwables()[index].mangled.as_str();
        let spell =
            |&(class, base): &NamedBase| format!("{}={}", name(class), base.map_or("", name));
        self.named_bases.iter().map(spell).collect()
    }

    /// Every base that is known or named, and theirs in turn.
    pub(crate) fn bases(&self) -> Vec<Base> {
        let named = self.named_bases.iter();
        let named = named.filter_map(|&(class, base)| Some(Base { class, base: base?, offset: 0 }));
        let mut direct: Vec<Base> =
            self.known_bases().iter().flatten().flatten().copied().collect();
        let mut all = direct.clone();
        direct.extend(named.clone());
        for first in named {
            let (class, mut ahead) = (first.class, vec![first]);
            while let Some(Base { base, offset, .. }) = ahead.pop() {
                if base != class && !all.iter().any(|it| (it.class, it.base) == (class, base)) {
                    all.push(Base { class, base, offset });
                    ahead.extend(direct.iter().filter(|it| it.class == base));
                }
            }
        }
        all
    }

    /// For each throwable, those of the others that it derives from, if that is known.
    fn known_bases(&self) -> &[Option<Vec<Base>>] {
        self.known_bases.get_or_init(|| {
            let types = self.image.throwables();
            let is_needed =
                self.classes().nth(1).is_some() && self.classes().any(|it| types[it].invented);
            let hierarchy = Hierarchy::of(if is_needed { &self.module.source } else { "" });
            let indices: rustc_hash::FxHashMap<_, _> =
                types.iter().map(|it| it.mangled.as_str()).zip(0..).collect();
            let bases = |class: usize| {
                let own = &types[class].mangled;
                let bases = match self.class_at(class) {
                    Some(name) if types[class].invented => hierarchy.bases(&name)?,
                    Some(_) => self.bases_in_tables(types[class].info),
                    None => Vec::new(),
                };
                // A pointer to a class is caught as a pointer to its base.
                let caught = |(base, offset): (String, u32)| {
                    let base =
                        *indices.get(format!("{}{}", own.get(..3)?, base.get(3..)?).as_str())?;
                    Some(Base { class, base, offset })
                };
                Some(bases.into_iter().filter_map(caught).collect())
            };
            (0..types.len()).map(bases).collect()
        })
    }

    fn bases_in_tables(&self, info: u32) -> Vec<(String, u32)> {
        let memory = self.image.memory();
        let Ok(info) = ThrowInfo::read(memory, info) else { return Vec::new() };
        let count = info.catchable_count(memory).unwrap_or(0).min(MOST_NAMED as u32);
        let name =
            |index| tables::type_name(memory, info.catchable(memory, index).ok()?.descriptor).ok();
        (1..count).map_while(name).map(|name| (String::from_utf8_lossy(&name).into(), 0)).collect()
    }

    /// The class that a throwable is or points at. The last is the simulator's own, and has no bases.
    fn class_at(&self, index: usize) -> Option<String> {
        let types = self.image.throwables();
        class_of(&types[index].mangled).filter(|_| index + 1 < types.len())
    }

    fn classes(&self) -> impl Iterator<Item = usize> {
        (0..self.image.throwables().len()).filter(|&index| self.class_at(index).is_some())
    }

    /// Whether nothing but the user can say if the one derives from the other.
    fn may_derive(&self, class: usize, base: usize) -> bool {
        let (types, known) = (self.image.throwables(), self.known_bases());
        known[class].is_none()
            && class != base
            && self.class_at(base).is_some()
            && types[class].mangled.get(..3) == types[base].mangled.get(..3)
            && !known[base].iter().flatten().any(|it| it.base == class)
    }

    pub(crate) fn class_choices(&self) -> Vec<ClassChoice> {
        let choice = |index: usize| Choice {
            key: self.image.throwables()[index].mangled.clone(),
            label: self.throwable_name(index),
        };
        let class = |class: usize| {
            let bases = self.classes().filter(|&base| self.may_derive(class, base));
            let bases: Vec<_> = bases.take(MOST_CLASSES).map(choice).collect();
            (!bases.is_empty()).then(|| ClassChoice { class: choice(class), bases })
        };
        self.classes().filter_map(class).take(MOST_CLASSES).collect()
    }

    /// If a catch block has just declined a class that may, for all we know, derive from its own.
    pub(crate) fn doubt(&self, moment: &Moment) -> Option<String> {
        let Event::Clause { record, row, clause, accepts: false, .. } = moment.event else {
            return None;
        };
        let (types, memory) = (self.image.throwables(), self.image.memory());
        let class = types.iter().position(|it| Some(it.info) == moment.thrown.map(u32::from))?;
        let caught_by = |clause| {
            let name =
                tables::type_name(memory, self.clause(record, row, clause)?.1.descriptor?).ok()?;
            types.iter().position(|it| it.mangled.as_bytes() == name)
        };
        let base = caught_by(clause)?;
        let is_settled =
            self.named_bases.iter().any(|&it| it.0 == class || it == (base, Some(class)));
        // Nobody puts the catch block for a class after the one for its base, where it could never run.
        let mut later = clause + 1..self.clause(record, row, clause)?.0.clauses;
        let is_open = !is_settled
            && self.may_derive(class, base)
            && !later.any(|it| caught_by(it) == Some(class));
        is_open.then(|| {
            format!(
                "The IR does not say whether `{}` derives from `{}`, so this run assumes that it does not.",
                self.throwable_name(class),
                self.throwable_name(base)
            )
        })
    }
}
