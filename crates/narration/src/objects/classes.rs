//! Which functions are constructors and destructors, and whether their calls can be relied on.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_ir::{GlobalId, Module};
use trylevel_names::{Structor, is_new, printable};
use trylevel_sim::Image;
use trylevel_x86::machine::{Item, Op, Operand, Reg};

#[derive(Clone)]
pub(super) enum Special {
    Constructor(Rc<str>),
    Destructor(Rc<str>),
}

#[derive(Default)]
pub(super) struct Classes {
    /// By symbol.
    specials: FxHashMap<String, Special>,
    with_destructor: FxHashSet<Rc<str>>,
    uses_new: bool,
    /// Some calls of destructors may have been optimised away, so their objects are not followed.
    pub are_some_optimised: bool,
}

impl Classes {
    pub fn of(module: &Module) -> Self {
        let mut classes = Self::default();
        for (id, global) in module.globals.iter() {
            let Some(symbol) = global.name.text() else { continue };
            classes.uses_new |= is_new(symbol);
            let Some(special) = special(symbol) else { continue };
            if !keeps_its_calls(module, id) {
                classes.are_some_optimised |= matches!(special, Special::Destructor(_));
                continue;
            }
            if let Special::Destructor(class) = &special {
                classes.with_destructor.insert(class.clone());
            }
            classes.specials.insert(symbol.into(), special);
        }
        classes
    }

    /// Whether a run can make any object that is worth following.
    pub fn can_make_objects(&self) -> bool {
        self.uses_new || !self.specials.is_empty()
    }

    pub fn has_destructor(&self, class: &str) -> bool {
        self.with_destructor.contains(class)
    }

    pub fn is_destroyed_in(&self, image: &Image, unit: u32, class: &str) -> bool {
        let callees = image.code_of(unit).filter_map(|(_, it)| it.call.and(image.target(it)));
        let mut specials = callees.filter_map(|callee| self.at(image, callee));
        specials.any(|special| matches!(special, Special::Destructor(of) if **of == *class))
    }

    /// What the function that starts at this address is.
    pub fn at(&self, image: &Image, address: u32) -> Option<&Special> {
        let is_start =
            image.instruction(address).is_none_or(|it| image.entry_of(it.unit) == address);
        self.specials.get(image.function_name(address).filter(|_| is_start)?)
    }

    /// The locals that a cleanup funclet destroys whatever happens: their offsets from EBP, and
    /// their classes.
    pub fn destroyed_by(&self, image: &Image, funclet: u32) -> Vec<(i32, Rc<str>)> {
        let (mut locals, mut this) = (Vec::new(), None);
        for (_, instruction) in image.code_from(funclet) {
            let Item::Inst(inst) = image.line(instruction).item else { continue };
            if let Operand::Reg(Reg::Ecx) = inst.dst {
                this = match (inst.op, inst.src) {
                    (Op::Lea, Operand::Mem(it))
                        if (it.base, it.index) == (Some(Reg::Ebp), None) =>
                    {
                        Some(it.displacement.offset)
                    }
                    _ => None,
                };
            }
            if instruction.call.is_some()
                && let Some(offset) = this.take()
                && let Some(Special::Destructor(class)) =
                    image.target(instruction).and_then(|callee| self.at(image, callee))
            {
                locals.push((offset, class.clone()));
            }
            if matches!(inst.op, Op::Jmp | Op::JmpIf(_) | Op::Ret | Op::Int3) {
                break;
            }
        }
        locals
    }
}

/// Only those that take `this` in ECX count: `AE` is `__thiscall`.
fn special(symbol: &str) -> Option<Special> {
    let (kind, class) = trylevel_names::structor(symbol).filter(|_| symbol.contains("AE@"))?;
    let class = printable(&class).into();
    match kind {
        Structor::Constructor => Some(Special::Constructor(class)),
        Structor::Destructor => Some(Special::Destructor(class)),
        Structor::WholeDestructor => None,
    }
}

/// The optimiser can neither inline nor drop a call of a function that it cannot see, or that it
/// may not touch. Nor of one that is not to be inlined, if the linker may pick another copy.
fn keeps_its_calls(module: &Module, id: GlobalId) -> bool {
    let Some(function) = module.function(id) else { return false };
    let has = |attribute| module.attributes(&function.attrs).contains(&attribute);
    function.body.is_none()
        || has("optnone")
        || has("noinline") && module.globals[id].has_qualifier("linkonce_odr")
}
