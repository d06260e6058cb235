//! A scenario in words, and what might puzzle someone who watches it run.

use rustc_hash::FxHashSet;
use trylevel_sim::{
    self as sim, Event, Outcome, Personality, Recording, Rule, Site, Value, explore,
};
use trylevel_views::text::{mention, printable, readable};
use trylevel_x86::machine::Returns;

use crate::Loaded;
use crate::rules::spell_value;
use crate::sites::{Switchable, served};
use crate::words::{capitalised, fault_name};

impl Loaded<'_> {
    /// ``Run `work(1)`. `step` on line 14 throws `int`.``
    pub(crate) fn story(&self, scenario: &sim::Scenario) -> String {
        const MOST_TOLD: usize = 10;
        let arguments = printable(&self.spell_arguments(scenario).join(", ")).into_owned();
        let mut story = format!("Run `{}({arguments})`.", self.name_of(scenario.entry));
        // The search puts the latest rule first.
        for rule in scenario.rules.iter().rev().take(MOST_TOLD) {
            let time = match rule.time {
                None | Some(1) => String::new(),
                Some(time) if rule.outcome.read().is_some() => format!(" on read number {time}"),
                Some(time) => format!(" on call number {time}"),
            };
            story += &format!(" {}{time}.", self.rule(rule));
        }
        match scenario.rules.len().saturating_sub(MOST_TOLD) {
            0 => story,
            1 => story + " There is one more rule.",
            more => story + &format!(" There are {more} more rules."),
        }
    }

    fn rule(&self, &Rule { site, ref outcome, .. }: &Rule) -> String {
        let returns = self.instruction_of_call(site).and_then(|it| it.call).map(|it| it.returns);
        match outcome {
            Outcome::Holds { place, value } => {
                let object = self.read_at(site, *place).map(|read| read.object.words());
                let reader =
                    self.place_of(site).unwrap_or(format!("`{}`", self.name_of(site.unit)));
                format!(
                    "{} reads {} {}",
                    capitalised(&reader),
                    words(value),
                    object.unwrap_or_default()
                )
            }
            Outcome::Return(Some(Value::Integer(0))) if returns == Some(Returns::Pointer) => {
                format!("{} returns a null pointer", capitalised(&self.call_name(site)))
            }
            _ => format!("{} {}", capitalised(&self.call_name(site)), self.outcome(outcome)),
        }
    }

    /// `` `step` on line 14``.
    pub(crate) fn call_name(&self, site: Site) -> String {
        let callee = self.instruction_of_call(site).and_then(|call| self.callee_of(call));
        let name = callee.map_or("the call".into(), |callee| format!("`{}`", readable(callee)));
        self.place_of(site).map_or(name.clone(), |place| format!("{name} on {place}"))
    }

    pub(crate) fn outcome(&self, outcome: &Outcome) -> String {
        match *outcome {
            Outcome::Return(None) => "returns".into(),
            Outcome::Return(Some(ref value)) => format!("returns {}", words(value)),
            Outcome::Holds { ref value, .. } => format!("reads {}", words(value)),
            Outcome::Throw(index) if index + 1 == self.image.throwables().len() => {
                "throws a type that no catch block names".into()
            }
            Outcome::Throw(index) => format!("throws `{}`", self.throwable_name(index)),
            Outcome::Fault(code) => format!("faults with {}", fault_name(code)),
        }
    }

    /// Where a store or an unlink is: ``before `step` (line 14)``.
    pub(crate) fn whereabouts(&self, switchable: &Switchable) -> String {
        let unit = switchable.site.unit;
        let Some(body) = self.body_of(unit) else { return String::new() };
        let call = served(body, switchable).and_then(|served| body.op(served).as_call());
        let line = self.place_of(switchable.site).map_or(String::new(), |it| format!(" ({it})"));
        match (switchable.state, call.map(|call| self.module.callee_name(call))) {
            (None, _) => format!("before returning{line}"),
            _ if switchable.number == 1 && self.image.personality(unit).is_some() => {
                "at the start of the function".into()
            }
            (_, Some(Some("llvm.seh.try.begin" | "llvm.seh.scope.begin"))) => {
                format!("where a scope begins{line}")
            }
            (_, Some(Some("llvm.seh.try.end" | "llvm.seh.scope.end"))) => {
                format!("where a scope ends{line}")
            }
            (_, Some(Some(callee))) => format!("before {}{line}", mention(callee)),
            (_, Some(None)) => format!("before a call through a pointer{line}"),
            (_, None) => format!("number {}{line}", switchable.number),
        }
    }

    /// What might puzzle someone who watches this run.
    pub(crate) fn surprises(&self, scenario: &sim::Scenario, recording: &Recording) -> Vec<String> {
        let mut surprises = self.uncompiled_callees(scenario.entry);
        surprises.extend(self.missing_function(scenario));
        let is_caused = |event| matches!(event, Event::Raise { by: Some(_), .. });
        if !recording.moments().iter().any(|moment| is_caused(moment.event)) {
            surprises.extend(self.missed_throw(scenario));
        }
        let breaks_promise = |rule: &&Rule| {
            let call = self.instruction_of_call(rule.site).and_then(|instruction| instruction.call);
            let is_cxx = self.image.personality(rule.site.unit) == Some(Personality::Cxx);
            rule.outcome.raises() && is_cxx && call.is_some_and(|call| !call.may_unwind)
        };
        surprises.extend(scenario.rules.iter().find(breaks_promise).map(|rule| {
            format!(
                "{} is declared never to throw (`nounwind` in the IR). The compiler trusted that and stored no state for it, so the wrong cleanups may run.",
                capitalised(&self.call_name(rule.site))
            )
        }));
        let doubt = recording.moments().iter().find_map(|moment| self.doubt(moment));
        surprises.extend(doubt.map(|doubt| doubt + " You can name its bases under Scenario."));
        surprises
    }

    /// Why nothing throws, although a rule says so. The search's failure is told as no more than that.
    fn missed_throw(&self, scenario: &sim::Scenario) -> Option<String> {
        let rule = scenario.rules.iter().find(|rule| rule.outcome.raises())?;
        let call = self.call_name(rule.site);
        Some(match rule.time {
            Some(time @ 2..) => format!(
                "Nothing throws, since this run does not make call number {time} of {call}."
            ),
            _ if explore::throwing_at(&self.image, scenario, rule.site).is_some() => format!(
                "Nothing throws, since this run does not get to {call}. Choose “Throw here” on that call for a run that does."
            ),
            _ => format!(
                "No way was found to {call}, so nothing throws there. There may still be one: try other arguments or results under Scenario."
            ),
        })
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

fn words(value: &Value) -> String {
    match value {
        Value::Scratch => "a pointer to zeros".into(),
        Value::Object => "a pointer to a made-up object".into(),
        Value::Vftable => "a made-up table of virtual functions".into(),
        Value::Function => "a pointer to a made-up function".into(),
        _ => format!("`{}`", printable(&spell_value(value))),
    }
}
