//! The objects of a run: which are alive at each step, and why any was never destroyed.

mod classes;
mod heap;
mod life;
mod misses;
mod summary;
mod watch;

use trylevel_ir::{Op, Type};
use trylevel_names::without_library_arguments;
use trylevel_protocol::{ObjectStatus, StackObject};
use trylevel_sim::{Process, Scenario};
use trylevel_views::text::count;
use trylevel_x86::machine::SlotKind;

use crate::Loaded;
use classes::Classes;
use life::{Home, Life, Role};
use watch::Watch;

/// Past this many, a run's objects are no longer followed.
const MOST_OBJECTS: usize = 100_000;
/// How many are drawn in one frame, or on the heap.
const MOST_DRAWN: usize = 8;

#[derive(Default)]
pub(crate) struct Objects {
    /// Those that are worth showing, in the order of their beginnings.
    lives: Vec<Life>,
    /// The step at which there came to be too many.
    given_up_at: Option<u32>,
    are_some_optimised: bool,
    /// The search found no catch block, and a `noexcept` function was in the way in any case.
    is_noexcept_to_blame: bool,
}

impl Loaded<'_> {
    /// Runs the scenario once more, for at most this many steps, unless there can be nothing to tell.
    pub(crate) fn follow_objects(&self, scenario: &Scenario, steps: u32) -> Objects {
        let classes = Classes::of(self.module);
        let are_some_optimised = classes.are_some_optimised;
        let has_noexcept = self.module.global_named("__std_terminate").is_some();
        if !classes.can_make_objects() && !has_noexcept {
            return Objects { are_some_optimised, ..Objects::default() };
        }
        let mut watch = Watch::new(self, &classes);
        let mut process = Process::new(self.image.clone(), scenario.clone());
        while process.end().is_none() && process.steps() < steps && watch.lives.len() < MOST_OBJECTS
        {
            watch.step(&mut process);
        }
        let given_up_at = (watch.lives.len() >= MOST_OBJECTS).then(|| process.steps());
        Objects {
            lives: watch.lives.into_iter().filter(|life| life.role == Role::Shown).collect(),
            given_up_at,
            is_noexcept_to_blame: watch.is_noexcept_to_blame,
            are_some_optimised,
        }
    }

    /// What lies in the frame with this index or, without one, on the heap.
    pub(crate) fn objects_in(
        &self,
        objects: &Objects,
        frame: Option<usize>,
        step: u32,
    ) -> Vec<StackObject> {
        if objects.given_up_at.is_some_and(|last| step > last) {
            return Vec::new();
        }
        let is_here = |life: &&Life| match life.home {
            Home::Frame { depth, .. } => frame == Some(depth),
            Home::Heap { .. } => frame.is_none(),
            Home::Static => false,
        };
        let mut shown: Vec<(&Life, ObjectStatus)> = Vec::new();
        let mut more = 0;
        for life in objects.lives.iter().rev().filter(is_here) {
            let Some(status) = life.status_at(step) else { continue };
            // A temporary is of no interest once it is gone, nor an object whose place another took.
            let is_history = status == ObjectStatus::Destroyed
                && (self.variable_of(life).is_none() && life.thrown.is_none()
                    || shown.iter().any(|(later, _)| later.address == life.address));
            match (is_history, shown.len() < MOST_DRAWN) {
                (true, _) => {}
                (false, true) => shown.push((life, status)),
                (false, false) => more += usize::from(status != ObjectStatus::Destroyed),
            }
        }
        let rest = StackObject { label: count(more, "older object"), status: None };
        let drawn = shown.into_iter().rev().map(|(life, status)| StackObject {
            label: self.label_of(life, step),
            status: Some(status),
        });
        (more > 0).then_some(rest).into_iter().chain(drawn).collect()
    }

    /// `Part third`, as it would be declared.
    fn label_of(&self, life: &Life, step: u32) -> String {
        let class = life.class.as_deref().map_or("memory from new", without_library_arguments);
        match self.variable_of(life) {
            _ if life.thrown.is_some_and(|time| time <= step) => format!("thrown {class}"),
            Some((name, true)) => format!("{class} {name}"),
            Some((name, false)) => format!("{class} in {name}"),
            None if matches!(life.home, Home::Frame { .. }) => format!("unnamed {class}"),
            None => {
                let whole = self.aggregate_around(life).map(|whole| format!(" in {whole}"));
                let line = self.source_line_of(life).map(|line| format!(" (line {line})"));
                format!("{class}{}{}", whole.unwrap_or_default(), line.unwrap_or_default())
            }
        }
    }

    /// The variable that holds the object, and whether the object is all of it.
    fn variable_of(&self, life: &Life) -> Option<(String, bool)> {
        let Home::Frame { unit, slot, .. } = life.home else { return None };
        let slot = &self.image.unit(unit).frame.slots[slot?];
        let name = trylevel_eh::variable_name(self.module, self.function_of(unit)?, &slot.name)
            .filter(|_| slot.kind == SlotKind::Variable)?;
        let body = self.body_of(unit)?;
        let (local, _) = body.locals.iter().find(|(_, it)| it.name.text() == Some(&slot.name))?;
        let Op::Alloca { ty, .. } = body.op(body.definition(&body.operand(local).value)?) else {
            return None;
        };
        let class = without_library_arguments(life.class.as_deref()?);
        let is_whole = matches!(self.module.types[*ty], Type::Named(..))
            && self.module.spell_type(*ty).contains(class.rsplit("::").next()?);
        Some((name, is_whole))
    }

    fn source_line_of(&self, life: &Life) -> Option<u32> {
        let site = life.allocated_at.or(life.made_at)?;
        trylevel_session::debug_info::source_line(
            self.module,
            &self.body_of(site.unit)?.insts[site.origin],
        )
    }
}
