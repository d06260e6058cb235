//! The order in which scenarios are tried.
//!
//! A scenario is tried by running it. Each call that it makes after its last rule has acted can be
//! given one more rule, and that makes the scenarios to try next. So the simplest come first, and a
//! second throw can reach the code in a catch that the first one led to.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_win32::Personality;
use trylevel_x86::machine::{Call, Op, Operand, ParameterKind, Region, Returns};

use crate::event::{Event, Moment, code};
use crate::image::{Image, Site};
use crate::process::Process;
use crate::scenario::{Outcome, Rule, Scenario, Value};
use crate::tables::FuncInfo;

/// What a trial is charged for setting up, and the most that it may run, in steps.
const TRIAL_COST: u32 = 500;
const TRIAL_STEPS: u32 = 100_000;
const MOST_RULES: usize = 6;

pub(super) struct Search<'a> {
    image: &'a Rc<Image>,
    queue: VecDeque<Scenario>,
    /// The calls that have been given rules. One gets another turn when it is reached in a new way.
    tried: FxHashSet<(Site, Approach)>,
    steps_left: u32,
}

pub(super) struct Trial {
    pub moments: Vec<Moment>,
    /// The calls that were made after the last rule with a time had acted.
    pub calls: Vec<CallMade>,
}

pub(super) struct CallMade {
    pub site: Site,
    pub time: u32,
    pub callee: u32,
    pub undefined: bool,
    call: Call,
    /// It is the work of a cleanup or of the exception runtime, where no throw belongs.
    is_machinery: bool,
    approach: Approach,
}

/// What a function has last done.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Approach {
    call: Option<Site>,
    /// The address of the store, and the state that it replaced.
    store: (u32, i32),
}

impl<'a> Search<'a> {
    pub fn new(image: &'a Rc<Image>, steps_left: u32) -> Self {
        Self { image, queue: VecDeque::new(), tried: FxHashSet::default(), steps_left }
    }

    pub fn next(&mut self) -> Option<Scenario> {
        self.queue.pop_front()
    }

    pub fn add(&mut self, scenario: Scenario) {
        if self.queue.back() != Some(&scenario) {
            self.queue.push_back(scenario);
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

    /// Runs the scenario, unless the search has used up its steps.
    pub fn run(&mut self, scenario: &Scenario) -> Option<Trial> {
        self.steps_left = self.steps_left.checked_sub(TRIAL_COST)?;
        let image = self.image;
        let mut process =
            Process::new(image.clone(), Scenario { step_limit: TRIAL_STEPS, ..scenario.clone() });
        let mut trial = Trial { moments: Vec::new(), calls: Vec::new() };
        let mut times = FxHashMap::<Site, u32>::default();
        let mut approaches = FxHashMap::<u32, Approach>::default();
        while process.end().is_none() {
            let pc = process.cpu().eip;
            let instruction = process.next_instruction().and_then(|_| image.instruction(pc));
            let event = process.step();
            trial.moments.extend(event.map(|event| process.moment(pc, event)));
            let Some(instruction) = instruction else { continue };
            if let Some(Event::Store { old, .. }) = event {
                approaches.entry(instruction.unit).or_default().store = (pc, old);
            }
            let (Some(call), Some(site)) = (instruction.call, instruction.site()) else { continue };
            let time = *times.entry(site).and_modify(|time| *time += 1).or_insert(1);
            let (callee, approach) = (process.cpu().eip, approaches.entry(site.unit).or_default());
            let undefined = image.is_undefined(callee);
            let is_machinery = image.line(instruction).region == Region::Cleanup
                || image.is_exception_routine(callee);
            trial.calls.push(CallMade {
                site,
                time,
                callee,
                undefined,
                call,
                is_machinery,
                approach: *approach,
            });
            approach.call = Some(site);
            if scenario.rules.iter().any(|rule| rule.site == site && rule.time == Some(time)) {
                trial.calls.clear();
            }
        }
        self.steps_left =
            self.steps_left.saturating_sub(process.work().min(TRIAL_STEPS.into()) as u32);
        Some(trial)
    }

    /// Queues the scenario with several lists of arguments, likely to take different paths.
    pub fn add_variants(&mut self, scenario: &Scenario) {
        let image = self.image;
        // Zeros would do for a pointer, but for the vftable that a virtual call needs.
        let calls_virtually = image.calls().any(|call| image.target(call).is_none());
        let pointers = [Value::Scratch, Value::Object];
        let [usual, other] =
            [calls_virtually, !calls_virtually].map(|it| pointers[usize::from(it)].clone());
        let numbers =
            self.telling_numbers(scenario.entry).into_iter().map(|number| (number, usual.clone()));
        for (number, pointer) in numbers.chain([(1, other), (1, Value::Integer(0))]) {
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

    /// Queues the scenario with one more rule, for each chosen call that has not had its turn.
    pub fn add_rules(
        &mut self,
        scenario: &Scenario,
        trial: &Trial,
        chosen: impl Fn(&CallMade) -> bool,
    ) {
        if scenario.rules.len() >= MOST_RULES {
            return;
        }
        // A callee that is only declared makes a more natural thrower than one that is defined.
        let (undefined, defined): (Vec<_>, Vec<_>) =
            trial.calls.iter().partition(|call| call.undefined);
        for made in undefined.into_iter().chain(defined) {
            let is_affordable = self.queue.len() < (self.steps_left / TRIAL_COST) as usize;
            if !is_affordable
                || made.is_machinery
                || !chosen(made)
                || !self.tried.insert((made.site, made.approach))
            {
                continue;
            }
            let other_result = match made.call.returns {
                Returns::Integer if made.undefined => Some(Value::Integer(1)),
                Returns::Pointer if made.undefined => Some(Value::Object),
                _ => None,
            };
            let returns = other_result.map(|value| Outcome::Return(Some(value)));
            for outcome in self.exceptions(made).into_iter().chain(returns) {
                self.add(scenario.with_rule(Rule {
                    site: made.site,
                    time: Some(made.time),
                    outcome,
                }));
            }
        }
    }

    /// What the call could raise without breaking a promise that the compiler relied on.
    pub fn exceptions(&self, made: &CallMade) -> Vec<Outcome> {
        const MOST_TYPES: usize = 8;
        let (image, unit, may_unwind) = (self.image, made.site.unit, made.call.may_unwind);
        let is_seh = matches!(image.personality(unit), Some(Personality::Seh3 | Personality::Seh4));
        let ignores_faults =
            |table| FuncInfo::read(image.memory(), table).is_ok_and(|info| info.cxx_only);
        let sees_faults = is_seh || may_unwind && !image.table_of(unit).is_some_and(ignores_faults);

        let types = image.throwables().len();
        let throws =
            (0..types).filter(|&index| may_unwind && (index < MOST_TYPES || index + 1 == types));
        let faults =
            [code::ACCESS_VIOLATION, code::DIVIDE_BY_ZERO].into_iter().filter(|_| sees_faults);
        let (throws, faults) = (throws.map(Outcome::Throw), faults.map(Outcome::Fault));
        // SEH code that knows no C++ type is most likely C, where things go wrong by faulting.
        if is_seh && types == 1 {
            faults.chain(throws).collect()
        } else {
            throws.chain(faults).collect()
        }
    }
}
