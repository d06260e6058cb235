//! Calls: arguments are pushed from last to first, and the caller or the callee pops them.

use smallvec::{SmallVec, smallvec};
use trylevel_ir::{self as ir, BlockId, Call, Tail, Traits, Type};

use super::Selector;
use super::scalar::{Part, RegisterArgs, Scalar, Scalars};
use crate::abi::{Convention, Placement, RESULT_REGS};
use crate::analysis::intrinsics;
use crate::frame::{PAGE_BYTES, STACK_PROBE};
use crate::machine::{
    self, Inst, Mem, Op, Operand, ParameterKind, Place, Reg, Returns, Size, Value,
};
use crate::problem::{Result, invalid, unsupported};
use crate::shape::Kind;
use crate::vcode::{EBP, ESP, RegSet, VItem, VReg, bit};

/// A larger `byval` argument is copied by `memcpy` rather than pushed.
const MAX_PUSHED_BYTES: u32 = 32;

impl Selector<'_, '_> {
    /// A call or, given where it unwinds to, the calling half of an invoke.
    pub(super) fn call(&mut self, call: &Call, unwind: Option<BlockId>) -> Result<Scalars> {
        if let Some(stem) = intrinsics::stem(self.module, call) {
            let result = self.intrinsic(stem, call)?;
            self.may_unwind_to(unwind, |_| ())?;
            return Ok(result);
        }
        if let Some(ir::Constant::InlineAsm(text)) = call.callee.as_constant() {
            let result = self.inline_assembly(call, text)?;
            return self.may_unwind_to(unwind, |_| result);
        }
        let args = call.args.iter().map(|arg| (arg.operand.ty, &arg.attrs));
        let plan = Convention::new(&self.module.types, &call.conv, call.signature, args)?;
        self.check_vectors(call)?;
        let traits = self.module.call_traits(call);
        self.note_call(call, &plan, traits);
        if call.tail == Some(Tail::Must)
            || self.facts.is_thunk && self.origin == self.last_before_terminator()
        {
            self.tail_call(call, &plan)?;
            return Ok(Scalars::new());
        }

        let mut registers = RegisterArgs::new();
        for (arg, placement) in call.args.iter().zip(&plan.args).rev() {
            self.pass(arg, placement, &mut registers)?;
        }
        let room = plan.result_address.map(|place| {
            let bytes =
                plan.result.iter().map(|field| field.offset as u32 + 4 * field.kind.words()).max();
            let room =
                Mem::at(EBP, self.frame.temporary(bytes.unwrap_or_default(), "result".into()));
            match place {
                Place::Reg(reg) => registers.push((reg, Part::Address(room))),
                Place::Stack(_) => self.push_word(Part::Address(room)),
            }
            room
        });
        let mut target = self.call_target(call)?;
        if unwind.is_some() && self.phis.at_pads && !matches!(target, Part::Imm(_)) {
            target = Part::Reg(self.copy(target));
        }
        let target = self.operand(target);
        let passes = self.fill_registers(&registers);

        let result = self.may_unwind_to(unwind, |this| {
            this.hand_over(Op::Call, target, passes);
            if traits.contains(Traits::NORETURN) {
                return plan.result.iter().map(|field| Scalar::zero(field.kind)).collect();
            }
            this.release_stack(plan.stack_bytes - plan.callee_pops);
            match room {
                Some(room) => plan
                    .result
                    .iter()
                    .map(|field| this.load_now(field.kind, room.plus(field.offset)))
                    .collect(),
                None => this.receive(plan.result.iter().map(|field| field.kind)),
            }
        })?;
        if traits.contains(Traits::NORETURN) {
            self.stop();
        } else if traits.contains(Traits::RETURNS_TWICE) {
            self.out.code.hidden_edges = true;
            self.push(VItem::RuntimeEntry);
        }
        Ok(result)
    }

    /// There is no assembler here. But tutorials raise exceptions with `__asm int 3`, and an empty
    /// text is only a barrier to the optimiser.
    fn inline_assembly(&mut self, call: &Call, text: &str) -> Result<Scalars> {
        let mut quoted = text.split('"').skip(1).step_by(2);
        let (code, constraints) = (quoted.next(), quoted.next().unwrap_or_default());
        let result = self.module.types.signature(call.signature).map(|signature| signature.result);
        // Microsoft's `__asm` may leave its function's result in EAX.
        let gives_eax = result == Some(ir::TypeId::I32)
            && constraints.starts_with("={eax}")
            && call.args.is_empty();
        match code.filter(|_| gives_eax || result == Some(ir::TypeId::VOID)) {
            Some("") => {}
            Some("int3" | "int $$3") => self.emit(Op::Int3, Operand::None, Operand::None),
            Some("ud2") => self.emit(Op::Ud2, Operand::None, Operand::None),
            _ => return unsupported("inline assembly"),
        }
        Ok(self.receive(gives_eax.then_some(Kind::WORD).into_iter()))
    }

    fn last_before_terminator(&self) -> Option<ir::InstId> {
        self.body.blocks[self.block].insts.iter().copied().nth_back(1)
    }

    /// Surrounds a call with what its unwind edge needs.
    fn may_unwind_to<T>(
        &mut self,
        pad: Option<BlockId>,
        call: impl FnOnce(&mut Self) -> T,
    ) -> Result<T> {
        let Some(pad) = pad else { return Ok(call(self)) };
        let copies = self.copies_to_pad(pad)?;
        // If we came through the pad, its phis may be read again should nothing be thrown.
        let is_current = |to: VReg| {
            self.out.code.regs[to.index()].local.is_some_and(|phi| self.is_selected(phi))
        };
        let current: SmallVec<[VReg; 2]> =
            copies.iter().map(|&(to, _)| to).filter(|&to| is_current(to)).collect();
        let restores =
            current.into_iter().map(|to| (to, Part::Reg(self.copy(Part::Reg(to))))).collect();
        self.emit_copies(copies);
        let result = call(self);
        let label = self.block_label(pad);
        self.push(VItem::Edge(label));
        self.emit_copies(restores);
        Ok(result)
    }

    pub(super) fn call_target(&mut self, call: &Call) -> Result<Part> {
        match call.callee.as_global() {
            Some(id) if self.module.globals[id].qualifiers.contains("dllimport") => {
                Ok(Part::Loaded(
                    Mem::absolute(Value::address(self.symbols.import_cell(id))),
                    Size::Dword,
                ))
            }
            _ => match &self.typed_value(ir::TypeId::PTR, &call.callee)?[..] {
                [Scalar { kind: Kind::WORD, parts }] if parts[0].as_number().is_some() => {
                    Ok(Part::Reg(self.reg(parts[0])))
                }
                [Scalar { kind: Kind::WORD, parts }] => Ok(parts[0]),
                _ => invalid("only a pointer can be called"),
            },
        }
    }

    /// Our own functions take vectors lane by lane, but another compiler's would want XMM registers.
    fn check_vectors(&self, call: &Call) -> Result<()> {
        let types = &self.module.types;
        let result = types.signature(call.signature).map(|signature| signature.result);
        let mut all = call.args.iter().map(|arg| arg.operand.ty).chain(result);
        let is_foreign = call
            .callee
            .as_global()
            .is_some_and(|id| !crate::symbols::is_defined(&self.module.globals[id]));
        if is_foreign && all.any(|ty| matches!(types[ty], Type::Vector { .. })) {
            return unsupported("passing vectors to or from a function of another module");
        }
        Ok(())
    }

    fn note_call(&mut self, call: &Call, plan: &Convention, traits: Traits) {
        let is_returned = |(arg, placement): &(&ir::Arg, &Placement)| {
            placement.kind == ParameterKind::Result || arg.attrs.has(Traits::RETURNED)
        };
        let declared = call.callee.as_global().and_then(|id| self.module.function(id));
        let declared = declared.and_then(|callee| {
            callee.params.iter().position(|param| param.attrs.has(Traits::RETURNED))
        });
        let returned =
            call.args.iter().zip(&plan.args).find(is_returned).map(|(_, placement)| placement);
        let result = self.module.types.signature(call.signature).map(|signature| signature.result);
        let returns = match (
            returned.or(declared.and_then(|index| plan.args.get(index))),
            plan.result.first(),
        ) {
            _ if let Some(place) = plan.result_address => Returns::Argument(place),
            (_, Some(field)) if field.kind.float().is_some() => Returns::Float,
            (Some(placement), _) => Returns::Argument(placement.place(0)),
            (None, None) => Returns::Nothing,
            _ if result.is_some_and(|ty| self.module.types.is_pointer(ty)) => Returns::Pointer,
            _ => Returns::Integer,
        };
        let may_unwind = !traits.contains(Traits::NOUNWIND);
        self.out.calls.extend(self.origin.map(|origin| machine::Call {
            origin,
            callee_pops: plan.callee_pops,
            returns,
            may_unwind,
        }));
    }

    /// An argument or result, extended as its attributes promise.
    pub(super) fn promoted(&mut self, operand: &ir::Operand, attrs: &ir::Attrs) -> Result<Scalars> {
        let mut scalars = self.value(operand)?;
        if let [scalar @ Scalar { kind: Kind::Int(_), .. }] = &mut scalars[..]
            && attrs.traits.intersects(Traits::SIGNEXT | Traits::ZEROEXT)
        {
            *scalar = self.extend(scalar, attrs.has(Traits::SIGNEXT));
        }
        Ok(scalars)
    }

    fn pass(
        &mut self,
        arg: &ir::Arg,
        placement: &Placement,
        registers: &mut RegisterArgs,
    ) -> Result<()> {
        if let Some(bytes) = placement.object_bytes {
            let object = self.word(&arg.operand, false)?;
            if !arg.attrs.has(Traits::INALLOCA) {
                self.push_object(object, bytes);
            } else if self.facts.regions.funclets[self.facts.regions.owner(self.block)].is_resumed {
                // The arguments are on top of the stack already, unless a catch left ESP lower.
                self.move_to(ESP, object);
            }
            return Ok(());
        }
        let mut scalars = self.promoted(&arg.operand, &arg.attrs)?;
        if let Some(first) = scalars.first_mut().filter(|_| !placement.regs.is_empty()) {
            let in_registers = placement.regs.len().min(first.parts.len());
            registers.extend(placement.regs.iter().copied().zip(first.parts.drain(..in_registers)));
        }
        scalars.iter().rev().for_each(|scalar| self.push_scalar(scalar));
        Ok(())
    }

    fn push_scalar(&mut self, scalar: &Scalar) {
        if let (Kind::Float(size), Some(&Part::Reg(_))) = (scalar.kind, scalar.parts.first()) {
            self.grow_stack(Part::number(size.bytes() as i32));
            return self.store_scalar(scalar, Mem::at(ESP, 0));
        }
        let bits = scalar.kind.float().map(|_| self.bits_of(scalar));
        bits.as_ref().unwrap_or(scalar).parts.iter().rev().for_each(|&word| self.push_word(word));
    }

    fn push_word(&mut self, word: Part) {
        let operand = self.operand(word);
        self.emit(Op::Push, Operand::None, operand);
    }

    fn push_object(&mut self, address: Part, bytes: u32) {
        if bytes <= MAX_PUSHED_BYTES {
            let object = self.pointee(address);
            if bytes > 0 {
                let contents = self.load_later(Kind::Int(8 * bytes), object);
                self.push_scalar(&contents);
            }
        } else {
            self.grow_stack(Part::number(bytes.next_multiple_of(4) as i32));
            let top = Part::Reg(self.copy(Part::Reg(ESP)));
            self.call_library(
                "_memcpy",
                &[top, address, Part::number(bytes as i32)].map(Scalar::word),
                None,
            );
        }
    }

    pub(super) fn fill_registers(&mut self, registers: &RegisterArgs) -> RegSet {
        registers.iter().for_each(|&(reg, part)| self.move_to(VReg::real(reg), part));
        registers.iter().fold(0, |set, &(reg, _)| set | bit(reg))
    }

    /// A call, jump or return that hands these registers to other code.
    pub(super) fn hand_over(&mut self, op: Op, operand: Operand<VReg>, passes: RegSet) {
        self.push(VItem::Inst { inst: Inst::new(op, Size::Dword, Operand::None, operand), passes });
    }

    /// Takes a result out of the registers that it comes back in.
    fn receive(&mut self, kinds: impl Iterator<Item = Kind>) -> Scalars {
        let mut regs = RESULT_REGS.into_iter();
        let scalar = |kind: Kind| match kind.float() {
            Some(size) => self.pop_x87(size),
            None => {
                let words = regs.by_ref().take(kind.words() as usize);
                Scalar {
                    kind,
                    parts: words
                        .map(|reg| Part::Reg(self.copy(Part::Reg(VReg::real(reg)))))
                        .collect(),
                }
            }
        };
        kinds.map(scalar).collect()
    }

    /// Lowers ESP by a multiple of four.
    pub(super) fn grow_stack(&mut self, bytes: Part) {
        match bytes.as_number() {
            Some(0) => {}
            Some(small) if (small as u32) < PAGE_BYTES => {
                self.emit(Op::Sub, Operand::Reg(ESP), Operand::number(small))
            }
            _ => {
                let probe = Operand::address(self.symbols.named(STACK_PROBE));
                let passes = self.fill_registers(&smallvec![(Reg::Eax, bytes)]);
                self.hand_over(Op::Call, probe, passes);
            }
        }
    }

    fn release_stack(&mut self, bytes: u32) {
        if bytes > 0 {
            self.emit(Op::Add, Operand::Reg(ESP), Operand::number(bytes as i32));
        }
    }

    fn call_runtime(&mut self, symbol: &str, args: &[Scalar]) {
        args.iter().rev().for_each(|arg| self.push_scalar(arg));
        let target = Operand::address(self.symbols.named(symbol));
        self.hand_over(Op::Call, target, 0);
    }

    /// Calls a function of the C library, given its decorated name.
    pub(super) fn call_library(
        &mut self,
        symbol: &str,
        args: &[Scalar],
        result: Option<Kind>,
    ) -> Scalars {
        self.call_runtime(symbol, args);
        self.release_stack(args.iter().map(|arg| 4 * arg.kind.words()).sum());
        self.receive(result.into_iter())
    }

    /// The 64-bit division routines pop their own arguments.
    pub(super) fn call_division(
        &mut self,
        symbol: &str,
        dividend: Scalar,
        divisor: Scalar,
    ) -> Scalar {
        self.call_runtime(symbol, &[dividend, divisor]);
        self.receive(std::iter::once(Kind::Int(64))).remove(0)
    }

    /// The 32-bit C library has its mathematics for doubles only. The first argument is a float.
    pub(super) fn call_math(&mut self, name: &str, args: &[Scalar]) -> Scalar {
        let widen = |arg: &Scalar| {
            if arg.kind.float().is_some() {
                self.resize_float(arg, Size::Qword)
            } else {
                arg.clone()
            }
        };
        let widened: Vec<Scalar> = args.iter().map(widen).collect();
        let result = self.call_library(&format!("_{name}"), &widened, Some(Kind::DOUBLE)).remove(0);
        self.resize_float(&result, args[0].kind.float().unwrap_or(Size::Qword))
    }
}
