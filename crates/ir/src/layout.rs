//! Sizes, alignments and field offsets, from the module's `target datalayout`.

use crate::{Type, TypeId, Types};
use cranelift_entity::EntityRef;

/// What clang gives i686 Windows; assumed when the text has no layout of its own.
const I686_WINDOWS: &str = "p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// In bytes, with the padding that makes it a multiple of `align`.
    pub size: u64,
    pub align: u64,
    /// Of a struct's fields.
    pub offsets: Vec<u64>,
}

/// Why a type has no layout, naming the type at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoLayout {
    /// Opaque, never defined, or of a kind that is not stored in memory.
    Unsized(TypeId),
    ContainsItself(TypeId),
    TooLarge(TypeId),
}

#[derive(Clone, Copy, Debug)]
struct Rule {
    kind: char,
    /// The width in bits; for pointers, the address space.
    key: u32,
    bits: u32,
    align_bits: u32,
}

/// The entries of a data layout string that decide where fields go.
#[derive(Clone, Debug)]
pub struct DataLayout {
    rules: Vec<Rule>,
}

impl Default for DataLayout {
    fn default() -> DataLayout {
        DataLayout::parse(I686_WINDOWS).expect("the built-in layout is well formed")
    }
}

impl DataLayout {
    /// Fails with the entry that makes no sense.
    pub fn parse(text: &str) -> Result<DataLayout, &str> {
        const UNLESS_STATED: &str = "p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32";
        let mut rules: Vec<Rule> = Vec::new();
        for entry in UNLESS_STATED.split('-').chain(text.split('-')) {
            let Some(kind @ ('p' | 'i' | 'f' | 'v')) = entry.chars().next() else { continue };
            let rule = Rule::parse(kind, &entry[1..]).ok_or(entry)?;
            rules.retain(|old| (old.kind, old.key) != (kind, rule.key));
            rules.push(rule);
        }
        Ok(DataLayout { rules })
    }

    pub fn pointer_bits(&self, space: u32) -> u32 {
        self.pointer(space).bits
    }

    fn find(&self, kind: char, key: u32) -> Option<Rule> {
        self.rules.iter().copied().find(|rule| (rule.kind, rule.key) == (kind, key))
    }

    fn pointer(&self, space: u32) -> Rule {
        self.find('p', space)
            .or_else(|| self.find('p', 0))
            .expect("address space 0 always has a rule")
    }

    /// An odd width is aligned like the next wider integer that has a rule, or else the widest.
    fn int_align_bits(&self, bits: u32) -> u32 {
        let integers = || self.rules.iter().filter(|rule| rule.kind == 'i');
        let wider = integers().filter(|rule| rule.key >= bits).min_by_key(|rule| rule.key);
        wider.or(integers().max_by_key(|rule| rule.key)).map_or(8, |rule| rule.align_bits)
    }

    fn stated_or_natural(&self, kind: char, bits: u64) -> u64 {
        let stated = u32::try_from(bits).ok().and_then(|bits| self.find(kind, bits));
        stated.map_or(bits.next_power_of_two(), |rule| rule.align_bits.into())
    }
}

impl Rule {
    fn parse(kind: char, numbers: &str) -> Option<Rule> {
        let mut numbers = numbers.split(':').map(|n| if n.is_empty() { Ok(0) } else { n.parse() });
        let mut next = || numbers.next()?.ok();
        let key: u32 = next()?;
        let bits = if kind == 'p' { next()? } else { key };
        let align_bits = next()?;
        (bits > 0 && align_bits >= 8 && align_bits.is_power_of_two()).then_some(Rule {
            kind,
            key,
            bits,
            align_bits,
        })
    }
}

impl Types {
    pub fn data_layout(&self) -> &DataLayout {
        &self.data_layout
    }

    pub fn layout(&self, ty: TypeId) -> Result<&Layout, NoLayout> {
        self.layouts[ty.index()].as_ref().map_err(|why| *why)
    }

    /// The width of an integer, float or pointer.
    pub fn scalar_bits(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Int(bits) => Some(bits),
            Type::Float(kind) => Some(kind.bits()),
            Type::Pointer { space, .. } => Some(self.data_layout.pointer_bits(space)),
            _ => None,
        }
    }

    /// Lays out every type, members first. A type met again on the way down contains itself.
    pub(crate) fn lay_out_all(&mut self) {
        self.layouts = self.all.keys().map(|ty| Err(NoLayout::ContainsItself(ty))).collect();
        let mut seen = vec![false; self.all.len()];
        let mut stack: Vec<(TypeId, bool)> = self.all.keys().rev().map(|ty| (ty, false)).collect();
        while let Some((ty, members_done)) = stack.pop() {
            if members_done {
                self.layouts[ty.index()] = self.compute_layout(ty);
            } else if !std::mem::replace(&mut seen[ty.index()], true) {
                stack.push((ty, true));
                if let Type::Array { element, .. } = self[ty] {
                    stack.push((element, false));
                } else if let Some(body) = self.struct_body(ty) {
                    stack.extend(body.fields.iter().map(|&field| (field, false)));
                }
            }
        }
    }

    pub(crate) fn compute_layout(&self, ty: TypeId) -> Result<Layout, NoLayout> {
        let rules = &self.data_layout;
        let scalar = |bits: u64, align_bits: u64| {
            let align = align_bits.div_ceil(8);
            Layout { size: bits.div_ceil(8).next_multiple_of(align), align, offsets: Vec::new() }
        };
        match self[ty] {
            Type::Int(bits) => Ok(scalar(bits.into(), rules.int_align_bits(bits).into())),
            Type::Float(kind) => {
                Ok(scalar(kind.bits().into(), rules.stated_or_natural('f', kind.bits().into())))
            }
            Type::Pointer { space, .. } => {
                let rule = rules.pointer(space);
                Ok(scalar(rule.bits.into(), rule.align_bits.into()))
            }
            Type::Vector { length, element } => {
                let lane = self.scalar_bits(element).ok_or(NoLayout::Unsized(ty))?;
                let bits = u64::from(lane).checked_mul(length.into()).filter(|&n| n < 1 << 62);
                let bits = bits.ok_or(NoLayout::TooLarge(ty))?;
                Ok(scalar(bits, rules.stated_or_natural('v', bits)))
            }
            Type::Array { length, element } => {
                let element = self.layout(element)?;
                let size = element.size.checked_mul(length).ok_or(NoLayout::TooLarge(ty))?;
                Ok(Layout { size, align: element.align, offsets: Vec::new() })
            }
            _ => self.struct_layout(ty),
        }
    }

    fn struct_layout(&self, ty: TypeId) -> Result<Layout, NoLayout> {
        let body = self.struct_body(ty).ok_or(NoLayout::Unsized(ty))?;
        let too_large = NoLayout::TooLarge(ty);
        let mut layout = Layout { size: 0, align: 1, offsets: Vec::new() };
        for &field in &body.fields {
            let field = self.layout(field)?;
            let align = if body.packed { 1 } else { field.align };
            let offset = layout.size.checked_next_multiple_of(align).ok_or(too_large)?;
            layout.offsets.push(offset);
            layout.size = offset.checked_add(field.size).ok_or(too_large)?;
            layout.align = layout.align.max(align);
        }
        layout.size = layout.size.checked_next_multiple_of(layout.align).ok_or(too_large)?;
        Ok(layout)
    }
}
