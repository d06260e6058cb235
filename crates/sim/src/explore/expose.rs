//! The search for a throw that shows what a switch changes, and what it means to find none.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use trylevel_x86::machine::{Mem, Op, Operand, Reg, Role};

use super::search::Search;
use super::{COST_OF_A_DETOUR, THOROUGH};
use crate::compare::{Comparison, Parting, compare};
use crate::event::{Event, Moment};
use crate::image::{Image, Instruction, Site};
use crate::layout::INSTRUCTION_SIZE;
use crate::scenario::{Scenario, Switch};

pub enum Exposure {
    /// In this scenario the switches change what happens.
    Shown(Box<(Scenario, Parting)>),
    /// Every call that runs in the changed state was made to raise all that it can, and nothing changed.
    Harmless,
    /// No way was found to any of the switches.
    NotReached,
    /// Nothing changed in what was tried, but that was not everything.
    Unsettled,
}

/// Looks for a scenario in which the switches of `given` change what happens. One of `shares` such
/// searches takes at most that share of a fixed number of steps.
pub fn exposing(image: &Rc<Image>, given: &Scenario, shares: usize) -> Exposure {
    const IN_ALL: u32 = 12 * THOROUGH;
    let steps = THOROUGH.min(IN_ALL / shares.max(1) as u32);
    let mut exposer = Exposer {
        image,
        switches: &given.switches,
        search: Search::new(image, steps, COST_OF_A_DETOUR),
        is_reached: false,
    };
    match exposer.search(given) {
        Some(exposure) => exposure,
        None if exposer.is_reached => Exposure::Unsettled,
        None => Exposure::NotReached,
    }
}

struct Exposer<'a> {
    image: &'a Image,
    switches: &'a [Switch],
    search: Search<'a>,
    is_reached: bool,
}

impl Exposer<'_> {
    fn search(&mut self, given: &Scenario) -> Option<Exposure> {
        let mut units: Vec<u32> = self.switches.iter().map(|switch| switch.site.unit).collect();
        units.dedup();
        self.search.start_from(given, &units);
        let (mut untried, mut tried) = (self.calls_to_try(), FxHashSet::default());
        loop {
            let attempt = self.search.next()?;
            let trial = self.search.run(&attempt.scenario)?;
            if !self.search.is_new(&trial) {
                continue;
            }
            if trial.moments.iter().any(|moment| self.passes_switch(moment)) {
                self.is_reached = true;
                if let Some(shown) = self.difference(&attempt.scenario, &trial.moments)? {
                    return Some(shown);
                }
            }
            for call in trial.calls.iter().filter(|call| call.step >= attempt.since) {
                let is_affected = call.approach.store.is_some_and(|it| self.is_switched(it.0));
                if !is_affected || !tried.insert((call.site, call.approach)) {
                    continue;
                }
                let outcomes = self.search.exceptions(call);
                for outcome in outcomes.into_iter().filter(|_| !call.is_machinery) {
                    let scenario = call.doing(outcome, &attempt.scenario);
                    let plain = self.search.moments(&scenario.without_switches())?;
                    if let Some(shown) = self.difference(&scenario, &plain)? {
                        return Some(shown);
                    }
                }
                untried.iter_mut().for_each(|untried| _ = untried.remove(&call.site));
            }
            if self.is_reached && untried.as_ref().is_some_and(FxHashSet::is_empty) {
                return Some(Exposure::Harmless);
            }
            self.search.add_mends(&attempt, &trial, |_| true);
            self.search.add_turns(&attempt, &trial, |_| true);
            self.search.add_throws(&attempt, &trial, |call| units.contains(&call.site.unit));
        }
    }

    /// `None` once the steps are used up.
    fn difference(&mut self, scenario: &Scenario, plain: &[Moment]) -> Option<Option<Exposure>> {
        Some(match compare(plain, &self.search.moments(scenario)?) {
            Comparison::Parts(parting) => Some(Exposure::Shown((scenario.clone(), parting).into())),
            Comparison::Same(_) => None,
        })
    }

    fn is_switched(&self, site: Site) -> bool {
        self.switches.iter().any(|switch| switch.site == site)
    }

    fn passes_switch(&self, moment: &Moment) -> bool {
        let site = || self.image.instruction(moment.pc).and_then(Instruction::site);
        matches!(moment.event, Event::Store { .. } | Event::Unlink { .. })
            && site().is_some_and(|site| self.is_switched(site))
    }

    /// The calls that can raise between a changed store and the next one. `None` if trying them all
    /// would settle nothing: a store that is left out keeps whatever state came before it, and where
    /// the function sees faults, an access to memory can raise as well.
    fn calls_to_try(&self) -> Option<FxHashSet<Site>> {
        let (image, mut calls) = (self.image, FxHashSet::default());
        let [Switch { site, value: Some(_) }] = *self.switches else { return None };
        let is_store = |it: &Instruction| it.role.state().is_some();
        let stores =
            image.code_of(site.unit).filter(|(_, it)| it.site() == Some(site) && is_store(it));
        let mut ahead: Vec<u32> = stores.map(|(address, _)| address + INSTRUCTION_SIZE).collect();
        let (sees_faults, mut seen) = (!image.ignores_faults(site.unit), FxHashSet::default());
        let is_seh = image.personality(site.unit) != Some(trylevel_win32::Personality::Cxx);
        while let Some(address) = ahead.pop() {
            let here =
                image.instruction(address).filter(|it| it.unit == site.unit && !is_store(it));
            let Some(here) = here.filter(|_| seen.insert(address)) else { continue };
            if sees_faults && may_fault(here) {
                return None;
            }
            if here.call.is_some_and(|call| call.may_unwind || is_seh) {
                calls.extend(here.site());
            }
            match (here.op(), here.inst.src) {
                (Op::Jmp, _) if here.call.is_some() => {}
                (Op::Jmp | Op::JmpIf(_), Operand::Imm(to)) => ahead.push(to.offset as u32),
                (Op::Jmp, Operand::Mem(table)) => ahead.extend(image.cases(table)),
                (Op::Jmp, _) => return None,
                _ => {}
            }
            if !matches!(here.op(), Op::Jmp | Op::Ret | Op::Int3 | Op::Ud2) {
                ahead.push(address + INSTRUCTION_SIZE);
            }
        }
        Some(calls)
    }
}

fn may_fault(instruction: &Instruction) -> bool {
    let inst = instruction.inst;
    let is_through_pointer = |operand| matches!(operand, Operand::Mem(Mem { base: Some(base), .. }) if base != Reg::Ebp && base != Reg::Esp);
    let accesses = inst.op != Op::Lea && [inst.dst, inst.src].into_iter().any(is_through_pointer);
    instruction.role == Role::Ordinary && (accesses || matches!(inst.op, Op::Div | Op::Idiv))
}
