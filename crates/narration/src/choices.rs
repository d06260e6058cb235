//! What the user can change about a scenario.

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_ir::Name;
use trylevel_protocol::{CallChoice, Choice, Choices, State, SwitchChoice};
use trylevel_sim::{self as sim, Outcome, Personality, Rule, Site, code};
use trylevel_views::of2015;
use trylevel_views::text::{printable, readable};
use trylevel_x86::machine::{Parameter, ParameterKind, Region, Returns, Section};

use crate::Loaded;
use crate::sites::Switchable;

/// How long each list may grow. The functions nearest to the entry come first.
const MOST_CHOICES: usize = 300;

impl Loaded<'_> {
    pub(crate) fn choices(&self, scenario: &sim::Scenario) -> Choices {
        let entry = |unit| {
            let name = &self.image.unit(unit).name;
            Choice {
                key: name.to_string(),
                label: printable(&trylevel_names::signature(name)).into(),
            }
        };
        let entries = self
            .entries()
            .filter(|&unit| !self.is_hidden(unit))
            .enumerate()
            .filter(|&(index, unit)| index < MOST_CHOICES || unit == scenario.entry);
        let throws = (0..self.image.throwables().len()).map(Outcome::Throw);
        let faults = [code::ACCESS_VIOLATION, code::DIVIDE_BY_ZERO].map(Outcome::Fault);
        let exception = |outcome| Choice {
            key: self.spell_outcome(&outcome),
            label: self.outcome(&outcome).replace('`', ""),
        };
        let mut reached = self.reachable(scenario);
        let sites = scenario
            .rules
            .iter()
            .map(|rule| rule.site)
            .chain(scenario.switches.iter().map(|it| it.site));
        reached
            .retain(|&unit| !self.is_hidden(unit) || sites.clone().any(|site| site.unit == unit));
        Choices {
            entries: entries.map(|(_, unit)| entry(unit)).collect(),
            parameters: self.parameters(scenario.entry),
            calls: reached
                .iter()
                .flat_map(|&unit| self.call_choices(unit, scenario))
                .take(MOST_CHOICES)
                .collect(),
            reads: self.read_choices(scenario),
            classes: self.class_choices(),
            exceptions: throws.chain(faults).map(exception).collect(),
            switches: reached
                .iter()
                .flat_map(|&unit| self.switch_choices(unit))
                .take(MOST_CHOICES)
                .collect(),
        }
    }

    /// The functions that make sense to call.
    pub(crate) fn entries(&self) -> impl Iterator<Item = u32> {
        let units = (0..).zip(self.image.units());
        units
            .filter(|&(index, unit)| !unit.code.is_empty() && !self.is_outlined(index))
            .map(|(index, _)| index)
    }

    /// Whether the function is a piece of another: a thunk, a filter, or the body of a `__finally`.
    pub(crate) fn is_outlined(&self, unit: u32) -> bool {
        let name = &self.image.unit(unit).name;
        let input = &self.subject.reading.input.module;
        let written = input.global_named(name).filter(|&id| input.function(id).is_some());
        written.is_none_or(|function| of2015::is_outlined(input, function))
            || ["__ehhandler$", "?filt$", "?fin$"]
                .iter()
                .any(|prefix| name.trim_start_matches('\u{1}').starts_with(prefix))
    }

    /// The functions that the scenario names, the global constructors, and all that they mention.
    pub(crate) fn reachable(&self, scenario: &sim::Scenario) -> Vec<u32> {
        let units: FxHashMap<_, _> =
            self.image.units().iter().map(|unit| &unit.name).zip(0..).collect();
        let named = scenario.rules.iter().map(|rule| rule.site.unit);
        let named = named.chain(scenario.switches.iter().map(|switch| switch.site.unit));
        let is_run_at_start = |&unit: &u32| {
            self.image
                .unit(unit)
                .data
                .iter()
                .any(|data| matches!(data.section, Section::Constructors(_)))
        };
        let named = named.chain((0..self.image.units().len() as u32).filter(is_run_at_start));
        let mut seen = FxHashSet::default();
        let mut found: Vec<u32> =
            [scenario.entry].into_iter().chain(named).filter(|&unit| seen.insert(unit)).collect();
        let mut next = 0;
        while let Some(&unit) = found.get(next) {
            let mentioned = self
                .image
                .unit(unit)
                .symbols
                .iter()
                .filter_map(|symbol| units.get(symbol.ir_name.as_ref()?));
            found.extend(mentioned.filter(|&&unit| seen.insert(unit)));
            next += 1;
        }
        found
    }

    fn parameters(&self, unit: u32) -> Vec<(String, bool)> {
        let names = self
            .body_of(unit)
            .into_iter()
            .flat_map(|body| body.params.iter().map(|&param| &body.locals[param].name));
        let describe = |(index, (name, parameter)): (usize, (&Name, &Parameter))| {
            let name = name
                .text()
                .map_or_else(|| format!("argument {}", index + 1), |name| printable(name).into());
            (name, matches!(parameter.kind, ParameterKind::Pointer | ParameterKind::Result))
        };
        names.zip(&self.image.unit(unit).parameters).enumerate().map(describe).collect()
    }

    /// The calls that the simulator has to decide, and any other that has a rule.
    fn call_choices(&self, unit: u32, scenario: &sim::Scenario) -> Vec<CallChoice> {
        let Some(function) =
            self.function_of(unit).filter(|_| !self.image.unit(unit).calls.is_empty())
        else {
            return Vec::new();
        };
        let code = self.image.code_of(unit).filter(|(_, instruction)| instruction.call.is_some());
        let instructions: FxHashMap<_, _> =
            code.map(|(_, instruction)| (instruction.origin, instruction)).collect();
        let (explainer, is_seh) = (
            self.explainer(),
            self.image.personality(unit).is_some_and(|personality| personality != Personality::Cxx),
        );
        let calls = self.calls_of(unit);
        let lineup = self.call_lineup(unit, &calls);
        let choice = |(index, &origin): (usize, &_)| {
            let instruction = instructions.get(&Some(origin))?;
            let (call, target) = (instruction.call?, self.image.target(instruction));
            let is_defined = target.is_some_and(|target| !self.image.is_undefined(target));
            let site = Site { unit, origin };
            let is_for_it = |rule: &Rule| rule.site == site && rule.outcome.read().is_none();
            if is_defined && !scenario.rules.iter().any(is_for_it) {
                return None;
            }
            let anchor = explainer.anchor(function, origin);
            let label =
                self.callee_of(instruction).map_or("a call through a pointer".into(), readable);
            Some(CallChoice {
                call: Choice { key: self.key_in(unit, &lineup, index), label },
                counted: format!("{}#{}", self.image.unit(unit).name, index + 1),
                caller: self.name_of(unit),
                place: self.place_of(site),
                state: anchor.state.filter(|_| !self.keeps_answers),
                is_defined,
                has_result: matches!(
                    call.returns,
                    Returns::Integer | Returns::Pointer | Returns::Float
                ),
                can_raise: (call.may_unwind || is_seh)
                    && self.image.line(instruction).region != Region::Cleanup,
            })
        };
        calls.iter().enumerate().filter_map(choice).collect()
    }

    fn switch_choices(&self, unit: u32) -> Vec<SwitchChoice> {
        let choice = |switchable: Switchable| SwitchChoice {
            counted: format!(
                "{}:{}#{}",
                switchable.kind(),
                self.image.unit(unit).name,
                switchable.number
            ),
            target: Choice { label: self.whereabouts(&switchable), key: switchable.key },
            function: self.name_of(unit),
            state: switchable.state.map(State),
        };
        self.switchables(unit).into_iter().filter(|_| !self.keeps_answers).map(choice).collect()
    }

    /// The reads that have a rule.
    fn read_choices(&self, scenario: &sim::Scenario) -> Vec<Choice> {
        let choice = |rule: &Rule| {
            let object = self.read_at(rule.site, rule.outcome.read()?)?.object.words();
            let place = self.place_of(rule.site).map_or(String::new(), |it| format!(" on {it}"));
            Some(Choice { key: self.key_of_rule(rule)?, label: format!("Read {object}{place}") })
        };
        let mut seen = FxHashSet::default();
        scenario
            .rules
            .iter()
            .rev()
            .filter_map(choice)
            .filter(|it| seen.insert(it.key.clone()))
            .collect()
    }
}
