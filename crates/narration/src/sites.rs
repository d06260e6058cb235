//! The calls, reads, stores and unlinks that a scenario can name, and their names.
//!
//! A person counts: `work#3` is the third call in `work`, and `store:work#2` its second store. The
//! page writes `work/step#2of5~…`, a name from a [`Lineup`], which stays with its call through edits.

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_ir::{Body, Call, InstId, Module, Op, Value};
use trylevel_sim::{Instruction, Rule, Site};
use trylevel_views::text::{answers_to, readable};

use crate::Loaded;
use crate::lineup::Lineup;
use crate::reads::stem;

/// A state store or an unlink.
pub(crate) struct Switchable {
    pub site: Site,
    pub key: String,
    /// From 1, among the function's stores or its unlinks.
    pub number: usize,
    /// An unlink has none.
    pub state: Option<i32>,
}

impl Switchable {
    pub fn kind(&self) -> &'static str {
        if self.state.is_some() { "store" } else { "unlink" }
    }
}

impl Loaded<'_> {
    /// The unit of a function, by its IR name or a readable one. If its parameters have been
    /// edited it has another IR name, and the old one still finds it.
    pub(crate) fn find_unit(&self, name: &str) -> Option<u32> {
        let find = |name: &str| {
            let mut functions =
                (0..).zip(self.image.units()).filter(|(_, unit)| !unit.code.is_empty());
            let by_other_name =
                || Some(functions.find(|(_, unit)| answers_to(&unit.name, name))?.0);
            self.image.function(name).or_else(by_other_name)
        };
        let renamed = || {
            let readable = readable(name);
            let mut namesakes = self.entries().filter(|&unit| self.name_of(unit) == readable);
            namesakes.next().filter(|_| namesakes.next().is_none())
        };
        // An `@` is the IR's sigil, or else the start of a `__fastcall` function's symbol.
        find(name).or_else(|| find(name.strip_prefix('@')?)).or_else(renamed)
    }

    pub(crate) fn body_of(&self, unit: u32) -> Option<&Body> {
        self.module.body(self.function_of(unit)?)
    }

    /// A function's calls, in the order of the user's text, so that no option renumbers them.
    /// Those that passes have added come last.
    pub(crate) fn calls_of(&self, unit: u32) -> Vec<InstId> {
        let calls_in = |module: &'_ Module| {
            let body =
                module.global_named(&self.image.unit(unit).name).and_then(|id| module.body(id));
            let is_real_call = |body: &Body, inst| {
                let call = body.op(inst).as_call();
                call.is_some_and(|call| {
                    !module.callee_name(call).is_some_and(|name| name.starts_with("llvm."))
                })
            };
            let calls = body.into_iter().flat_map(|body| {
                body.walk().map(|(_, inst)| inst).filter(move |&inst| is_real_call(body, inst))
            });
            calls.collect::<Vec<_>>()
        };
        let mut calls = calls_in(&self.subject.reading.input.module);
        let written: FxHashSet<_> = calls.iter().copied().collect();
        calls.extend(calls_in(self.module).into_iter().filter(|call| !written.contains(call)));
        calls
    }

    pub(crate) fn call_lineup(&self, unit: u32, calls: &[InstId]) -> Lineup {
        let body = self.body_of(unit);
        Lineup::of(calls.iter().map(|&call| self.likeness(body, Some(call))))
    }

    /// A call's callee and its arguments, in terms that an edit elsewhere leaves alone.
    fn likeness(&self, body: Option<&Body>, call: Option<InstId>) -> (String, String) {
        let describe = |body: &Body, call: &Call| {
            let argument = |value: &Value| {
                let value = match body.definition(value).map(|inst| body.op(inst)) {
                    Some(Op::Load { address, .. }) => &address.value,
                    _ => value,
                };
                match (value.as_int(), value.as_global(), value.as_local()) {
                    (Some(number), ..) => number.to_string(),
                    (_, Some(global), _) => self.module.globals[global].name.plain().into(),
                    (.., Some(local)) => body.locals[local].name.text().map_or("", stem).into(),
                    _ => String::new(),
                }
            };
            let arguments: Vec<String> =
                call.args.iter().map(|it| argument(&it.operand.value)).collect();
            (self.module.callee_name(call).map_or("*".into(), readable), arguments.join(","))
        };
        let described = || Some(describe(body?, body?.op(call?).as_call()?));
        described().unwrap_or_default()
    }

    pub(crate) fn key_in(&self, unit: u32, lineup: &Lineup, index: usize) -> String {
        format!("{}/{}", self.image.unit(unit).name, lineup.spell(index))
    }

    /// The name of the call or the read that a rule is for.
    pub(crate) fn key_of_rule(&self, rule: &Rule) -> Option<String> {
        let Site { unit, origin } = rule.site;
        if let Some(place) = rule.outcome.read() {
            return self.key_of_read(rule.site, place);
        }
        let calls = self.calls_of(unit);
        let index = calls.iter().position(|&call| call == origin)?;
        Some(self.key_in(unit, &self.call_lineup(unit, &calls), index))
    }

    /// The call that a key names, or every call of a function that is named alone.
    pub(crate) fn find_calls(&self, key: &str) -> Vec<Site> {
        if let Some((unit, name)) = self.split_key(key) {
            let calls = self.calls_of(unit);
            let index = name.index(|| self.call_lineup(unit, &calls));
            let call = index.and_then(|index| calls.get(index));
            return call.map(|&origin| Site { unit, origin }).into_iter().collect();
        }
        let is_named =
            |call: &&Instruction| self.callee_of(call).is_some_and(|name| answers_to(name, key));
        self.image.calls().filter(is_named).filter_map(Instruction::site).collect()
    }

    /// The IR name of the function that an instruction calls, if it names one.
    pub(crate) fn callee_of(&self, call: &Instruction) -> Option<&str> {
        self.image.function_name(self.image.target(call)?)
    }

    pub(crate) fn instruction_of_call(&self, site: Site) -> Option<&Instruction> {
        let mut code = self.image.code_of(site.unit).map(|(_, instruction)| instruction);
        code.find(|instruction| {
            instruction.call.is_some() && instruction.origin == Some(site.origin)
        })
    }

    /// A function's stores and unlinks, in the order of its IR.
    pub(crate) fn switchables(&self, unit: u32) -> Vec<Switchable> {
        let code = self.image.code_of(unit).filter(|(_, instruction)| instruction.is_switchable());
        let states: FxHashMap<_, _> = code.map(|(_, at)| (at.origin, at.role.state())).collect();
        let insts = self.body_of(unit).into_iter().flat_map(Body::walk);
        let unnamed = |(_, origin)| {
            let state = *states.get(&Some(origin))?;
            Some(Switchable { site: Site { unit, origin }, key: String::new(), number: 0, state })
        };
        let mut all: Vec<_> = insts.filter_map(unnamed).collect();
        for kind in ["store", "unlink"] {
            let lineup = self.switch_lineup(unit, &all, kind);
            for (index, one) in all.iter_mut().filter(|it| it.kind() == kind).enumerate() {
                one.key = format!("{kind}:{}", self.key_in(unit, &lineup, index));
                one.number = index + 1;
            }
        }
        all
    }

    /// A store goes by the call that it serves.
    fn switch_lineup(&self, unit: u32, all: &[Switchable], kind: &str) -> Lineup {
        let (body, of_kind) = (self.body_of(unit), all.iter().filter(|it| it.kind() == kind));
        Lineup::of(of_kind.map(|it| self.likeness(body, body.and_then(|body| served(body, it)))))
    }

    pub(crate) fn switchable_at(&self, site: Site) -> Option<Switchable> {
        self.switchables(site.unit).into_iter().find(|switchable| switchable.site == site)
    }

    pub(crate) fn find_switchable(&self, key: &str) -> Option<Switchable> {
        let (kind, rest) = key.split_once(':')?;
        let (unit, name) = self.split_key(rest)?;
        let all = self.switchables(unit);
        let index = name.index(|| self.switch_lineup(unit, &all, kind))?;
        all.into_iter().filter(|it| it.kind() == kind).nth(index)
    }

    /// The function that a key is about, and how it names something there.
    pub(crate) fn split_key<'k>(&self, key: &'k str) -> Option<(u32, Within<'k>)> {
        const MOST_SLASHES: usize = 4;
        let (start, number) = key.rsplit_once('#')?;
        let counted = || Some((self.find_unit(start)?, Within::Counted(number.parse().ok()?)));
        // `operator/` has a slash of its own.
        let lasting = |(at, _)| Some((self.find_unit(&key[..at])?, Within::Named(&key[at + 1..])));
        let is_counted = !number.contains('~');
        is_counted
            .then(counted)
            .flatten()
            .or_else(|| start.match_indices('/').take(MOST_SLASHES).find_map(lasting))
    }

    /// The editor's line for an instruction, or for the one that it was inserted to serve.
    pub(crate) fn line_of(&self, site: Site) -> Option<u32> {
        self.explainer().anchor(self.function_of(site.unit)?, site.origin).input_line
    }
}

pub(crate) enum Within<'a> {
    /// From 1.
    Counted(usize),
    Named(&'a str),
}

impl Within<'_> {
    pub fn index(&self, lineup: impl FnOnce() -> Lineup) -> Option<usize> {
        match *self {
            Self::Counted(number) => number.checked_sub(1),
            Self::Named(name) => lineup().find(name),
        }
    }
}

/// The instruction that a store was inserted for.
pub(crate) fn served(body: &Body, switchable: &Switchable) -> Option<InstId> {
    body.insts[switchable.site.origin].origin.reason.as_ref()?.serves()
}
