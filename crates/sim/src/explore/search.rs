//! The order in which scenarios are tried.
//!
//! A scenario is tried by running it, and that shows what to try next. A branch can be turned the
//! other way by changing the inputs that it tested. A call can be made to throw, which leads to the
//! code in a catch. A null pointer that faulted can be given something to point at. Each change has a
//! cost and the cheapest scenario is next, so the one that is found is about as simple as can be.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_win32::Personality;
use trylevel_x86::machine::{Op, Operand, ParameterKind};

use super::solve::solve;
use super::terms::{Input, Kind, Source};
use super::trial::{Approach, CallMade, ForkPlace, Mend, Trial};
use crate::event::{Moment, code};
use crate::image::{Image, Site};
use crate::process::Process;
use crate::scenario::{Outcome, Rule, Scenario, Value};

/// What a trial is charged for setting up, and the most that it may run, in steps.
const TRIAL_COST: u32 = 500;
const TRIAL_STEPS: u32 = 100_000;
const TERMS_PER_STEP: usize = 8;
const MOST_RULES: usize = 24;
const MOST_THROWS: usize = 6;
/// A branch is turned again in other scenarios, since what follows may depend on two of them.
const MOST_TURNS: u32 = 6;
const COST_OF_TURNING_AGAIN: u32 = 3;

pub(super) struct Search<'a> {
    image: &'a Rc<Image>,
    /// By cost, and then in the order of their arrival.
    queue: BTreeMap<(u32, u32), Attempt>,
    arrivals: u32,
    /// What a throw costs. Turning a branch costs 1.
    cost_of_throw: u32,
    /// The calls that have been made to throw. One gets another turn when it is reached in a new way.
    thrown: FxHashSet<(Site, Approach)>,
    turned: FxHashMap<ForkPlace, u32>,
    routes: FxHashSet<u64>,
    steps_left: u32,
}

pub(super) struct Attempt {
    pub scenario: Scenario,
    pub cost: u32,
    /// Before this step it runs as the attempt that it was made from, so nothing there is new.
    pub since: u32,
}

impl<'a> Search<'a> {
    pub fn new(image: &'a Rc<Image>, steps_left: u32, cost_of_throw: u32) -> Self {
        Self {
            image,
            queue: BTreeMap::new(),
            arrivals: 0,
            cost_of_throw,
            thrown: FxHashSet::default(),
            turned: FxHashMap::default(),
            routes: FxHashSet::default(),
            steps_left,
        }
    }

    pub fn next(&mut self) -> Option<Attempt> {
        self.queue.pop_first().map(|(_, attempt)| attempt)
    }

    pub fn add(&mut self, scenario: Scenario) {
        if self.queue.values().all(|queued| queued.scenario != scenario) {
            self.push(Attempt { scenario, cost: 0, since: 0 });
        }
    }

    fn push(&mut self, attempt: Attempt) {
        if attempt.scenario.rules.len() <= MOST_RULES {
            self.arrivals += 1;
            self.queue.insert((attempt.cost, self.arrivals), attempt);
        }
    }

    /// Queues `given` without its exceptions, and then direct calls of the functions of interest.
    pub fn start_from(&mut self, given: &Scenario, units: &[u32]) {
        let mut calm = Scenario { outer_frame: true, ..given.clone() };
        calm.rules.retain(|rule| !rule.outcome.raises());
        self.add(calm.clone());
        for &entry in units {
            self.add_variants(&Scenario { entry, rules: Vec::new(), ..calm.clone() });
        }
    }

    /// Runs the scenario without its switches, unless the search has used up its steps.
    pub fn run(&mut self, scenario: &Scenario) -> Option<Trial> {
        self.steps_left = self.steps_left.checked_sub(TRIAL_COST)?;
        let scenario = Scenario { step_limit: TRIAL_STEPS, ..scenario.without_switches() };
        let trial = Trial::of(self.image, scenario);
        self.charge(trial.work);
        Some(trial)
    }

    /// Only the events of a run, which is quicker.
    pub fn moments(&mut self, scenario: &Scenario) -> Option<Vec<Moment>> {
        self.steps_left = self.steps_left.checked_sub(TRIAL_COST)?;
        let scenario = Scenario { step_limit: TRIAL_STEPS, ..scenario.clone() };
        let (mut process, mut moments) = (Process::new(self.image.clone(), scenario), Vec::new());
        process.run(|_, moment| moments.push(moment));
        self.charge(process.work());
        Some(moments)
    }

    fn charge(&mut self, steps: u64) {
        self.steps_left = self.steps_left.saturating_sub(steps.min(TRIAL_STEPS.into()) as u32);
    }

    /// Whether no earlier trial ran the same instructions.
    pub fn is_new(&mut self, trial: &Trial) -> bool {
        self.routes.insert(trial.route)
    }

    /// Queues the scenario with several lists of arguments, likely to take different paths.
    pub fn add_variants(&mut self, scenario: &Scenario) {
        let numbers =
            self.telling_numbers(scenario.entry).into_iter().map(|it| (it, Value::Scratch));
        for (number, pointer) in numbers.chain([(1, Value::Integer(0))]) {
            let parameters = self.image.unit(scenario.entry).parameters.iter();
            let arguments = parameters.map(|parameter| match parameter.kind {
                ParameterKind::Integer | ParameterKind::Float => Value::Integer(number),
                ParameterKind::Pointer => pointer.clone(),
                ParameterKind::Result => Value::Scratch,
                ParameterKind::Memory => Value::Integer(0),
            });
            self.add(Scenario { arguments: arguments.collect(), ..scenario.clone() });
        }
    }

    /// A few small numbers, and those near any that the function or its callees compare with.
    /// They help where no branch tests the argument itself, as when it counts a loop's rounds.
    fn telling_numbers(&self, unit: u32) -> Vec<i64> {
        const MOST_NUMBERS: usize = 16;
        const MOST_CALLEES: usize = 8;
        let (image, mut numbers) = (self.image, vec![1, 0, 2, -1]);
        let calls = image.code_of(unit).filter(|(_, instruction)| instruction.call.is_some());
        let callees =
            calls.filter_map(|(_, call)| Some(image.instruction(image.target(call)?)?.unit));
        for unit in [unit].into_iter().chain(callees.take(MOST_CALLEES)) {
            for (_, instruction) in image.code_of(unit) {
                let (Op::Cmp, Operand::Imm(bound)) = (instruction.op(), instruction.inst.src)
                else {
                    continue;
                };
                for number in [0, 1, -1].map(|by| i64::from(bound.offset) + by) {
                    if numbers.len() < MOST_NUMBERS && !numbers.contains(&number) {
                        numbers.push(number);
                    }
                }
            }
        }
        numbers
    }

    /// Queues the scenario with each of its faults avoided, as far as free inputs can do that.
    pub fn add_mends(&mut self, from: &Attempt, trial: &Trial, is_free: impl Fn(Source) -> bool) {
        const MOST_MENDS: usize = 4;
        let inputs = &trial.trace.terms.inputs;
        let is_possible = |mend: &&Mend| is_free(inputs[mend.input].source);
        for mend in trial.mends.iter().rev().filter(is_possible).take(MOST_MENDS) {
            let scenario = self.mended(&from.scenario, trial, mend);
            self.push(Attempt { scenario, cost: from.cost, since: from.since.min(mend.step) });
        }
    }

    pub fn mended(&self, scenario: &Scenario, trial: &Trial, mend: &Mend) -> Scenario {
        let (inputs, mut scenario) = (&trial.trace.terms.inputs, scenario.clone());
        // It is simpler to say that a pointer leads to an object than to spell out its vftable.
        let object = match inputs[mend.input].source {
            Source::Read { from, .. } if mend.value == Value::Vftable => inputs
                .iter()
                .find(|input| input.bits == from.into() && Process::starts_scratch(from)),
            _ => None,
        };
        match object {
            Some(object) => self.set(&mut scenario, object.source, Value::Object),
            None => self.set(&mut scenario, inputs[mend.input].source, mend.value.clone()),
        }
        scenario
    }

    /// Queues the scenario with each branch turned, as far as free inputs can do that.
    pub fn add_turns(&mut self, from: &Attempt, trial: &Trial, is_free: impl Fn(Source) -> bool) {
        let (terms, mut seen) = (&trial.trace.terms, FxHashSet::default());
        for fork in trial.forks.iter().filter(|fork| fork.step >= from.since) {
            let times = self.turned.get(&fork.place).copied().unwrap_or_default();
            if self.steps_left == 0 || times == MOST_TURNS || !seen.insert(fork.place) {
                continue;
            }
            let (path, mut work) = (&trial.trace.path[..fork.turn.after], 0);
            let is_free = |input: usize| is_free(terms.inputs[input].source);
            let changes = solve(terms, path, fork.turn.goal, is_free, &mut work);
            self.charge((work / TERMS_PER_STEP) as u64);
            let Some(changes) = changes else { continue };
            self.turned.insert(fork.place, times + 1);
            let mut scenario = from.scenario.clone();
            for (input, bits) in changes {
                let Input { source, kind, .. } = terms.inputs[input];
                let value = match (kind, bits) {
                    (Kind::Pointer, 1) => Value::Scratch,
                    (Kind::Float, _) => Value::Float(f64::from_bits(bits)),
                    _ => Value::Integer(bits as i64),
                };
                self.set(&mut scenario, source, value);
            }
            let cost = from.cost + 1 + times * COST_OF_TURNING_AGAIN;
            self.push(Attempt { scenario, cost, since: fork.step + 1 });
        }
    }

    fn set(&self, scenario: &mut Scenario, source: Source, value: Value) {
        let rule = match source {
            Source::Argument(index) => {
                let parameters = &self.image.unit(scenario.entry).parameters[..=index];
                let missing = parameters.iter().skip(scenario.arguments.len());
                scenario.arguments.extend(missing.map(|it| Value::default_for(it.kind)));
                scenario.arguments[index] = value;
                return;
            }
            Source::Result { site, time, .. } => {
                Rule { site, time: Some(time), outcome: Outcome::Return(Some(value)) }
            }
            Source::Read { site, place, time, .. } => {
                Rule { site, time: Some(time), outcome: Outcome::Holds { place, value } }
            }
        };
        let is_replaced = |old: &&mut Rule| {
            (old.site, old.time, old.outcome.read()) == (rule.site, rule.time, rule.outcome.read())
        };
        match scenario.rules.iter_mut().find(is_replaced) {
            Some(old) => *old = rule,
            None => scenario.rules.insert(0, rule),
        }
    }

    /// Queues the scenario with one more throw, for each chosen call that has not had its turn.
    pub fn add_throws(
        &mut self,
        from: &Attempt,
        trial: &Trial,
        chosen: impl Fn(&CallMade) -> bool,
    ) {
        const MOST_TYPES: usize = 8;
        let scenario = Scenario { outer_frame: true, ..from.scenario.clone() };
        if scenario.rules.iter().filter(|rule| rule.outcome.raises()).count() >= MOST_THROWS {
            return;
        }
        // A callee that is only declared makes a more natural thrower than one that is defined.
        let calls = trial.calls.iter().filter(|call| call.step >= from.since);
        let (undefined, defined): (Vec<&CallMade>, Vec<_>) = calls.partition(|call| call.undefined);
        let unrelated = self.image.throwables().len() - 1;
        for made in undefined.into_iter().chain(defined) {
            let is_affordable = self.queue.len() < (self.steps_left / TRIAL_COST) as usize;
            if !is_affordable
                || made.is_machinery
                || !chosen(made)
                || !self.thrown.insert((made.site, made.approach))
            {
                continue;
            }
            for outcome in self.exceptions(made) {
                if !matches!(outcome, Outcome::Throw(it) if (MOST_TYPES..unrelated).contains(&it)) {
                    let (cost, since) = (from.cost + self.cost_of_throw, made.step + 1);
                    self.push(Attempt { scenario: made.doing(outcome, &scenario), cost, since });
                }
            }
        }
    }

    /// What the call could raise without breaking a promise that the compiler relied on.
    pub fn exceptions(&self, made: &CallMade) -> Vec<Outcome> {
        let (image, unit, may_unwind) = (self.image, made.site.unit, made.call.may_unwind);
        let is_seh = matches!(image.personality(unit), Some(Personality::Seh3 | Personality::Seh4));
        let sees_faults = is_seh || may_unwind && !image.ignores_faults(unit);

        let types = image.throwables().len();
        let throws = (0..types).filter(|_| may_unwind).map(Outcome::Throw);
        let faults =
            [code::ACCESS_VIOLATION, code::DIVIDE_BY_ZERO].into_iter().filter(|_| sees_faults);
        let faults = faults.map(Outcome::Fault);
        // SEH code that knows no C++ type is most likely C, where things go wrong by faulting.
        if is_seh && types == 1 {
            faults.chain(throws).collect()
        } else {
            throws.chain(faults).collect()
        }
    }
}

impl CallMade {
    /// The scenario in which this call has that outcome.
    pub fn doing(&self, outcome: Outcome, scenario: &Scenario) -> Scenario {
        let (site, time, mut scenario) = (self.site, Some(self.time), scenario.clone());
        scenario.rules.retain(|it| (it.site, it.time, it.outcome.read()) != (site, time, None));
        scenario.with_rule(Rule { site, time, outcome })
    }
}
