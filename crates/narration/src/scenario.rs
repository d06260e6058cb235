//! Scenarios as people spell them, to the simulator's and back.

use trylevel_ir::{EntityRef, GlobalId, InstId};
use trylevel_protocol::{CallRule, InstKey, Scenario, Switch, Unavailable};
use trylevel_sim::{self as sim, Outcome, Rule, Site, Value, code, explore};
use trylevel_views::text::{answers_to, printable};
use trylevel_x86::machine::{Parameter, ParameterKind, Unit};

use crate::Loaded;

/// More rules or switches than anyone would write. Each costs a little at every call or store.
const MOST_RULES: usize = 256;

#[derive(Clone)]
pub(crate) struct Resolved {
    pub scenario: sim::Scenario,
    /// What was left out because it does not fit the module.
    pub warnings: Vec<String>,
}

impl Loaded<'_> {
    pub(crate) fn resolve(&self, given: &Scenario) -> Result<Resolved, Unavailable> {
        let entry = match &given.entry {
            Some(name) if self.find_unit(name).is_none() => {
                self.expect_none_left_out(|symbol| answers_to(symbol, name))?;
                let mut instead = self.resolve(&Scenario::default())?;
                instead
                    .warnings
                    .push(format!("There is no function `{}` to run.", printable(name)));
                return Ok(instead);
            }
            named => named
                .as_ref()
                .and_then(|name| self.find_unit(name))
                .map_or_else(|| self.default_entry(), Ok)?,
        };
        let mut resolved = Resolved { scenario: sim::Scenario::plain(entry), warnings: Vec::new() };
        let Resolved { scenario, warnings } = &mut resolved;
        let mut warn =
            |text: &str, fault: &str| warnings.push(format!("`{}` {fault}.", printable(text)));

        let parameters = &self.image.unit(entry).parameters;
        for (index, text) in given.arguments.iter().enumerate() {
            match parse_value(text) {
                _ if index >= parameters.len() => warn(text, "is one argument too many"),
                Some(value) => scenario.arguments.push(value),
                None => {
                    warn(text, NOT_A_VALUE);
                    scenario.arguments.push(default_argument(parameters[index].kind));
                }
            }
        }
        for text in given.calls.iter().flatten().take(MOST_RULES) {
            match self.parse_rule(text) {
                Ok(rules) => scenario.rules.extend(rules),
                Err(fault) => warn(text, &fault),
            }
        }
        let is_program = self.image.unit(entry).name == "main";
        scenario.outer_frame = !is_program || scenario.raises();
        if given.calls.is_none() {
            *scenario = explore::worth_watching(&self.image, scenario.clone());
        }
        scenario.outer_frame = given.outer_frame.unwrap_or(scenario.outer_frame);
        for text in given.switches.iter().take(MOST_RULES) {
            let Switch { target, value } = Switch::parse(text);
            match self.find_switchable(target) {
                Some(found) => scenario
                    .switches
                    .push(sim::Switch { site: found.site, value: found.state.and(value) }),
                None => warn(
                    text,
                    "names no store or unlink here; one is spelled `store:FUNCTION#N` or `unlink:FUNCTION#N`",
                ),
            }
        }
        if given.switches.len().max(given.calls.as_ref().map_or(0, Vec::len)) > MOST_RULES {
            warnings.push(format!(
                "A scenario is limited to {MOST_RULES} rules and {MOST_RULES} switches."
            ));
        }
        Ok(resolved)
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

    fn parse_rule(&self, text: &str) -> Result<Vec<Rule>, String> {
        let CallRule { call, time, outcome } = CallRule::parse(text).ok_or(NOT_A_RULE)?;
        let (verb, detail) =
            outcome.split_once(':').map_or((outcome, None), |(verb, it)| (verb, Some(it)));
        let throwables = self.image.throwables();
        let outcome = match (verb, detail) {
            ("return", None) => Outcome::Return(None),
            ("return", Some(value)) => Outcome::Return(Some(
                parse_value(value).ok_or_else(|| format!("has a result that {NOT_A_VALUE}"))?,
            )),
            ("throw", None) => Outcome::Throw(throwables.len() - 1),
            ("throw", Some(name)) => {
                let squeezed = |name: &str| name.replace(' ', "");
                let readable = |index| self.throwable_name(index);
                let is_it = |&index: &usize| {
                    answers_to(&throwables[index].mangled, name)
                        || squeezed(&readable(index)) == squeezed(name)
                };
                Outcome::Throw((0..throwables.len()).find(is_it).ok_or_else(|| {
                    let known: Vec<_> = (0..throwables.len())
                        .take(12)
                        .map(|index| format!("`{}`", readable(index)))
                        .collect();
                    format!(
                        "throws a type that this module does not know; it can throw {}",
                        known.join(", ")
                    )
                })?)
            }
            ("fault", None) => Outcome::Fault(code::ACCESS_VIOLATION),
            ("fault", Some(code)) => {
                Outcome::Fault(parse_integer(code).ok_or("has a code that is not a number")? as u32)
            }
            _ => return Err(NOT_A_RULE.into()),
        };
        // What looks like a time may be the end of a symbol, as in `_step@4`.
        let whole = time.map(|time| self.find_calls(&format!("{call}@{time}"))).unwrap_or_default();
        let (sites, time) =
            if whole.is_empty() { (self.find_calls(call), time) } else { (whole, None) };
        if sites.is_empty() {
            return Err("names no call in this module".into());
        }
        Ok(sites.into_iter().map(|site| Rule { site, time, outcome: outcome.clone() }).collect())
    }

    /// The scenario in full, so that it means the same whatever later becomes the default.
    pub(crate) fn spell(&self, scenario: &sim::Scenario) -> Scenario {
        let unit = self.image.unit(scenario.entry);
        let argument = |(index, parameter): (usize, &Parameter)| match scenario.arguments.get(index)
        {
            Some(Value::Integer(0)) if parameter.kind == ParameterKind::Pointer => {
                Some("null".into())
            }
            Some(value) => Some(spell_value(value)),
            None => (unit.name != "main").then(|| spell_value(&default_argument(parameter.kind))),
        };
        let rule = |rule: &Rule| {
            let (call, outcome) =
                (&self.key_of_call(rule.site)?, &self.spell_outcome(&rule.outcome));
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
            arguments: unit.parameters.iter().enumerate().map_while(argument).collect(),
            calls: Some(scenario.rules.iter().filter_map(rule).collect()),
            outer_frame: Some(scenario.outer_frame),
            switches: scenario
                .switches
                .iter()
                .filter(|_| !self.keeps_answers)
                .filter_map(switch)
                .collect(),
        }
    }

    pub(crate) fn spell_outcome(&self, outcome: &Outcome) -> String {
        let throwables = self.image.throwables();
        match *outcome {
            Outcome::Return(None) => "return".into(),
            Outcome::Return(Some(ref value)) => format!("return:{}", spell_value(value)),
            Outcome::Throw(index) if index + 1 == throwables.len() => "throw".into(),
            Outcome::Throw(index) => format!("throw:{}", throwables[index].mangled),
            Outcome::Fault(code::ACCESS_VIOLATION) => "fault".into(),
            Outcome::Fault(code) => format!("fault:0x{code:08X}"),
        }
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

const NOT_A_RULE: &str =
    "is not a rule such as `step=throw:int`, `work#2@1=fault` or `read=return:5`";
const NOT_A_VALUE: &str = "is not a number, `null`, `scratch`, `object` or `\"text\"`";

fn default_argument(kind: ParameterKind) -> Value {
    match kind {
        ParameterKind::Pointer | ParameterKind::Result => Value::Scratch,
        _ => Value::Integer(0),
    }
}

fn parse_value(text: &str) -> Option<Value> {
    Some(match text.trim() {
        "null" | "nullptr" | "NULL" | "false" => Value::Integer(0),
        "true" => Value::Integer(1),
        "scratch" => Value::Scratch,
        "object" => Value::Object,
        text => match text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(quoted) => Value::Text(quoted.into()),
            None => parse_integer(text).map(Value::Integer).or_else(|| {
                text.parse().ok().filter(|value: &f64| !value.is_nan()).map(Value::Float)
            })?,
        },
    })
}

fn parse_integer(text: &str) -> Option<i64> {
    match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => u64::from_str_radix(digits, 16).ok().map(u64::cast_signed),
        None => text.parse().ok().or_else(|| text.parse().ok().map(u64::cast_signed)),
    }
}

pub(crate) fn spell_value(value: &Value) -> String {
    match value {
        Value::Integer(value) => value.to_string(),
        Value::Float(value) => format!("{value:?}"),
        Value::Scratch => "scratch".into(),
        Value::Object => "object".into(),
        Value::Text(text) => format!("\"{}\"", String::from_utf8_lossy(text)),
    }
}
