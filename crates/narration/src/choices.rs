//! What the user can change about a scenario, and the scenario in words.

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_ir::Name;
use trylevel_protocol::{CallChoice, Choice, Choices, State, SwitchChoice};
use trylevel_sim::{self as sim, Event, Outcome, Personality, Recording, Rule, Site, code};
use trylevel_views::of2015;
use trylevel_views::text::{printable, readable};
use trylevel_x86::machine::{Parameter, ParameterKind, Region, Returns, Section};

use crate::Loaded;
use crate::scenario::spell_value;
use crate::sites::Switchable;
use crate::words::fault_name;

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
    fn reachable(&self, scenario: &sim::Scenario) -> Vec<u32> {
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
        let choice = |(index, origin)| {
            let instruction = instructions.get(&Some(origin))?;
            let (call, target) = (instruction.call?, self.image.target(instruction));
            let is_defined = target.is_some_and(|target| !self.image.is_undefined(target));
            if is_defined && !scenario.rules.iter().any(|rule| rule.site == Site { unit, origin }) {
                return None;
            }
            let anchor = explainer.anchor(function, origin);
            let label =
                self.callee_of(instruction).map_or("a call through a pointer".into(), readable);
            Some(CallChoice {
                call: Choice { key: self.call_key(unit, index), label },
                caller: self.name_of(unit),
                line: anchor.source_line.or(anchor.input_line),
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
        self.calls_of(unit).into_iter().enumerate().filter_map(choice).collect()
    }

    fn switch_choices(&self, unit: u32) -> Vec<SwitchChoice> {
        let choice = |switchable: Switchable| SwitchChoice {
            target: Choice { label: self.whereabouts(&switchable), key: switchable.key },
            function: self.name_of(unit),
            state: switchable.state.map(State),
        };
        self.switchables(unit).into_iter().filter(|_| !self.keeps_answers).map(choice).collect()
    }

    /// Where a store or an unlink is: ``before `step` (line 14)``.
    pub(crate) fn whereabouts(&self, switchable: &Switchable) -> String {
        let Site { unit, origin } = switchable.site;
        let Some(body) = self.body_of(unit) else { return String::new() };
        let served = body.insts[origin].origin.reason.as_ref().and_then(|reason| reason.serves());
        let call = served.and_then(|served| body.op(served).as_call());
        let line =
            self.place_of(switchable.site).map_or(String::new(), |place| format!(" ({place})"));
        match (switchable.state, call) {
            (None, _) => format!("before returning{line}"),
            _ if switchable.number == 1 && self.image.personality(unit).is_some() => {
                "at the start of the function".into()
            }
            (_, Some(call)) => format!(
                "before `{}`{line}",
                self.module.callee_name(call).map_or("a call".into(), readable)
            ),
            (_, None) => format!("number {}{line}", switchable.number),
        }
    }

    /// ``Run `work(1)`. `step` (line 14) throws `int`.``
    pub(crate) fn story(&self, scenario: &sim::Scenario) -> String {
        const MOST_TOLD: usize = 4;
        let arguments = self
            .spell(&sim::Scenario { rules: Vec::new(), ..scenario.without_switches() })
            .arguments;
        let mut story = format!(
            "Run `{}({})`.",
            self.name_of(scenario.entry),
            printable(&arguments.join(", "))
        );
        // The search puts the latest rule first.
        for rule in scenario.rules.iter().rev().take(MOST_TOLD) {
            let time = match rule.time {
                None | Some(1) => String::new(),
                Some(time) => format!(" on call number {time}"),
            };
            story +=
                &format!(" {} {}{time}.", self.call_name(rule.site), self.outcome(&rule.outcome));
        }
        if scenario.rules.len() > MOST_TOLD {
            story += &format!(" There are {} more rules.", scenario.rules.len() - MOST_TOLD);
        }
        story
    }

    pub(crate) fn call_name(&self, site: Site) -> String {
        let callee = self.instruction_of_call(site).and_then(|call| self.callee_of(call));
        let name = callee.map_or("The call".into(), |callee| format!("`{}`", readable(callee)));
        self.place_of(site).map_or(name.clone(), |place| format!("{name} on {place}"))
    }

    fn outcome(&self, outcome: &Outcome) -> String {
        match *outcome {
            Outcome::Return(None) => "returns".into(),
            Outcome::Return(Some(ref value)) => {
                format!("returns `{}`", printable(&spell_value(value)))
            }
            Outcome::Throw(index) if index + 1 == self.image.throwables().len() => {
                "throws an unrelated type".into()
            }
            Outcome::Throw(index) => format!("throws `{}`", self.throwable_name(index)),
            Outcome::Fault(code) => format!("faults with {}", fault_name(code)),
        }
    }

    /// What might puzzle someone who watches this run.
    pub(crate) fn surprises(&self, scenario: &sim::Scenario, recording: &Recording) -> Vec<String> {
        let mut surprises = self.uncompiled_callees(scenario.entry);
        surprises.extend(self.missing_function(scenario));
        let is_caused = |event| matches!(event, Event::Raise { by: Some(_), .. });
        if scenario.raises() && !recording.moments().iter().any(|moment| is_caused(moment.event)) {
            surprises.push("This run never gets to a call that is meant to throw. Try other arguments or results.".into());
        }
        let breaks_promise = |rule: &&Rule| {
            let call = self.instruction_of_call(rule.site).and_then(|instruction| instruction.call);
            let is_cxx = self.image.personality(rule.site.unit) == Some(Personality::Cxx);
            rule.outcome.raises() && is_cxx && call.is_some_and(|call| !call.may_unwind)
        };
        surprises.extend(scenario.rules.iter().find(breaks_promise).map(|rule| {
            format!(
                "{} is `nounwind`. The compiler trusted that and stored no state for it, so the wrong cleanups may run.",
                self.call_name(rule.site)
            )
        }));
        surprises
    }

    /// Functions that are defined and may be called, but that the simulator has no code for.
    pub(crate) fn uncompiled_callees(&self, entry: u32) -> Vec<String> {
        const MOST_TOLD: usize = 4;
        let reached = self.reachable(&sim::Scenario::plain(entry));
        let symbols = reached.iter().flat_map(|&unit| &self.image.unit(unit).symbols);
        let mentioned: FxHashSet<_> = symbols.filter_map(|it| it.ir_name.as_deref()).collect();
        let warning = |name: &str| {
            let why = self.why_left_out(name).map_or(String::new(), |error| {
                let line =
                    error.place.map_or(String::new(), |place| format!("Line {}: ", place.line));
                format!(" {line}{}.", error.message.trim_end_matches('.'))
            });
            format!(
                "`{}` could not be compiled, so the run treats it as only declared.{why}",
                readable(name)
            )
        };
        let missing = self
            .image
            .undefined_names()
            .filter(|name| mentioned.contains(name) && self.is_defined(name));
        missing.take(MOST_TOLD).map(warning).collect()
    }

    /// For a whole program, where it is a surprise: a function that is called but defined nowhere.
    pub(crate) fn missing_function(&self, scenario: &sim::Scenario) -> Option<String> {
        if self.image.unit(scenario.entry).name != "main" {
            return None;
        }
        let has_rule = |site| scenario.rules.iter().any(|rule| Some(rule.site) == site);
        let calls = self.image.calls().filter(|call| !has_rule(call.site()));
        let undefined = calls
            .filter_map(|call| self.image.target(call))
            .filter(|&it| self.image.is_undefined(it));
        let name = undefined
            .filter_map(|it| self.image.function_name(it))
            .find(|name| !self.is_defined(name))?;
        Some(format!(
            "Neither the module nor the simulator defines `{}`, so a call of it does nothing.",
            readable(name)
        ))
    }

    fn is_defined(&self, name: &str) -> bool {
        self.module.global_named(name).is_some_and(|id| self.subject.stored().defines(id))
    }
}
