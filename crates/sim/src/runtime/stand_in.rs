//! Stands in for a callee: one that is only declared, or one that a rule of the scenario replaces.

use trylevel_x86::machine::{Place, Reg, Returns};

use crate::event::{Event, Exception, code};
use crate::image::{Instruction, Throwable};
use crate::layout::{SCRATCH, UNKNOWN_VFTABLE};
use crate::memory::Access;
use crate::process::{Process, Trap};
use crate::scenario::{Outcome, Scenario, Value};
use crate::tables::ThrowInfo;

const SCRATCH_BLOCK: u32 = 0x4000;

/// The number that a made-up exception carries.
const THROWN_NUMBER: i64 = 42;

#[derive(Clone)]
pub(crate) struct StandIns {
    /// For each rule, how often its call has been made.
    counts: Vec<u32>,
    /// The rule that decides the call just made.
    due: Option<usize>,
    scratch_blocks: u32,
}

impl StandIns {
    pub fn new(scenario: &Scenario) -> Self {
        Self { counts: vec![0; scenario.rules.len()], due: None, scratch_blocks: 0 }
    }

    pub fn is_due(&self) -> bool {
        self.due.is_some()
    }
}

impl Process {
    /// The instruction at `address` has just made one of the IR's calls.
    pub(crate) fn apply_rules(&mut self, address: u32, instruction: &Instruction) {
        if let Some(frame) = self.frames.last_mut() {
            frame.call = address;
        }
        let StandIns { counts, due, .. } = &mut self.stand_ins;
        for (index, (rule, count)) in self.scenario.rules.iter().zip(counts).enumerate() {
            if Some(rule.site) == instruction.site() {
                *count += 1;
                if rule.time.is_none_or(|time| time == *count) {
                    due.get_or_insert(index);
                }
            }
        }
        if self.next_instruction().is_some() {
            self.tell(Event::Call { caller: Some(address), callee: self.cpu.eip });
        }
    }

    pub(crate) fn stand_in(&mut self) -> Result<(), Trap> {
        let (image, scenario, callee) = (self.image.clone(), self.scenario.clone(), self.cpu.eip);
        match self.stand_ins.due.take().map(|rule| &scenario.rules[rule].outcome) {
            None => self.make_up_result(None),
            Some(Outcome::Return(value)) => self.make_up_result(value.as_ref()),
            Some(&Outcome::Throw(index)) => {
                let throwable = &image.throwables()[index];
                let object = self.make_up_exception(throwable)?;
                self.suspend(callee);
                self.call_routine("_CxxThrowException")?;
                self.throw(object, throwable.info, Some(callee))
            }
            Some(&Outcome::Fault(code::ACCESS_VIOLATION)) => {
                self.fault(Exception::AccessViolation { address: 0, write: false }, Some(callee))
            }
            Some(&Outcome::Fault(code)) => self.fault(Exception::Other { code }, Some(callee)),
        }
    }

    fn make_up_result(&mut self, given: Option<&Value>) -> Result<(), Trap> {
        // When the runtime makes the call, it expects nothing and tidies the stack itself.
        let call = self.frames.last().and_then(|frame| self.image.instruction(frame.call)?.call);
        let (returns, pops) =
            call.map_or((Returns::Nothing, 0), |call| (call.returns, call.callee_pops));
        let given =
            given.map(|value| self.bits_of(value, returns == Returns::Float, 8)).transpose()?;
        let bits = match (given, returns) {
            (Some(bits), _) => bits,
            (None, Returns::Pointer) => self.scratch(&[])?.into(),
            (None, Returns::Argument(Place::Reg(register))) => self.cpu.get(register).into(),
            (None, Returns::Argument(Place::Stack(offset))) => {
                self.memory.field(self.cpu.esp(), 4 + offset as i32)?.into()
            }
            (None, _) => 0,
        };
        match returns {
            Returns::Float => self.cpu.x87.push(f64::from_bits(bits)),
            _ => self.cpu.set_pair(bits),
        }
        self.cpu.set(Reg::Ecx, 0);
        let value = matches!(returns, Returns::Integer | Returns::Pointer).then_some(bits as u32);
        self.tell(Event::StoodIn { callee: self.cpu.eip, value });
        self.return_at_once(pops)
    }

    /// Puts an object in the thrower's frame, where a real `throw` would.
    fn make_up_exception(&mut self, throwable: &Throwable) -> Result<u32, Trap> {
        let size = ThrowInfo::read(&self.memory, throwable.info)?.catchable(&self.memory, 0)?.size;
        let (value, is_float) = match throwable.mangled.as_bytes() {
            b".M" | b".N" | b".O" => (Value::Integer(THROWN_NUMBER), true),
            b"._N" => (Value::Integer(1), false),
            b".PAD" => (Value::Text(b"thrown".into()), false),
            [b'.', b'P', ..] => (Value::Object, false),
            // Its first word may be a vftable, and `e.what()` should not crash.
            [b'.', b'?', b'A', b'T' | b'U' | b'V', ..]
                if throwable.invented || self.has_vftable(throwable) =>
            {
                (Value::Integer(UNKNOWN_VFTABLE.into()), false)
            }
            _ => (Value::Integer(THROWN_NUMBER), false),
        };
        let bits = self.bits_of(&value, is_float, size)?;
        // A class that is only caught here has no known size, so its members get some room.
        let room = if throwable.invented { 64 } else { size.max(8).saturating_add(3) & !3 };
        let object = self.reserve(room)?;
        self.memory.fill(object, room, 0)?;
        self.memory.write(object, &bits.to_le_bytes())?;
        Ok(object)
    }

    /// `.?AUError@@` has the vftable `??_7Error@@6B@`.
    fn has_vftable(&self, throwable: &Throwable) -> bool {
        let vftable = format!("??_7{}6B", &throwable.mangled[4..]);
        self.image.units().iter().any(|unit| unit.name.starts_with(&vftable))
    }

    /// A value as an argument or a result of `size` bytes.
    pub(super) fn bits_of(
        &mut self,
        value: &Value,
        is_float: bool,
        size: u32,
    ) -> Result<u64, Trap> {
        let float =
            |value: f64| if size == 4 { (value as f32).to_bits().into() } else { value.to_bits() };
        Ok(match *value {
            Value::Integer(value) if is_float => float(value as f64),
            Value::Integer(value) => value as u64,
            Value::Float(value) if is_float => float(value),
            Value::Float(value) => value as i64 as u64,
            Value::Scratch => self.scratch(&[])?.into(),
            Value::Object => self.scratch(&UNKNOWN_VFTABLE.to_le_bytes())?.into(),
            Value::Text(ref text) => self.scratch(text)?.into(),
        })
    }

    /// A block that starts with `contents` and is otherwise zero. A long run hands out old ones again.
    pub(super) fn scratch(&mut self, contents: &[u8]) -> Result<u32, Trap> {
        let blocks = SCRATCH.len() as u32 / SCRATCH_BLOCK;
        let block = SCRATCH.start + self.stand_ins.scratch_blocks % blocks * SCRATCH_BLOCK;
        self.stand_ins.scratch_blocks += 1;
        self.memory.protect(block, SCRATCH_BLOCK, Access::Write);
        self.memory.write(block, &contents[..contents.len().min(SCRATCH_BLOCK as usize - 1)])?;
        Ok(block)
    }
}
