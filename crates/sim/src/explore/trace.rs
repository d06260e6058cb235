//! Follows a run's inputs through its instructions, to the branches that they decide.
//!
//! Whatever is not followed counts as a constant. The runtime writes registers and memory unseen,
//! so a term is believed only while its value is the one that is really there.

use rustc_hash::FxHashMap;
use trylevel_x86::machine::{Cond, Count, Inst, Mem, Op, Operand, Reg, Size};

use super::shadow::{Byte, Shadow};
use super::solve::Condition;
use super::terms::{Comparison, Input, Kind, Operator, Source, Term, TermId, Terms};
use crate::image::Instruction;
use crate::layout::INSTRUCTION_SIZE;
use crate::process::Process;

/// A long run is followed only this far.
const MOST_TERMS: usize = 8192;

#[derive(Default)]
pub(super) struct Trace {
    pub terms: Terms,
    pub shadow: Shadow,
    /// What the inputs had to meet for the run to get this far.
    pub path: Vec<Condition>,
    /// The top of the x87 stack.
    pub float_result: Option<TermId>,
    flags: Option<Comparison>,
    /// How often each instruction has read memory.
    reads: FxHashMap<u32, u32>,
}

/// Another way that an instruction could have gone.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub leads_to: u32,
    pub goal: Condition,
    /// How much of the path lies before it.
    pub after: usize,
}

impl Trace {
    pub fn is_full(&self) -> bool {
        self.terms.terms.len() >= MOST_TERMS
    }

    /// Follows the instruction that the process is about to run.
    pub fn follow(&mut self, process: &Process, instruction: &Instruction) -> Vec<Turn> {
        let mut step = Step { trace: self, process, turns: Vec::new() };
        step.find_input(instruction);
        step.follow(&instruction.inst);
        step.turns
    }

    /// The term that an operand holds, unless it is a constant.
    pub fn term_of(&mut self, process: &Process, operand: Operand) -> Option<TermId> {
        Step { trace: self, process, turns: Vec::new() }.read(operand, Size::Dword)
    }
}

struct Step<'a> {
    trace: &'a mut Trace,
    process: &'a Process,
    turns: Vec<Turn>,
}

impl Step<'_> {
    /// Open memory becomes an input when it is first read.
    fn find_input(&mut self, instruction: &Instruction) -> Option<()> {
        let (read, cpu) = (instruction.read()?, self.process.cpu());
        let time = *self.trace.reads.entry(cpu.eip).and_modify(|time| *time += 1).or_insert(1);
        let address = cpu.address(&read.from);
        if self.trace.shadow.byte(self.process.memory(), address) == Byte::Open {
            let (kind, bits) = if read.is_float {
                (Kind::Float, self.float(Operand::Mem(read.from), read.size).to_bits())
            } else {
                (Kind::Integer, self.bits(Operand::Mem(read.from), read.size) as i32 as u64)
            };
            let source = Source::Read {
                site: instruction.site()?,
                place: read.place,
                time,
                from: address,
                is_vftable: instruction.reads_vftable,
            };
            let term = self.trace.terms.add_input(Input { source, kind, bits });
            self.trace.shadow.set_bytes(address, Some(term), read.size.bytes());
        }
        Some(())
    }

    fn follow(&mut self, &Inst { op, size, dst, src }: &Inst) {
        use Operator::*;
        let esp = self.process.cpu().esp();
        let count = |count| match count {
            Count::Imm(count) => Operand::number(count.into()),
            Count::Cl => Operand::Reg(Reg::Ecx),
        };
        let result = match op {
            Op::Mov | Op::Movd | Op::MovFloat => self.read(src, size),
            Op::FloatToFloat => self.read(src, Size::Dword),
            Op::Movzx(from) => self.read(src, from),
            Op::Movsx(from) => self.read(src, from).map(|term| {
                let unused = 32 - 8 * from.bytes();
                let at_top = self.trace.terms.with_number(Shl, term, unused);
                self.trace.terms.with_number(Sar, at_top, unused)
            }),
            Op::Lea => self.address(src),
            Op::Push | Op::Call => {
                let term = self.read(src, Size::Dword).filter(|_| op == Op::Push);
                return self.trace.shadow.set_bytes(esp.wrapping_sub(4), term, 4);
            }
            Op::Pop => self.read(Operand::Mem(Mem::at(Reg::Esp, 0)), Size::Dword),
            Op::Fld => return self.trace.float_result = self.read(src, size),
            Op::Fstp => self.trace.float_result.take(),

            Op::Xor | Op::Sub if dst == src => None,
            Op::Add | Op::Adc => self.arithmetic(Add, dst, src, size),
            Op::Inc => self.arithmetic(Add, dst, Operand::number(1), size),
            Op::Dec => self.arithmetic(Sub, dst, Operand::number(1), size),
            Op::Neg => self.arithmetic(Sub, Operand::number(0), dst, size),
            Op::Not => self.binary(Xor, dst, Operand::number(-1), size),
            Op::Sub => self.arithmetic(Sub, dst, src, size),
            Op::Sbb => self.subtract_with_borrow(dst, src),
            Op::And => self.arithmetic(And, dst, src, size),
            Op::Or => self.arithmetic(Or, dst, src, size),
            Op::Xor => self.arithmetic(Xor, dst, src, size),
            Op::Imul => self.arithmetic(Mul, dst, src, size),
            Op::ImulBy(factor) => self.arithmetic(Mul, src, Operand::number(factor), size),
            Op::Shl(by) => self.binary(Shl, dst, count(by), size),
            Op::Shr(by) => self.binary(Shr, dst, count(by), size),
            Op::Sar(by) => self.binary(Sar, dst, count(by), size),
            Op::Cdq | Op::Div | Op::Idiv | Op::MulWide | Op::ImulWide => return self.wide(op, src),

            Op::Cmp => return self.trace.flags = self.comparison(dst, src, size),
            Op::CmpFloat => return self.trace.flags = self.float_comparison(dst, src, size),
            Op::Test if dst == src => {
                return self.trace.flags = self.comparison(dst, Operand::number(0), size);
            }
            Op::Test => {
                self.arithmetic(And, dst, src, size);
                return;
            }
            Op::Set(cond) => self.test(cond),
            Op::Cmov(cond) => self.choose(cond, src, dst, size),
            Op::JmpIf(cond) => return self.branch(cond, src),
            Op::Jmp => return self.switch(src),
            _ => None,
        };
        let bytes = match op {
            Op::Movzx(_) | Op::Movsx(_) | Op::Pop => 4,
            Op::Set(_) => 1,
            _ => size.bytes(),
        };
        match dst {
            Operand::Reg(register) => self.trace.shadow.set_register(register, result, bytes),
            Operand::Mem(mem) => {
                self.trace.shadow.set_bytes(self.process.cpu().address(&mem), result, bytes)
            }
            Operand::None | Operand::Imm(_) => {}
        }
    }

    /// What the operand really holds.
    fn bits(&self, operand: Operand, size: Size) -> u64 {
        let (cpu, mut bytes) = (self.process.cpu(), [0; 8]);
        match operand {
            Operand::None => {}
            Operand::Reg(register) => bytes = cpu.wide(register).to_le_bytes(),
            Operand::Imm(value) => bytes = i64::from(value.offset).to_le_bytes(),
            Operand::Mem(mem) => {
                let into = &mut bytes[..size.bytes() as usize];
                _ = self.process.memory().read(cpu.address(&mem), into);
            }
        }
        u64::from_le_bytes(bytes) & mask(size.bytes())
    }

    fn float(&self, operand: Operand, size: Size) -> f64 {
        let bits = self.bits(operand, size);
        if size == Size::Qword { f64::from_bits(bits) } else { f32::from_bits(bits as u32).into() }
    }

    fn read(&mut self, operand: Operand, size: Size) -> Option<TermId> {
        let (mut term, skipped, bytes) = match operand {
            Operand::Reg(register) => {
                self.trace.shadow.register(register).map(|(term, bytes)| (term, 0, bytes))?
            }
            Operand::Mem(mem) => {
                let (address, memory) = (self.process.cpu().address(&mem), self.process.memory());
                let byte = |at: u8| self.trace.shadow.byte(memory, address.wrapping_add(at.into()));
                let Byte::Of(term, first) = byte(0) else { return None };
                let run = (0..4).take_while(|&at| byte(at) == Byte::Of(term, first + at));
                (term, u32::from(first), run.count() as u32)
            }
            Operand::None | Operand::Imm(_) => return None,
        };
        let (real, terms) = (self.bits(operand, size), &mut self.trace.terms);
        // A float goes wherever its first word goes.
        if terms.is_float(term) {
            return Some(term).filter(|_| skipped == 0);
        }
        let known = mask(bytes.min(size.bytes()).min(4));
        if (terms.values[term] >> (8 * skipped)) & known != real & known {
            return None;
        }
        for (operator, number, is_needed) in [
            (Operator::Shr, 8 * skipped, skipped > 0),
            (Operator::And, known as u32, known != mask(4)),
            (Operator::Or, (real & !known) as u32, (real & !known) as u32 != 0),
        ] {
            if is_needed {
                term = terms.with_number(operator, term, number);
            }
        }
        Some(term)
    }

    /// The operand's term, or else its value as one.
    fn or_number(&mut self, term: Option<TermId>, operand: Operand, size: Size) -> TermId {
        let number = Term::Number(self.bits(operand, size));
        term.unwrap_or_else(|| self.trace.terms.add(number))
    }

    fn comparison(&mut self, left: Operand, right: Operand, size: Size) -> Option<Comparison> {
        let [a, b] = [left, right]
            .map(|operand| self.read(operand, size).filter(|&it| !self.trace.terms.is_float(it)));
        a.or(b)?;
        let (left, right) = (self.or_number(a, left, size), self.or_number(b, right, size));
        Some(Comparison { left, right, size: Some(size) })
    }

    fn float_comparison(&mut self, dst: Operand, src: Operand, size: Size) -> Option<Comparison> {
        let [a, b] = [dst, src]
            .map(|operand| self.read(operand, size).filter(|&it| self.trace.terms.is_float(it)));
        a.or(b)?;
        let [left, right] = [(a, dst), (b, src)].map(|(term, operand)| {
            let number = Term::Number(self.float(operand, size).to_bits());
            term.unwrap_or_else(|| self.trace.terms.add(number))
        });
        Some(Comparison { left, right, size: None })
    }

    fn binary(&mut self, operator: Operator, a: Operand, b: Operand, size: Size) -> Option<TermId> {
        let Comparison { left, right, .. } = self.comparison(a, b, size)?;
        Some(self.trace.terms.add(Term::Binary(operator, left, right)))
    }

    /// An operation that also sets the flags.
    fn arithmetic(&mut self, op: Operator, a: Operand, b: Operand, size: Size) -> Option<TermId> {
        self.trace.flags = self.comparison(a, b, size);
        let operands = self.trace.flags?;
        let result = self.trace.terms.add(Term::Binary(op, operands.left, operands.right));
        if op != Operator::Sub {
            let right = self.trace.terms.add(Term::Number(0));
            self.trace.flags = Some(Comparison { left: result, right, ..operands });
        }
        Some(result)
    }

    /// The second half of a 64-bit comparison or subtraction.
    fn subtract_with_borrow(&mut self, dst: Operand, src: Operand) -> Option<TermId> {
        let (borrow, size) = (self.test(Cond::Below), Size::Dword);
        let [a, b] = [dst, src].map(|operand| self.read(operand, size));
        self.trace.flags = None;
        borrow.or(a).or(b)?;
        let carry = Operand::number(self.process.cpu().flags.carry.into());
        let [left, right, borrow] = [(a, dst), (b, src), (borrow, carry)]
            .map(|(term, operand)| self.or_number(term, operand, size));
        let right = self.trace.terms.add(Term::Binary(Operator::Add, right, borrow));
        self.trace.flags = Some(Comparison { left, right, size: Some(size) });
        Some(self.trace.terms.add(Term::Binary(Operator::Sub, left, right)))
    }

    /// An instruction whose result is in EAX and EDX.
    fn wide(&mut self, op: Op, src: Operand) {
        let (eax, size) = (Operand::Reg(Reg::Eax), Size::Dword);
        let (low, high) = match op {
            Op::Cdq => {
                (self.read(eax, size), self.binary(Operator::Sar, eax, Operand::number(31), size))
            }
            Op::Div | Op::Idiv => (
                self.binary(Operator::Div, eax, src, size),
                self.binary(Operator::Rem, eax, src, size),
            ),
            _ => (self.binary(Operator::Mul, eax, src, size), None),
        };
        self.trace.shadow.set_register(Reg::Eax, low, 4);
        self.trace.shadow.set_register(Reg::Edx, high, 4);
    }

    fn address(&mut self, operand: Operand) -> Option<TermId> {
        let Operand::Mem(mem) = operand else { return None };
        let [base, index] =
            [mem.base, mem.index].map(|register| self.read(Operand::Reg(register?), Size::Dword));
        let terms = &mut self.trace.terms;
        let index = index.map(|index| terms.with_number(Operator::Mul, index, mem.scale.into()));
        let sum = match (base, index) {
            (Some(base), Some(index)) => terms.add(Term::Binary(Operator::Add, base, index)),
            _ => base.or(index)?,
        };
        let rest = self.process.cpu().address(&mem).wrapping_sub(terms.values[sum] as u32);
        Some(terms.with_number(Operator::Add, sum, rest))
    }

    fn test(&mut self, cond: Cond) -> Option<TermId> {
        let term = self.trace.terms.add(Term::Test(cond, self.trace.flags?));
        let holds = self.process.cpu().flags.holds(cond);
        (self.trace.terms.values[term] == u64::from(holds)).then_some(term)
    }

    fn choose(&mut self, cond: Cond, src: Operand, dst: Operand, size: Size) -> Option<TermId> {
        let Some(test) = self.test(cond) else {
            return self.read(if self.process.cpu().flags.holds(cond) { src } else { dst }, size);
        };
        let [then, otherwise] = [src, dst].map(|operand| {
            let term = self.read(operand, size);
            self.or_number(term, operand, size)
        });
        Some(self.trace.terms.add(Term::Choice(test, then, otherwise)))
    }

    fn branch(&mut self, cond: Cond, target: Operand) {
        let Some(term) = self.test(cond) else { return };
        let (next, target) =
            (self.process.cpu().eip + INSTRUCTION_SIZE, self.bits(target, Size::Dword) as u32);
        self.decide(term, [next, target]);
    }

    fn switch(&mut self, src: Operand) {
        if let Operand::Mem(table @ Mem { index: Some(index), .. }) = src
            && let Some(term) = self.read(Operand::Reg(index), Size::Dword)
        {
            self.decide(term, self.process.image().cases(table));
        }
    }

    /// The term's value picks one of the targets.
    fn decide(&mut self, term: TermId, targets: impl IntoIterator<Item = u32>) {
        let (taken, after) = (self.trace.terms.values[term], self.trace.path.len());
        for (value, leads_to) in (0..).zip(targets) {
            if value != taken && self.turns.iter().all(|turn| turn.leads_to != leads_to) {
                self.turns.push(Turn { leads_to, goal: Condition { term, value }, after });
            }
        }
        self.trace.path.push(Condition { term, value: taken });
    }
}

fn mask(bytes: u32) -> u64 {
    u64::MAX >> (64 - 8 * bytes)
}
