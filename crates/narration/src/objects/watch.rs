//! Watches a run for the beginnings and ends of objects.
//!
//! An object begins with a call of its constructor. One that has none, such as `Guard g{"name"}`,
//! is known from the first state that would destroy it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use trylevel_names::is_new;
use trylevel_sim::layout::STACK;
use trylevel_sim::tables::ThrowInfo;
use trylevel_sim::{End, Event, Exception, HeapChange, Personality, Process, Record, Site};
use trylevel_x86::machine::Reg;

use super::classes::{Classes, Special};
use super::life::{Fate, Home, Life, Miss, Role};
use crate::Loaded;

pub(super) struct Watch<'a> {
    pub(super) loaded: &'a Loaded<'a>,
    pub(super) classes: &'a Classes,
    pub lives: Vec<Life>,
    /// Those that have not ended, by address. Here and below, a `usize` indexes `lives`.
    pub(super) living: BTreeSet<(u32, usize)>,
    /// Those whose constructors are running, with the number of frames at the time.
    pub(super) constructing: Vec<(usize, usize)>,
    /// What the user's `new` has made, in order, less those whose leak an exception would explain.
    pub(super) uninterrupted: Vec<usize>,
    /// For each frame, the step at which it began.
    pub(super) entered: Vec<u32>,
    /// For each frame, all that have lived in it.
    pub(super) residents: Vec<Vec<usize>>,
    /// For each block of the heap, its end and all that have lived in it.
    blocks: BTreeMap<u32, (u32, Vec<usize>)>,
    /// For each node, the state that the compiler last wrote, and whether a switch changed that.
    pub(super) states: FxHashMap<u32, (i32, bool)>,
    /// Objects that only a state has told of, with their record.
    suspected: Vec<(usize, Record)>,
    /// What began the last unwind. A `longjmp` has no exception.
    pub(super) cause: Option<Exception>,
    /// How the process was going to end, before a handler of its own took over.
    pub(super) doom: Option<End>,
    pub is_noexcept_to_blame: bool,
    /// For each call that has thrown, caught in its own function or not, whether that skipped a `delete`.
    pub(super) skips_delete: FxHashMap<(Site, bool), bool>,
}

impl<'a> Watch<'a> {
    pub fn new(loaded: &'a Loaded<'a>, classes: &'a Classes) -> Self {
        Self {
            loaded,
            classes,
            lives: Vec::new(),
            living: BTreeSet::new(),
            constructing: Vec::new(),
            uninterrupted: Vec::new(),
            entered: Vec::new(),
            residents: Vec::new(),
            blocks: BTreeMap::new(),
            states: FxHashMap::default(),
            suspected: Vec::new(),
            cause: None,
            doom: None,
            is_noexcept_to_blame: false,
            skips_delete: FxHashMap::default(),
        }
    }

    pub fn step(&mut self, process: &mut Process) {
        let may_call = process.next_instruction().is_none_or(|it| it.call.is_some());
        let (depth_before, came_from) = (process.frames().len(), process.cpu().eip);
        let last_call = process.frames().next_back().map_or(0, |frame| frame.call);
        let event = process.step();
        self.leave_frames(process, depth_before);
        for &change in process.heap_changes() {
            self.change_heap(process, change, came_from, last_call);
        }
        if may_call && process.end().is_none() {
            let this = process.cpu().get(Reg::Ecx);
            match self.classes.at(process.image(), process.cpu().eip) {
                Some(Special::Constructor(class)) => self.construct(process, class, this),
                Some(Special::Destructor(class)) => self.destroy(process, class, this),
                None => {}
            }
        }
        match event {
            Some(Event::Store { record, written, new, .. }) => {
                self.states.insert(record.node, (written, new != written));
                self.suspect(process, record, written);
            }
            Some(Event::Raise { exception, .. } | Event::Rethrow { exception }) => {
                self.cause = Some(exception);
                self.confirm_suspects();
                self.mark_thrown(process, exception);
            }
            Some(Event::LongJump { .. }) => {
                self.cause = None;
                self.confirm_suspects();
            }
            Some(Event::End(end)) => {
                self.confirm_suspects();
                self.finish(process, end);
            }
            Some(event) => self.note_unwinding(process, event),
            None => {}
        }
    }

    fn leave_frames(&mut self, process: &Process, depth_before: usize) {
        let (depth, now) = (process.frames().len(), process.steps());
        while let Some((index, own_depth)) = self.constructing.pop_if(|it| it.1 > depth) {
            if own_depth == depth_before {
                self.lives[index].built = Some(now);
            } else {
                self.end(index, now, Fate::Unfinished { by_throw: false });
            }
        }
        self.entered.resize(depth, now);
        while self.residents.len() > depth {
            let residents = self.residents.pop().unwrap_or_default();
            self.evict(residents, now, Miss::Dropped);
        }
    }

    fn change_heap(&mut self, process: &Process, change: HeapChange, allocator: u32, call: u32) {
        match change {
            HeapChange::Allocated { block, size } => {
                self.blocks.insert(block, (block + size.max(1), Vec::new()));
                if process.image().function_name(allocator).is_some_and(is_new)
                    && let Some(site) = self.users_call(call)
                {
                    // The frame of `new` is gone by now, so the stack no longer says who called it.
                    let index = self.begin_at(process, None, block, Role::Shown, Some(site));
                    let life = &mut self.lives[index];
                    (life.built, life.allocated_at) = (Some(process.steps()), Some(site));
                    self.uninterrupted.push(index);
                }
            }
            HeapChange::Freed { block } => {
                let (_, residents) = self.blocks.remove(&block).unwrap_or_default();
                self.evict(residents, process.steps(), Miss::Freed);
            }
        }
    }

    /// Their memory is given up. That is a miss for any that still had a destructor to come.
    fn evict(&mut self, residents: Vec<usize>, now: u32, otherwise: Miss) {
        for index in residents {
            self.lives[index].vanished.get_or_insert(now);
            let life = &self.lives[index];
            let miss = Fate::Missed(life.passed_over.unwrap_or(otherwise));
            self.end(index, now, if self.is_due(life) { miss } else { Fate::Destroyed });
        }
    }

    /// Whether its destructor has yet to be called. Clang leaves out the call for a local whose
    /// destructor it can tell does nothing.
    pub(super) fn is_due(&self, life: &Life) -> bool {
        let Some(class) = life.class.as_deref().filter(|_| life.end.is_none()) else {
            return false;
        };
        match life.home {
            Home::Frame { unit, .. } if life.thrown.is_none() => {
                self.classes.is_destroyed_in(&self.loaded.image, unit, class)
            }
            _ => self.classes.has_destructor(class),
        }
    }

    fn construct(&mut self, process: &Process, class: &Rc<str>, address: u32) {
        let (home, depth) = (self.home_of(process, address), process.frames().len());
        if !self.classes.has_destructor(class) && !matches!(home, Home::Heap { .. }) {
            return;
        }
        if let Some(old) = self.find(class, address) {
            // An object counts as finished once a constructor that another delegates to has returned.
            if let Some(running) = self.constructing.last_mut().filter(|it| it.0 == old) {
                running.1 = depth;
                return;
            }
            self.evict(vec![old], process.steps(), Miss::Dropped);
        }
        let running = self.constructing.iter().rev().take(64).map(|&(index, _)| &self.lives[index]);
        let is_part = running.take_while(|it| it.home == home).any(|it| it.role == Role::Shown);
        let caller = process.frames().next_back().map_or(0, |frame| frame.call);
        // `make_unique` builds its result in the frame of its caller.
        let is_local = matches!(home, Home::Frame { unit, .. } if !self.loaded.is_of_library(unit));
        let is_users = is_local || !class.starts_with("std::") || self.users_call(caller).is_some();
        let role = if is_users && !is_part { Role::Shown } else { Role::Hidden };
        let index = self.begin(process, Some(class.clone()), address, role);
        self.constructing.push((index, depth));
    }

    fn destroy(&mut self, process: &Process, class: &str, this: u32) {
        // A virtual destructor may be given the address of a base.
        let home = self.home_of(process, this);
        let below = self.living.range(..(this, 0)).rev().map(|&(_, index)| index);
        let mut around = below.take_while(|&index| self.lives[index].home == home).take(64);
        let around = || around.find(|&index| self.lives[index].class.as_deref() == Some(class));
        if let Some(index) = self.find(class, this).or_else(around) {
            self.confirm(index);
            self.end(index, process.steps(), Fate::Destroyed);
        }
    }

    /// The funclets that an unwind from this state would call.
    pub(super) fn cleanups(&self, record: Record, state: i32) -> impl Iterator<Item = u32> {
        let info = record.function.and_then(|unit| self.loaded.func_info(unit));
        let row = move |state: i32| {
            let info = info.filter(|info| (state as u32) < info.states)?;
            info.unwind_row(self.loaded.image.memory(), state as u32).ok()
        };
        std::iter::successors(row(state), move |it| row(it.parent)).filter_map(|it| it.cleanup)
    }

    /// The locals that those would destroy: their addresses and classes.
    fn listed(&self, record: Record, state: i32) -> impl Iterator<Item = (u32, Rc<str>)> {
        let destroyed = |funclet| self.classes.destroyed_by(&self.loaded.image, funclet);
        let ebp = record.ebp(Personality::Cxx);
        let locals = self.cleanups(record, state).flat_map(destroyed);
        locals.map(move |(offset, class)| (ebp.wrapping_add_signed(offset), class))
    }

    fn suspect(&mut self, process: &Process, record: Record, state: i32) {
        let unknown: Vec<_> = self
            .listed(record, state)
            .take_while(|(at, class)| self.find(class, *at).is_none())
            .collect();
        for (address, class) in unknown.into_iter().rev() {
            let index = self.begin(process, Some(class), address, Role::Suspected);
            (self.lives[index].built, self.lives[index].made_at) = (Some(process.steps()), None);
            self.suspected.push((index, record));
        }
    }

    /// A store may come early, but the state is true when an exception comes.
    fn confirm_suspects(&mut self) {
        for (index, record) in std::mem::take(&mut self.suspected) {
            let (life, (state, _)) = (&self.lives[index], self.states[&record.node]);
            if life.end.is_none() && self.listed(record, state).any(|(at, _)| at == life.address) {
                self.confirm(index);
            }
        }
    }

    fn confirm(&mut self, index: usize) {
        let life = &mut self.lives[index];
        if let (Role::Suspected, Home::Frame { unit, .. }) = (life.role, life.home) {
            life.role = if self.loaded.is_of_library(unit) { Role::Hidden } else { Role::Shown };
        }
    }

    fn mark_thrown(&mut self, process: &Process, exception: Exception) {
        let Exception::Cxx { object, info } = exception else { return };
        let destructor = ThrowInfo::read(process.memory(), info).ok().and_then(|it| it.destructor);
        let special = destructor.and_then(|it| self.classes.at(process.image(), it));
        let Some(Special::Destructor(class)) = special else { return };
        let index = match self.find(class, object) {
            Some(index) => index,
            None => self.begin(process, Some(class.clone()), object, Role::Shown),
        };
        let life = &mut self.lives[index];
        life.role = Role::Shown;
        life.built.get_or_insert(process.steps());
        life.thrown.get_or_insert(process.steps());
    }

    fn begin(
        &mut self,
        process: &Process,
        class: Option<Rc<str>>,
        address: u32,
        role: Role,
    ) -> usize {
        let made_at = process.frames().rev().take(64).find_map(|frame| self.users_call(frame.call));
        self.begin_at(process, class, address, role, made_at)
    }

    fn begin_at(
        &mut self,
        process: &Process,
        class: Option<Rc<str>>,
        address: u32,
        role: Role,
        made_at: Option<Site>,
    ) -> usize {
        let (index, home) = (self.lives.len(), self.home_of(process, address));
        let mut allocated_at = None;
        match home {
            Home::Frame { depth, .. } => {
                self.residents.resize_with(self.residents.len().max(depth + 1), Vec::new);
                self.residents[depth].push(index);
            }
            Home::Heap { block } => {
                let residents = &mut self.blocks.entry(block).or_default().1;
                residents.push(index);
                // Until now the block stood for itself.
                let first = residents[0];
                if let Some(bare) = self.lives.get_mut(first).filter(|it| it.class.is_none()) {
                    (bare.role, allocated_at) = (Role::Hidden, bare.allocated_at);
                    self.uninterrupted.push(index);
                }
            }
            Home::Static => {}
        }
        self.living.insert((address, index));
        self.lives.push(Life {
            class,
            address,
            home,
            made_at,
            allocated_at,
            role,
            begun: process.steps(),
            built: None,
            thrown: None,
            end: None,
            vanished: None,
            passed_over: None,
            interrupted_at: None,
        });
        index
    }

    /// Only the first end counts.
    pub(super) fn end(&mut self, index: usize, now: u32, fate: Fate) {
        self.living.remove(&(self.lives[index].address, index));
        self.lives[index].end.get_or_insert((now, fate));
    }

    fn find(&self, class: &str, address: u32) -> Option<usize> {
        let here = self.living.range((address, 0)..=(address, usize::MAX));
        here.map(|&(_, index)| index)
            .find(|&index| self.lives[index].class.as_deref() == Some(class))
    }

    fn home_of(&self, process: &Process, address: u32) -> Home {
        let in_frame = || {
            let (depth, frame) = process.frames().enumerate().rfind(|(_, it)| it.top > address)?;
            let unit = process.image().instruction(frame.pc)?.unit;
            let (layout, offset) =
                (&process.image().unit(unit).frame, address.wrapping_sub(frame.ebp));
            let slot = layout.slot_at(offset as i32).map(|slot| slot.offset);
            let slot = layout.slots.iter().position(|it| Some(it.offset) == slot);
            Some(Home::Frame { depth, unit, slot })
        };
        match self.blocks.range(..=address).next_back() {
            Some((&block, &(end, _))) if address < end => Home::Heap { block },
            _ if STACK.contains(&address) => in_frame().unwrap_or(Home::Static),
            _ => Home::Static,
        }
    }

    /// The call at this address, if it is in the user's own code.
    pub(super) fn users_call(&self, address: u32) -> Option<Site> {
        let site = self.loaded.image.instruction(address)?.site()?;
        (!self.loaded.is_of_library(site.unit)).then_some(site)
    }
}
