//! The reads of memory that a rule can decide, and what each of them reads.

use rustc_hash::FxHashMap;
use trylevel_ir::{Body, Constant, InstId, Op, Value};
use trylevel_sim::{Instruction, Site};
use trylevel_views::text::readable;
use trylevel_x86::machine::{Inst, Item, Mem, Operand, Reg};

use crate::Loaded;
use crate::lineup::Lineup;

pub(crate) struct NamedRead {
    pub site: Site,
    pub place: u8,
    pub object: Object,
}

#[derive(Clone)]
pub(crate) enum Object {
    /// A variable or a member, or a part of one.
    Named(String),
    /// What the pointer of this name leads to.
    Behind(String),
    Unnamed,
}

impl Object {
    fn key(&self) -> String {
        match self {
            Self::Named(name) => name.clone(),
            Self::Behind(pointer) => format!("*{pointer}"),
            Self::Unnamed => "*".into(),
        }
    }

    /// To follow "reads 1".
    pub fn words(&self) -> String {
        match self {
            Self::Named(name) => format!("from `{name}`"),
            Self::Behind(pointer) => format!("through `{pointer}`"),
            Self::Unnamed => "from memory".into(),
        }
    }
}

impl Loaded<'_> {
    pub(crate) fn reads_of(&self, unit: u32) -> Vec<NamedRead> {
        let Some(body) = self.body_of(unit) else { return Vec::new() };
        // A load often has no code of its own, and is an operand of the instruction that uses it.
        let mut loads = FxHashMap::<InstId, Vec<InstId>>::default();
        for &(load, user) in &self.image.unit(unit).folded {
            loads.entry(user).or_default().push(load);
        }
        let read = |(_, instruction): (u32, &Instruction)| {
            let (place, site) = (instruction.read()?.place, instruction.site()?);
            let loads = loads.get(&site.origin).into_iter().flatten().chain([&site.origin]);
            let mut objects = loads.filter_map(|&load| match body.op(load) {
                Op::Load { address, .. } => {
                    pointee(body, &address.value, |it| self.source_name(unit, it))
                }
                _ => None,
            });
            let only = objects.next().filter(|_| objects.next().is_none());
            let object = self.variable_read_by(instruction).map(Object::Named).or(only);
            Some(NamedRead { site, place, object: object.unwrap_or(Object::Unnamed) })
        };
        self.image.code_of(unit).filter_map(read).collect()
    }

    /// The global or local variable that an instruction's operand names.
    fn variable_read_by(&self, instruction: &Instruction) -> Option<String> {
        let unit = self.image.unit(instruction.unit);
        let Item::Inst(Inst { dst, src, .. }) = self.image.line(instruction).item else {
            return None;
        };
        let ((Operand::Mem(Mem { base, displacement, .. }), _)
        | (_, Operand::Mem(Mem { base, displacement, .. }))) = (dst, src)
        else {
            return None;
        };
        if let Some(symbol) = displacement.symbol {
            return Some(readable(unit.symbol(symbol).ir_name.as_ref()?));
        }
        let slot = unit.frame.slot_at(displacement.offset).filter(|_| base == Some(Reg::Ebp))?;
        self.source_name(instruction.unit, slot.name.trim_start_matches('%'))
    }

    /// The name in the source behind one in the IR, unless clang made it up.
    fn source_name(&self, unit: u32, name: &str) -> Option<String> {
        let name = name.strip_suffix(".addr").unwrap_or(name);
        let name = trylevel_eh::variable_name(self.module, self.function_of(unit)?, name)?;
        Some(name).filter(|name| stem(name) != "vfn")
    }

    pub(crate) fn read_at(&self, site: Site, place: u8) -> Option<NamedRead> {
        self.reads_of(site.unit).into_iter().find(|it| (it.site, it.place) == (site, place))
    }

    pub(crate) fn key_of_read(&self, site: Site, place: u8) -> Option<String> {
        let reads = self.reads_of(site.unit);
        let index = reads.iter().position(|it| (it.site, it.place) == (site, place))?;
        Some(self.key_in(site.unit, &lineup(&reads), index))
    }

    /// The read that a key names, or every read of a variable or member that is named alone.
    pub(crate) fn find_reads(&self, key: &str) -> Vec<NamedRead> {
        if let Some((unit, name)) = self.split_key(key) {
            let reads = self.reads_of(unit);
            let index = name.index(|| lineup(&reads));
            return index.and_then(|index| reads.into_iter().nth(index)).into_iter().collect();
        }
        let all = (0..self.image.units().len() as u32).flat_map(|unit| self.reads_of(unit));
        all.filter(|read| read.object.key() == key).collect()
    }
}

fn lineup(reads: &[NamedRead]) -> Lineup {
    Lineup::of(
        reads.iter().map(|read| {
            (read.object.key().trim_end_matches(char::is_numeric).into(), String::new())
        }),
    )
}

/// What an address leads to, unless it is that of a variable.
fn pointee<'a>(
    body: &'a Body,
    mut address: &'a Value,
    source_name: impl Fn(&str) -> Option<String>,
) -> Option<Object> {
    const DEEPEST: usize = 8;
    let name = |value: &Value| source_name(body.locals[value.as_local()?].name.text()?);
    let (mut is_direct, mut has_loaded) = (true, false);
    for _ in 0..DEEPEST {
        let op = body.definition(address).map(|inst| body.op(inst));
        let is_variable = matches!(op, Some(Op::Alloca { .. }))
            || matches!(address, Value::Global(_))
            || matches!(address.as_constant(), Some(Constant::Gep { .. }));
        address = match (op, name(address)) {
            _ if is_variable && !has_loaded => return None,
            (Some(Op::Gep { .. }), Some(member)) if is_direct => {
                return Some(Object::Named(member));
            }
            (Some(Op::Gep { .. } | Op::Alloca { .. }) | None, Some(pointer)) => {
                return Some(Object::Behind(pointer));
            }
            (Some(Op::Gep { base, .. }), _) => &base.value,
            (Some(Op::Load { address, .. }), _) if !has_loaded => {
                has_loaded = true;
                &address.value
            }
            _ => break,
        };
        is_direct = false;
    }
    Some(Object::Unnamed)
}

/// A name without what clang adds to it: `n.addr`, `count3`, `size.i`.
pub(crate) fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or_default().trim_end_matches(char::is_numeric)
}
