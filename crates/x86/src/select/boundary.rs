//! Entering and leaving the function: parameters, returns and tail calls.

use smallvec::{SmallVec, smallvec};
use trylevel_ir::{self as ir, Call};

use super::Selector;
use super::scalar::{Part, RegisterArgs, Scalar, Scalars};
use crate::abi::{Convention, RESULT_REGS};
use crate::frame::PAGE_BYTES;
use crate::machine::{Mem, Op, Operand, ParameterKind, Place, Reg, Role, Size, SlotKind};
use crate::problem::{Result, unsupported};
use crate::shape::{self, Kind};
use crate::vcode::{EAX, EBP, VItem, VReg};

/// The saved EBP and the return address lie between EBP and the arguments.
const FIRST_ARGUMENT: i32 = 8;

/// What the function was entered with.
#[derive(Default)]
pub struct Entry {
    /// In a realigned function, the register that points at the outer frame.
    outer_frame: Option<VReg>,
    /// What came in registers.
    arrived: RegisterArgs,
    /// Where the result goes, if not in registers.
    result_address: Option<Part>,
}

impl Entry {
    /// The first argument on the stack.
    pub fn arguments(&self) -> Mem<VReg> {
        Mem::at(self.outer_frame.unwrap_or(EBP), FIRST_ARGUMENT)
    }
}

impl Selector<'_, '_> {
    pub(super) fn receive_parameters(&mut self) -> Result<()> {
        // Registers come first, before anything can overwrite them. A variadic thunk passes on
        // even those that it knows nothing of.
        let named =
            self.facts.convention.args.iter().flat_map(|placement| placement.regs.iter().copied());
        let mut arriving: SmallVec<[Reg; 3]> = named.collect();
        if let Some(Place::Reg(reg)) = self.facts.convention.result_address {
            arriving.push(reg);
        }
        self.frame.receives_eax = arriving.contains(&Reg::Eax);
        let forwards =
            |(_, inst)| self.body.op(inst).as_call().is_some_and(|call| call.forwards_varargs);
        if self.is_variadic() && self.body.walk().any(forwards) {
            for reg in [Reg::Ecx, Reg::Edx] {
                if !arriving.contains(&reg) {
                    arriving.push(reg);
                }
            }
        }
        self.entry.arrived = arriving
            .into_iter()
            .map(|reg| (reg, Part::Reg(self.copy(Part::Reg(VReg::real(reg))))))
            .collect();
        if self.frame.is_realigned() {
            self.entry.outer_frame = Some(self.reg(Part::Loaded(Mem::at(EBP, 0), Size::Dword)));
        }

        for (&local, placement) in self.body.params.iter().zip(&self.facts.convention.args) {
            if placement.stack_bytes > 0 && !self.frame.is_realigned() {
                let offset = FIRST_ARGUMENT + placement.offset as i32;
                self.frame.describe(
                    offset,
                    placement.stack_bytes,
                    SlotKind::Argument,
                    self.frame.name_of(local),
                );
            }
            if placement.object_bytes.is_some() {
                let address = Part::Address(self.entry.arguments().plus(placement.offset as i32));
                self.define(local, smallvec![Scalar::word(address)]);
                continue;
            }
            let (mut scalars, mut word) = (Scalars::new(), 0);
            for field in shape::fields(&self.module.types, self.body.locals[local].ty)? {
                let count =
                    if field.kind.float().is_some() { 1 } else { field.kind.words() as usize };
                let parts = (word..word + count)
                    .map(|word| self.parameter(placement.place(word), field.kind));
                scalars.push(Scalar { kind: field.kind, parts: parts.collect() });
                word += field.kind.words() as usize;
            }
            if placement.kind == ParameterKind::Result {
                self.entry.result_address = scalars.first().map(Scalar::low);
            }
            self.define(local, scalars);
        }
        if let Some(place) = self.facts.convention.result_address {
            self.entry.result_address = Some(self.parameter(place, Kind::WORD));
        }
        Ok(())
    }

    fn parameter(&mut self, place: Place, kind: Kind) -> Part {
        let offset = match place {
            Place::Reg(reg) => {
                return self
                    .entry
                    .arrived
                    .iter()
                    .find(|(arrived, _)| *arrived == reg)
                    .map_or(Part::number(0), |found| found.1);
            }
            Place::Stack(offset) => offset as i32,
        };
        let mem = self.entry.arguments().plus(offset);
        let reg = self.copy(
            kind.float()
                .map_or(Part::Loaded(mem, Size::Dword), |size| Part::LoadedFloat(mem, size)),
        );
        self.out.code.regs[reg.index()].home =
            (!self.frame.is_realigned()).then_some(FIRST_ARGUMENT + offset);
        Part::Reg(reg)
    }

    fn is_variadic(&self) -> bool {
        self.module
            .types
            .signature(self.facts.function.signature)
            .is_some_and(|signature| signature.variadic)
    }

    pub(super) fn ret(&mut self, value: Option<&ir::Operand>) -> Result<()> {
        let mut scalars = match value {
            Some(value) => self.promoted(value, &self.facts.function.result_attrs)?,
            None => Scalars::new(),
        };
        if let (true, Some(address), Some(value)) =
            (self.facts.convention.result_address.is_some(), self.entry.result_address, value)
        {
            let room = self.pointee(address);
            self.store_value(value.ty, std::mem::take(&mut scalars), room)?;
        }
        if scalars.is_empty() {
            scalars.extend(self.entry.result_address.map(Scalar::word));
        }
        let (floats, integers): (Scalars, Scalars) =
            scalars.into_iter().partition(|scalar| scalar.kind.float().is_some());
        floats.iter().rev().for_each(|float| self.push_x87(float));
        let words = integers.iter().flat_map(|integer| integer.parts.iter().copied());
        let passes = self.fill_registers(&RESULT_REGS.into_iter().zip(words).collect());
        self.with_role(Role::Epilogue, |this| {
            let pops = this.facts.convention.callee_pops as i32;
            this.push(VItem::Epilogue);
            this.hand_over(
                Op::Ret,
                if pops > 0 { Operand::number(pops) } else { Operand::None },
                passes,
            );
        });
        Ok(())
    }

    /// Writes the arguments over the function's own, takes the frame down and jumps.
    pub(super) fn tail_call(&mut self, call: &Call, plan: &Convention) -> Result<()> {
        if plan.stack_bytes != self.facts.convention.stack_bytes
            || plan.callee_pops != self.facts.convention.callee_pops
        {
            return unsupported(
                "a tail call whose stack arguments differ in size from the caller's",
            );
        }
        let own = self.body.params.iter().zip(&self.facts.convention.args);
        let own: rustc_hash::FxHashMap<_, _> = own
            .filter(|(_, own)| own.regs.is_empty())
            .map(|(&local, own)| (local, own.offset))
            .collect();
        let (mut registers, mut stores) = (RegisterArgs::new(), Vec::new());
        for (arg, placement) in call.args.iter().zip(&plan.args) {
            let home = arg.operand.value.as_local().and_then(|local| own.get(&local));
            if placement.regs.is_empty() && home == Some(&placement.offset) {
                continue;
            }
            let scalars = match placement.object_bytes {
                Some(0) => continue,
                Some(bytes @ ..=PAGE_BYTES) => {
                    let object = self.memory_at(&arg.operand)?;
                    smallvec![self.load_later(Kind::Int(8 * bytes), object)]
                }
                Some(_) => return unsupported("copying so large an object in a tail call"),
                None => self.promoted(&arg.operand, &arg.attrs)?,
            };
            let words: Vec<Part> =
                scalars.iter().flat_map(|scalar| self.bits_of(scalar).parts).collect();
            for (index, word) in words.into_iter().enumerate() {
                // Each is read before any is overwritten.
                let word = if let Part::Imm(_) = word { word } else { Part::Reg(self.copy(word)) };
                match placement.place(index) {
                    Place::Reg(reg) => registers.push((reg, word)),
                    Place::Stack(offset) => stores.push((offset as i32, word)),
                }
            }
        }
        if let (Some(Place::Reg(reg)), Some(address)) =
            (plan.result_address, self.entry.result_address)
        {
            registers.push((reg, address));
        }
        if call.forwards_varargs {
            let unnamed = self
                .entry
                .arrived
                .iter()
                .filter(|(reg, _)| registers.iter().all(|(named, _)| named != reg));
            registers.extend(unnamed.copied().collect::<RegisterArgs>());
        }
        let target = match self.call_target(call)? {
            Part::Imm(address) => Operand::Imm(address),
            _ if registers.iter().any(|&(reg, _)| reg == Reg::Eax) => {
                return unsupported("an indirect tail call with an argument in EAX");
            }
            address => {
                registers.push((Reg::Eax, Part::Reg(self.copy(address))));
                Operand::Reg(EAX)
            }
        };
        for (offset, word) in stores {
            self.store_scalar(&Scalar::word(word), self.entry.arguments().plus(offset));
        }
        let passes = self.fill_registers(&registers);
        self.with_role(Role::Epilogue, |this| this.push(VItem::Epilogue));
        self.hand_over(Op::Jmp, target, passes);
        self.has_left = true;
        Ok(())
    }
}
