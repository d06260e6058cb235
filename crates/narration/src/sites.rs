//! Names for calls, stores and unlinks that last in a link: `work#3`, `store:work#2`.

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_ir::{Body, InstId, Module};
use trylevel_sim::{Instruction, Site};
use trylevel_views::text::answers_to;

use crate::Loaded;

/// A state store or an unlink.
pub(crate) struct Switchable {
    pub site: Site,
    pub key: String,
    /// From 1, among the function's stores or its unlinks.
    pub number: usize,
    /// An unlink has none.
    pub state: Option<i32>,
}

impl Loaded<'_> {
    /// The unit of a function, by its IR name or a readable one.
    pub(crate) fn find_unit(&self, name: &str) -> Option<u32> {
        let find = |name| {
            let mut functions =
                (0..).zip(self.image.units()).filter(|(_, unit)| !unit.code.is_empty());
            let by_other_name =
                || Some(functions.find(|(_, unit)| answers_to(&unit.name, name))?.0);
            self.image.function(name).or_else(by_other_name)
        };
        // An `@` is the IR's sigil, or else the start of a `__fastcall` function's symbol.
        find(name).or_else(|| find(name.strip_prefix('@')?))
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

    pub(crate) fn call_key(&self, unit: u32, index: usize) -> String {
        format!("{}#{}", self.image.unit(unit).name, index + 1)
    }

    pub(crate) fn key_of_call(&self, site: Site) -> Option<String> {
        let index = self.calls_of(site.unit).iter().position(|&call| call == site.origin)?;
        Some(self.call_key(site.unit, index))
    }

    /// The call that a key names, or every call of a function that is named alone.
    pub(crate) fn find_calls(&self, key: &str) -> Vec<Site> {
        if let Some((unit, number)) = self.split_key(key) {
            let call =
                number.checked_sub(1).and_then(|index| self.calls_of(unit).get(index).copied());
            return call.map(|origin| Site { unit, origin }).into_iter().collect();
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
        let (name, mut counts) = (&self.image.unit(unit).name, [0, 0]);
        let insts = self.body_of(unit).into_iter().flat_map(Body::walk);
        let switchable = |(_, origin)| {
            let state = *states.get(&Some(origin))?;
            let (kind, count) = if state.is_some() {
                ("store", &mut counts[0])
            } else {
                ("unlink", &mut counts[1])
            };
            *count += 1;
            Some(Switchable {
                site: Site { unit, origin },
                key: format!("{kind}:{name}#{count}"),
                number: *count,
                state,
            })
        };
        insts.filter_map(switchable).collect()
    }

    pub(crate) fn switchable_at(&self, site: Site) -> Option<Switchable> {
        self.switchables(site.unit).into_iter().find(|switchable| switchable.site == site)
    }

    pub(crate) fn find_switchable(&self, key: &str) -> Option<Switchable> {
        let (kind, rest) = key.split_once(':')?;
        let (unit, number) = self.split_key(rest)?;
        self.switchables(unit)
            .into_iter()
            .find(|it| it.number == number && it.key.split(':').next() == Some(kind))
    }

    fn split_key(&self, key: &str) -> Option<(u32, usize)> {
        let (function, number) = key.rsplit_once('#')?;
        Some((self.find_unit(function)?, number.parse().ok()?))
    }

    /// The editor's line for an instruction, or for the one that it was inserted to serve.
    pub(crate) fn line_of(&self, site: Site) -> Option<u32> {
        self.explainer().anchor(self.function_of(site.unit)?, site.origin).input_line
    }
}
