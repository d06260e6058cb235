//! Rules and values as people spell them, and what to say when one does not fit.

use trylevel_protocol::CallRule;
use trylevel_sim::{Outcome, Rule, Site, Value, code};
use trylevel_views::text::{answers_to, printable, readable};

use crate::Loaded;
use crate::sites::Within;
use crate::words::capitalised;

pub(crate) const NOT_A_VALUE: &str = "Write a number, `null`, `scratch`, `object` or `\"text\"`.";

impl Loaded<'_> {
    pub(crate) fn parse_rule(&self, text: &str) -> Result<Vec<Rule>, String> {
        let not_a_rule = || {
            format!(
                "`{}` is not a rule such as `step=throw:int`, `work#2@1=fault`, `read=return:5` or `verbose=holds:1`.",
                printable(text)
            )
        };
        let CallRule { call, time, outcome } = CallRule::parse(text).ok_or_else(not_a_rule)?;
        let (verb, detail) =
            outcome.split_once(':').map_or((outcome, None), |(verb, it)| (verb, Some(it)));
        if let ("holds", Some(value)) = (verb, detail) {
            return self.parse_read(call, time, value);
        }
        // What looks like a time may be the end of a symbol, as in `_step@4`.
        let whole = time
            .filter(|_| !call.contains('#'))
            .map(|time| self.find_calls(&format!("{call}@{time}")))
            .unwrap_or_default();
        let (sites, time) =
            if whole.is_empty() { (self.find_calls(call), time) } else { (whole, None) };
        let subject = match sites[..] {
            [] => return Err(self.lost(call, "call")),
            [only] => self.call_name(only),
            _ => format!("`{}`", readable(call)),
        };
        let cannot = |what: &str, detail: &str, why: &str| {
            format!("{} cannot {what} `{}`. {why}", capitalised(&subject), printable(detail))
        };
        let outcome = match (verb, detail) {
            ("return", None) => Outcome::Return(None),
            ("return", Some(value)) => Outcome::Return(Some(
                parse_value(value).ok_or_else(|| cannot("return", value, NOT_A_VALUE))?,
            )),
            ("throw", None) => Outcome::Throw(self.image.throwables().len() - 1),
            ("throw", Some(name)) => {
                Outcome::Throw(self.find_throwable(name).ok_or_else(|| {
                    cannot("throw", &trylevel_names::type_name(name), &self.what_can_be_thrown())
                })?)
            }
            ("fault", None) => Outcome::Fault(code::ACCESS_VIOLATION),
            ("fault", Some(code)) => Outcome::Fault(
                parse_integer(code)
                    .ok_or_else(|| cannot("fault with", code, "An exception code is a number."))?
                    as u32,
            ),
            _ => return Err(not_a_rule()),
        };
        Ok(sites.into_iter().map(|site| Rule { site, time, outcome: outcome.clone() }).collect())
    }

    fn parse_read(&self, key: &str, time: Option<u32>, text: &str) -> Result<Vec<Rule>, String> {
        let reads = self.find_reads(key);
        let first = reads.first().ok_or_else(|| self.lost(key, "read"))?;
        let value = parse_value(text).ok_or_else(|| {
            format!("`{}` cannot be read {}. {NOT_A_VALUE}", printable(text), first.object.words())
        })?;
        let rule = |site: Site, place| Rule {
            site,
            time,
            outcome: Outcome::Holds { place, value: value.clone() },
        };
        Ok(reads.iter().map(|read| rule(read.site, read.place)).collect())
    }

    pub(crate) fn find_throwable(&self, name: &str) -> Option<usize> {
        let (throwables, squeezed) = (self.image.throwables(), |name: &str| name.replace(' ', ""));
        (0..throwables.len()).find(|&index| {
            answers_to(&throwables[index].mangled, name)
                || squeezed(&self.throwable_name(index)) == squeezed(name)
        })
    }

    fn what_can_be_thrown(&self) -> String {
        const MOST_TOLD: usize = 12;
        let named = (0..self.image.throwables().len() - 1).take(MOST_TOLD);
        let named: Vec<_> =
            named.map(|index| format!("`{}`", self.throwable_name(index))).collect();
        if named.is_empty() {
            return "This code neither throws nor catches any type by name.".into();
        }
        format!("The types that this code throws or catches are: {}.", named.join(", "))
    }

    /// What to say of a key that names no call or read.
    fn lost(&self, key: &str, noun: &str) -> String {
        let before_number = |name: &str| readable(name.rsplit_once('#').map_or(name, |it| it.0));
        match self.split_key(key) {
            Some((unit, Within::Counted(number))) => {
                format!("`{}` has no {noun} number {number}.", self.name_of(unit))
            }
            Some((unit, Within::Named(name))) => format!(
                "A rule is for a {noun} of `{}` that is no longer in `{}`.",
                before_number(name),
                self.name_of(unit)
            ),
            None if key.contains('#') => {
                let function = before_number(key.split('/').next().unwrap_or(key));
                format!("A rule is for a {noun} in `{function}`, but there is no such function.")
            }
            None => format!("This code has no {noun} of `{}`.", readable(key)),
        }
    }

    pub(crate) fn lost_switch(&self, key: &str) -> String {
        let known = key.split_once(':').filter(|(kind, _)| matches!(*kind, "store" | "unlink"));
        match known.map(|(kind, rest)| (kind, self.split_key(rest))) {
            Some((kind, Some((unit, Within::Counted(number))))) => {
                format!("`{}` has no {kind} number {number}.", self.name_of(unit))
            }
            Some((kind, _)) if key.contains('~') => {
                format!("The {kind} that was switched off is no longer in this code.")
            }
            _ => format!(
                "`{}` names no store or unlink here. One is spelled `store:FUNCTION#N` or `unlink:FUNCTION#N`.",
                printable(key)
            ),
        }
    }

    pub(crate) fn spell_outcome(&self, outcome: &Outcome) -> String {
        let throwables = self.image.throwables();
        match *outcome {
            Outcome::Return(None) => "return".into(),
            Outcome::Return(Some(ref value)) => format!("return:{}", spell_value(value)),
            Outcome::Holds { ref value, .. } => format!("holds:{}", spell_value(value)),
            Outcome::Throw(index) if index + 1 == throwables.len() => "throw".into(),
            Outcome::Throw(index) => format!("throw:{}", throwables[index].mangled),
            Outcome::Fault(code::ACCESS_VIOLATION) => "fault".into(),
            Outcome::Fault(code) => format!("fault:0x{code:08X}"),
        }
    }
}

pub(crate) fn parse_value(text: &str) -> Option<Value> {
    Some(match text.trim() {
        "null" | "nullptr" | "NULL" | "false" => Value::Integer(0),
        "true" => Value::Integer(1),
        "scratch" => Value::Scratch,
        "object" => Value::Object,
        "vftable" => Value::Vftable,
        "function" => Value::Function,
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
        Value::Vftable => "vftable".into(),
        Value::Function => "function".into(),
        Value::Text(text) => format!("\"{}\"", String::from_utf8_lossy(text)),
    }
}
