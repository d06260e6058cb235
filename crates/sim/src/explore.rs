//! Searching for a scenario: one that is worth watching, or one that exposes a switch.
//!
//! A scenario is tried by running it. Each call that it makes after its last rule has acted can be
//! given one more rule, and that makes the scenarios to try next. So the simplest come first, and a
//! second throw can reach the code in a catch that the first one led to.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_x86::machine::{Op, Operand, ParameterKind, Region, Returns};

use crate::chain::Scheme;
use crate::compare::{Comparison, Parting, compare};
use crate::event::{End, Event, code};
use crate::image::{Image, Instruction, Site};
use crate::process::Process;
use crate::recording::Moment;
use crate::scenario::{Outcome, Rule, Scenario, Value};
use crate::tables::FuncInfo;

/// A search gives up after this many steps, all its trials together.
const SEARCH_STEPS: u32 = 2_000_000;
/// What a trial is charged at least, for setting up.
const TRIAL_COST: u32 = 1000;
const TRIAL_STEPS: u32 = 100_000;
const MOST_ADDED_RULES: usize = 4;

/// A scenario for the entry that shows as much as one throw can: a handler if any can be reached,
/// and many cleanups on the way. If the program throws by itself, it is left to.
pub fn worth_watching(image: &Rc<Image>, entry: u32, outer_frame: bool) -> Scenario {
    let plain = Scenario { outer_frame, ..Scenario::plain(entry) };
    let is_program = image.unit(entry).name == "main";
    if is_program && !calls_undefined(image) {
        return plain;
    }
    let mut search = Search::new(image, SEARCH_STEPS / 8);
    search.queue.push_back((plain.clone(), 0));
    if !is_program {
        search.queue.clear();
        search.add_variants(&plain);
    }
    let has_handler = image.code_of(entry).any(|(_, instruction)| {
        matches!(image.line(instruction).region, Region::Catch | Region::Except)
    });
    let (mut best, mut best_score, mut best_depth) = (None, Score::default(), 0);
    while let Some((scenario, depth)) = search.queue.pop_front() {
        // More rules are only worth it to reach something that fewer could not.
        let content = best_score.handler || !has_handler && best_score.cleanups > 0;
        if content && depth > best_depth {
            break;
        }
        let Some(trial) = search.run(&scenario) else { break };
        let score = Score::of(&trial.moments);
        if best.is_none() || score > best_score {
            (best, best_score, best_depth) = (Some(scenario.clone()), score, depth);
        }
        if !scenario.rules.iter().any(|rule| !matches!(rule.outcome, Outcome::Return(_))) {
            let scenario = Scenario { outer_frame: true, ..scenario };
            search.add_rules(&scenario, depth, &trial, |call| {
                call.undefined || !is_program && call.site.unit == entry
            });
        }
    }
    best.unwrap_or(plain)
}

fn calls_undefined(image: &Image) -> bool {
    let mut code = (0..image.units().len() as u32).flat_map(|unit| image.code_of(unit));
    code.any(|(_, instruction)| {
        instruction.call.is_some()
            && image.target(instruction).is_some_and(|to| image.is_undefined(to))
    })
}

/// How instructive a run is. Earlier fields count for more.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Score {
    ends_well: bool,
    handler: bool,
    cleanups: usize,
    throws: bool,
}

impl Score {
    fn of(moments: &[Moment]) -> Self {
        let events = || moments.iter().map(|moment| moment.event);
        let ends_well = match events().next_back() {
            Some(Event::End(End::Exited(_) | End::Returned)) => true,
            // A fault that escapes is more likely a bad argument than what the snippet is about.
            Some(Event::End(End::Escaped(exception))) => {
                exception.code() == code::CXX || events().any(Event::enters_cleanup)
            }
            _ => false,
        };
        Self {
            ends_well,
            handler: events().any(Event::enters_handler),
            cleanups: events().filter(|event| event.enters_cleanup()).count(),
            throws: events().any(Event::is_throw),
        }
    }
}

/// A scenario in which the switches of `given` change what happens, and how they do.
/// Finding none is no proof that there is none.
pub fn exposing(image: &Rc<Image>, given: &Scenario) -> Option<(Scenario, Parting)> {
    let mut units: Vec<u32> = given.switches.iter().map(|switch| switch.site.unit).collect();
    units.sort_unstable();
    units.dedup();

    let mut search = Search::new(image, SEARCH_STEPS);
    let mut start = Scenario { outer_frame: true, ..given.clone() };
    start.rules.retain(|rule| matches!(rule.outcome, Outcome::Return(_)));
    search.queue.push_back((start, 0));
    for &entry in &units {
        let switches = given.switches.clone();
        search.add_variants(&Scenario { outer_frame: true, switches, ..Scenario::plain(entry) });
    }
    while let Some((scenario, depth)) = search.queue.pop_front() {
        let (plain, switched) = (search.run(&scenario.without_switches())?, search.run(&scenario)?);
        if let Comparison::Parts(parting) = compare(&plain.moments, &switched.moments) {
            return Some((scenario, parting));
        }
        search.add_rules(&scenario, depth, &plain, |call| units.contains(&call.site.unit));
    }
    None
}

struct Search<'a> {
    image: &'a Rc<Image>,
    /// Scenarios to try, each with the number of rules that the search has added to it.
    queue: VecDeque<(Scenario, usize)>,
    /// The calls that have been given rules, each with the call that came before it.
    tried: FxHashSet<(Option<Site>, Site)>,
    steps_left: u32,
}

struct Trial {
    moments: Vec<Moment>,
    /// The calls that were made after the last rule with a time had acted.
    calls: Vec<CallMade>,
}

struct CallMade {
    site: Site,
    address: u32,
    time: u32,
    /// The previous call of the same function.
    after: Option<Site>,
    undefined: bool,
}

impl<'a> Search<'a> {
    fn new(image: &'a Rc<Image>, steps_left: u32) -> Self {
        Self { image, queue: VecDeque::new(), tried: FxHashSet::default(), steps_left }
    }

    fn run(&mut self, scenario: &Scenario) -> Option<Trial> {
        self.steps_left = self.steps_left.checked_sub(TRIAL_COST)?;
        let limited = Scenario { step_limit: TRIAL_STEPS, ..scenario.clone() };
        let mut process = Process::new(self.image.clone(), limited);
        let mut trial = Trial { moments: Vec::new(), calls: Vec::new() };
        let (mut times, mut previous) = (FxHashMap::default(), FxHashMap::default());
        while process.end().is_none() {
            let pc = process.cpu().eip;
            let site = process
                .next_instruction()
                .filter(|next| next.call.is_some())
                .and_then(Instruction::site);
            let event = process.step();
            trial.moments.extend(event.map(|event| Moment {
                step: process.steps(),
                pc,
                printed: 0,
                event,
            }));
            let Some(site) = site else { continue };
            let time = *times.entry(site).and_modify(|time| *time += 1).or_insert(1);
            let (after, undefined) =
                (previous.insert(site.unit, site), self.image.is_undefined(process.cpu().eip));
            trial.calls.push(CallMade { site, address: pc, time, after, undefined });
            if scenario.rules.iter().any(|rule| rule.site == site && rule.time == Some(time)) {
                trial.calls.clear();
            }
        }
        self.steps_left = self.steps_left.saturating_sub(process.work() as u32);
        Some(trial)
    }

    /// Queues the scenario with arguments that are likely to take different paths.
    fn add_variants(&mut self, scenario: &Scenario) {
        const MOST_NUMBERS: usize = 12;
        let mut numbers = vec![1, 0, 2, -1];
        for (_, instruction) in self.image.code_of(scenario.entry) {
            if let (Op::Cmp, Operand::Imm(bound)) = (instruction.inst.op, instruction.inst.src) {
                let near = [0, 1, -1].map(|by| i64::from(bound.offset) + by);
                let fresh: Vec<_> =
                    near.into_iter().filter(|number| !numbers.contains(number)).collect();
                numbers.extend(fresh.into_iter().take(MOST_NUMBERS - numbers.len()));
            }
        }
        let with_scratch = numbers.into_iter().map(|number| (number, Value::Scratch));
        let mut last = None;
        for (number, pointer) in with_scratch.chain([(1, Value::Object), (1, Value::Integer(0))]) {
            let parameters = self.image.unit(scenario.entry).parameters.iter();
            let arguments = parameters.map(|parameter| match parameter.kind {
                ParameterKind::Integer | ParameterKind::Float => Value::Integer(number),
                ParameterKind::Pointer => pointer.clone(),
                ParameterKind::Result => Value::Scratch,
                ParameterKind::Memory => Value::Integer(0),
            });
            let variant = Scenario { arguments: arguments.collect(), ..scenario.clone() };
            if last.replace(variant.clone()).is_none_or(|last| last != variant) {
                self.queue.push_back((variant, 0));
            }
        }
    }

    /// Queues the scenario with one more rule, for each chosen call that has not had its turn.
    fn add_rules(
        &mut self,
        scenario: &Scenario,
        depth: usize,
        trial: &Trial,
        chosen: impl Fn(&CallMade) -> bool,
    ) {
        // A callee that is only declared makes a more natural thrower than one that is defined.
        let (undefined, defined): (Vec<_>, Vec<_>) =
            trial.calls.iter().partition(|call| call.undefined);
        for call in undefined.into_iter().chain(defined) {
            if depth == MOST_ADDED_RULES
                || !chosen(call)
                || !self.tried.insert((call.after, call.site))
            {
                continue;
            }
            for outcome in self.outcomes(call) {
                let mut child = scenario.clone();
                child.rules.insert(0, Rule { site: call.site, time: Some(call.time), outcome });
                self.queue.push_back((child, depth + 1));
            }
        }
    }

    /// What the call could do without breaking a promise that the compiler relied on.
    fn outcomes(&self, made: &CallMade) -> Vec<Outcome> {
        const MOST_TYPES: usize = 8;
        let image = self.image;
        let Some((instruction, call)) =
            image.instruction(made.address).and_then(|at| Some((at, at.call?)))
        else {
            return Vec::new();
        };
        let mut outcomes = Vec::new();
        let is_runtime = !made.undefined
            && image.target(instruction).is_some_and(|to| image.is_exception_routine(to));
        if image.line(instruction).region == Region::Cleanup || is_runtime {
            return outcomes;
        }
        let sees_faults = match image.scheme(made.site.unit) {
            Some(Scheme::Cxx) => {
                let info = image
                    .table_of(made.site.unit)
                    .map(|table| FuncInfo::read(image.memory(), table));
                call.may_unwind && matches!(info, Some(Ok(FuncInfo { cxx_only: false, .. })))
            }
            Some(Scheme::Seh3 | Scheme::Seh4) => true,
            None => call.may_unwind,
        };
        let types = image.throwables().len();
        let throws = (0..types).filter(|&index| index < MOST_TYPES || index + 1 == types);
        let throws = throws.filter(|_| call.may_unwind).map(Outcome::Throw);
        let faults = [code::ACCESS_VIOLATION, code::DIVIDE_BY_ZERO]
            .into_iter()
            .filter(|_| sees_faults)
            .map(Outcome::Fault);
        // Code that knows no C++ type is most likely C, where things go wrong by faulting.
        if types == 1 && image.scheme(made.site.unit).is_some_and(|scheme| scheme != Scheme::Cxx) {
            outcomes.extend(faults.chain(throws));
        } else {
            outcomes.extend(throws.chain(faults));
        }
        match call.returns {
            Returns::Integer if made.undefined => {
                outcomes.push(Outcome::Return(Some(Value::Integer(1))))
            }
            Returns::Pointer if made.undefined => {
                outcomes.push(Outcome::Return(Some(Value::Object)))
            }
            _ => {}
        }
        outcomes
    }
}
