//! Scenarios as people spell them, to the simulator's and back.

use trylevel_ir::{EntityRef, GlobalId, InstId};
use trylevel_protocol::{CallRule, InstKey, Scenario, Switch, Unavailable};
use trylevel_sim::{self as sim, Outcome, Rule, Site, Value, explore};
use trylevel_views::text::{answers_to, printable, readable};
use trylevel_x86::machine::{Parameter, ParameterKind, Unit};

use crate::Loaded;
use crate::rules::{NOT_A_VALUE, parse_value, spell_value};

/// More rules or switches than anyone would write. Each costs a little at every call or store.
const MOST_RULES: usize = 256;

#[derive(Clone)]
pub(crate) struct Resolved {
    pub scenario: sim::Scenario,
    /// What was left out because it does not fit the module.
    pub warnings: Vec<String>,
    /// In an exercise, the stores whose mistakes are to be shown.
    pub watched: Option<Vec<String>>,
}

impl Loaded<'_> {
    pub(crate) fn resolve(&self, given: &Scenario) -> Result<Resolved, Unavailable> {
        let entry = match &given.entry {
            Some(name) if self.find_unit(name).is_none() => {
                self.expect_none_left_out(|symbol| answers_to(symbol, name))?;
                let mut instead = self.resolve(&Scenario::default())?;
                instead.warnings.push(format!("There is no function `{}` to run.", readable(name)));
                return Ok(instead);
            }
            named => named
                .as_ref()
                .and_then(|name| self.find_unit(name))
                .map_or_else(|| self.default_entry(), Ok)?,
        };
        let (mut scenario, mut warnings) = (self.plain(entry), Vec::new());
        let (parameters, function) = (&self.image.unit(entry).parameters, self.name_of(entry));
        for (index, text) in given.arguments.iter().enumerate() {
            let shown = printable(text);
            match parse_value(text) {
                _ if index >= parameters.len() => {
                    warnings.push(format!("`{shown}` is one argument too many for `{function}`."))
                }
                Some(value) => scenario.arguments.push(value),
                None => {
                    warnings.push(format!("`{shown}` cannot be an argument. {NOT_A_VALUE}"));
                    scenario.arguments.push(Value::default_for(parameters[index].kind));
                }
            }
        }
        for text in given.calls.iter().flatten().take(MOST_RULES) {
            match self.parse_rule(text) {
                Ok(rules) => scenario.rules.extend(rules),
                Err(fault) => warnings.push(fault),
            }
        }
        scenario.safe_seh = given.safe_seh.unwrap_or(true);
        let is_program = self.image.unit(entry).name == "main";
        scenario.outer_frame = !is_program || scenario.raises();
        if given.calls.is_none() {
            scenario = explore::worth_watching(&self.image, scenario);
        }
        scenario.outer_frame = given.outer_frame.unwrap_or(scenario.outer_frame);
        for text in given.switches.iter().take(MOST_RULES) {
            let Switch { target, value } = Switch::parse(text);
            match self.find_switchable(target) {
                Some(found) => scenario
                    .switches
                    .push(sim::Switch { site: found.site, value: found.state.and(value) }),
                None => warnings.push(self.lost_switch(target)),
            }
        }
        if given.switches.len().max(given.calls.as_ref().map_or(0, Vec::len)) > MOST_RULES {
            warnings.push(format!(
                "A scenario is limited to {MOST_RULES} rules and {MOST_RULES} switches."
            ));
        }
        Ok(Resolved { scenario, warnings, watched: None })
    }

    /// Calls the function, and leaves everything to the program.
    pub(crate) fn plain(&self, entry: u32) -> sim::Scenario {
        sim::Scenario { bases: self.bases(), ..sim::Scenario::plain(entry) }
    }

    /// Fails if the text defines the wanted function, which the program lacks. To run another in
    /// its place would hide the error.
    fn expect_none_left_out(&self, is_wanted: impl Fn(&str) -> bool) -> Result<(), Unavailable> {
        let mut symbols =
            self.subject.stored().definitions().map(|id| self.module.globals[id].name.plain());
        symbols
            .find(|symbol| is_wanted(symbol))
            .and_then(|symbol| self.why_left_out(&symbol))
            .map_or(Ok(()), Err)
    }

    /// The error that keeps a function of the text from being compiled.
    pub(crate) fn why_left_out(&self, symbol: &str) -> Option<Unavailable> {
        let function = self.subject.another(symbol.into(), self.subject.options.personality);
        function.and_then(|function| trylevel_views::diff::units(&function)).err()
    }

    /// `main`; or the function on view; or, if the user has not chosen that, its outermost caller.
    fn default_entry(&self) -> Result<u32, Unavailable> {
        const MOST_CALLERS: usize = 8;
        if let Some(main) = self.image.function("main") {
            return Ok(main);
        }
        self.expect_none_left_out(|symbol| symbol == "main")?;
        let mut entry = self.unit_on_view()?;
        for _ in 0..MOST_CALLERS {
            let name = &self.image.unit(entry).name;
            let mentions = |unit: &Unit| {
                unit.name != *name
                    && unit.symbols.iter().any(|symbol| symbol.ir_name.as_ref() == Some(name))
            };
            let caller = self.entries().find(|&unit| mentions(self.image.unit(unit)));
            match caller
                .filter(|_| self.subject.options.function.is_none() || self.is_outlined(entry))
            {
                Some(caller) => entry = caller,
                None => break,
            }
        }
        Ok(entry)
    }

    pub(crate) fn unit_on_view(&self) -> Result<u32, Unavailable> {
        // If it cannot be compiled, this says why.
        trylevel_views::diff::units(&self.subject)?;
        let unit = self.image.function(&self.subject.name());
        unit.ok_or_else(|| "This function has no code to run.".into())
    }

    /// The scenario in full, so that it means the same whatever later becomes the default.
    pub(crate) fn spell(&self, scenario: &sim::Scenario) -> Scenario {
        let unit = self.image.unit(scenario.entry);
        let rule = |rule: &Rule| {
            let (call, outcome) = (&self.key_of_rule(rule)?, &self.spell_outcome(&rule.outcome));
            Some(CallRule { call, time: rule.time, outcome }.to_string())
        };
        let switch = |switch: &sim::Switch| {
            Some(
                Switch { target: &self.switchable_at(switch.site)?.key, value: switch.value }
                    .to_string(),
            )
        };
        Scenario {
            entry: Some(unit.name.to_string()),
            arguments: self.spell_arguments(scenario),
            bases: self.spell_bases(),
            calls: Some(scenario.rules.iter().filter_map(rule).collect()),
            outer_frame: Some(scenario.outer_frame),
            safe_seh: (!scenario.safe_seh).then_some(false),
            switches: scenario
                .switches
                .iter()
                .filter(|_| !self.keeps_answers)
                .filter_map(switch)
                .collect(),
        }
    }

    pub(crate) fn spell_arguments(&self, scenario: &sim::Scenario) -> Vec<String> {
        let unit = self.image.unit(scenario.entry);
        let argument = |(index, parameter): (usize, &Parameter)| match scenario.arguments.get(index)
        {
            Some(Value::Integer(0)) if parameter.kind == ParameterKind::Pointer => {
                Some("null".into())
            }
            Some(value) => Some(spell_value(value)),
            None => (unit.name != "main").then(|| spell_value(&Value::default_for(parameter.kind))),
        };
        unit.parameters.iter().enumerate().map_while(argument).collect()
    }

    /// "Throw here".
    pub(crate) fn throw_at(&self, call: InstKey, resolved: &mut Resolved) {
        let function = self.module.globals.get(GlobalId::new(call.function as usize));
        let unit = function.and_then(|function| self.image.function(&function.name.plain()));
        let site = unit.map(|unit| Site { unit, origin: InstId::new(call.inst as usize) });
        let Some(site) = site.filter(|&site| self.instruction_of_call(site).is_some()) else {
            resolved
                .warnings
                .push("That line makes no call in the machine code, so it cannot throw.".into());
            return;
        };
        let given = &resolved.scenario;
        resolved.scenario = explore::throwing_at(&self.image, given, site).unwrap_or_else(|| {
            let rules = vec![Rule { site, time: Some(1), outcome: Outcome::Throw(0) }];
            sim::Scenario { rules, outer_frame: true, ..given.clone() }
        });
        resolved.warnings.clear();
    }
}
