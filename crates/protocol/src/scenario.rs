//! What a run is asked to do.
//!
//! Rules, values and switches are short texts, spelled the same on the command line and in links.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Whatever is left out is chosen so that the run is worth watching.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    /// The function to call, by its IR name or its readable one.
    pub entry: Option<String>,
    /// A number, `null`, `scratch`, `object` or `"text"` for each parameter.
    pub arguments: Vec<String>,
    /// Each is a [`CallRule`].
    pub calls: Option<Vec<String>>,
    /// Call the entry from a frame that catches whatever escapes.
    pub outer_frame: Option<bool>,
    /// Refuse frame handlers that the compiler did not list. That is the default.
    pub safe_seh: Option<bool>,
    /// Each is a [`Switch`]. In an exercise, they name the stores whose mistakes are to be shown.
    pub switches: Vec<String>,
    /// `CLASS=BASE` for a class whose bases the IR does not hold, or `CLASS=` if it has none.
    pub bases: Vec<String>,
}

/// `CALL=OUTCOME` or `CALL@TIME=OUTCOME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallRule<'a> {
    /// `work#3` is the third call in the text of `work`, not counting intrinsics. A name alone is
    /// every call of that function, or with `holds` every read of that variable. The engine spells
    /// one call as `work/step#2of5~…`, which outlives edits.
    pub call: &'a str,
    /// Which execution of the call, from 1, or else every one.
    pub time: Option<u32>,
    /// `return`, `return:VALUE`, `throw`, `throw:TYPE`, `fault`, `fault:CODE` or `holds:VALUE`.
    pub outcome: &'a str,
}

impl<'a> CallRule<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        // Names and values can hold `=` and `@` themselves.
        let equals = ["=return", "=throw", "=fault", "=holds:"]
            .iter()
            .filter_map(|verb| text.find(verb))
            .min()?;
        let (call, outcome) = (&text[..equals], &text[equals + 1..]);
        let timed = call.rsplit_once('@').and_then(|(call, time)| Some((call, time.parse().ok()?)));
        let (call, time) = timed.map_or((call, None), |(call, time)| (call, Some(time)));
        Some(Self { call, time, outcome })
    }
}

impl fmt::Display for CallRule<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.time {
            Some(time) => write!(out, "{}@{time}={}", self.call, self.outcome),
            None => write!(out, "{}={}", self.call, self.outcome),
        }
    }
}

/// `TARGET` switches an instruction off, and `TARGET=STATE` makes a store write another state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch<'a> {
    /// `store:work#2` or `unlink:work#1`, counted from 1 in the text of the function, or the
    /// engine's own name for one.
    pub target: &'a str,
    pub value: Option<i32>,
}

impl<'a> Switch<'a> {
    pub fn parse(text: &'a str) -> Self {
        let valued =
            text.rsplit_once('=').and_then(|(target, to)| Some((target, to.parse().ok()?)));
        let (target, value) = valued.map_or((text, None), |(target, value)| (target, Some(value)));
        Self { target, value }
    }
}

impl fmt::Display for Switch<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.value {
            Some(value) => write!(out, "{}={value}", self.target),
            None => out.write_str(self.target),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_survives_signs_in_its_names_and_values() {
        for (text, call, time, outcome) in [
            ("?work@@YAHH@Z#3@2=throw:.H", "?work@@YAHH@Z#3", Some(2), "throw:.H"),
            ("?step@@YAXH@Z=fault", "?step@@YAXH@Z", None, "fault"),
            ("S::operator==return:\"a=throw\"", "S::operator=", None, "return:\"a=throw\""),
        ] {
            let rule = CallRule::parse(text).unwrap();
            assert_eq!(rule, CallRule { call, time, outcome });
            assert_eq!(rule.to_string(), text);
        }
        assert_eq!(CallRule::parse("step=explode"), None);
    }

    #[test]
    fn a_switch_may_have_a_state() {
        assert_eq!(Switch::parse("store:f#2=-1"), Switch { target: "store:f#2", value: Some(-1) });
        assert_eq!(Switch::parse("store:operator=#2").value, None);
    }
}
