//! Stands in for a callee: one that is only declared, or one that a rule of the scenario replaces.
//! Also for the code that would have filled the memory which the program reads.

use trylevel_x86::machine::{Place, Reg, Returns};

use crate::event::{Event, Exception, code};
use crate::image::{Instruction, Read, Site};
use crate::layout::{SCRATCH, STACK, UNKNOWN_METHOD, UNKNOWN_VFTABLE};
use crate::memory::Access;
use crate::process::{Process, Trap};
use crate::scenario::{Outcome, Rule, Scenario, Value};
use crate::tables::ThrowInfo;

const SCRATCH_BLOCK: u32 = 0x4000;

/// The number that a made-up exception carries.
const THROWN_NUMBER: i64 = 42;

#[derive(Clone)]
pub(crate) struct StandIns {
    /// For each rule, how often its call or its read has been made.
    counts: Vec<u32>,
    /// The rule that decides the call just made.
    due: Option<usize>,
    scratch_blocks: u32,
    decides_reads: bool,
    /// An exception object has been made up, and nothing says whether its class has a vftable.
    has_made_up_class: bool,
}

impl StandIns {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            counts: vec![0; scenario.rules.len()],
            due: None,
            scratch_blocks: 0,
            decides_reads: scenario.rules.iter().any(|rule| rule.outcome.read().is_some()),
            has_made_up_class: false,
        }
    }

    /// Counts a call or a read, and gives the first rule that fits this execution of it.
    fn rule_for(&mut self, rules: &[Rule], site: Option<Site>, read: Option<u8>) -> Option<usize> {
        let mut due = None;
        for (index, (rule, count)) in rules.iter().zip(&mut self.counts).enumerate() {
            if Some(rule.site) == site && rule.outcome.read() == read {
                *count += 1;
                if rule.time.is_none_or(|time| time == *count) {
                    due.get_or_insert(index);
                }
            }
        }
        due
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
        self.stand_ins.due =
            self.stand_ins.rule_for(&self.scenario.rules, instruction.site(), None);
        if self.next_instruction().is_some() {
            self.tell(Event::Call { caller: Some(address), callee: self.cpu.eip });
        }
    }

    pub(crate) fn stand_in(&mut self) -> Result<(), Trap> {
        let (image, scenario, callee) = (self.image.clone(), self.scenario.clone(), self.cpu.eip);
        match self.stand_ins.due.take().map(|rule| &scenario.rules[rule].outcome) {
            None | Some(Outcome::Holds { .. }) => self.make_up_result(None),
            Some(Outcome::Return(value)) => self.make_up_result(value.as_ref()),
            Some(&Outcome::Throw(index)) => {
                let object = self.make_up_exception(index)?;
                self.suspend(callee);
                self.call_routine("_CxxThrowException")?;
                self.throw(object, image.throwables()[index].info, Some(callee))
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
    fn make_up_exception(&mut self, index: usize) -> Result<u32, Trap> {
        /// A class that is only caught here has no known size, so its members get some room.
        const ROOM_FOR_MEMBERS: u32 = 64;
        let image = self.image.clone();
        let throwable = &image.throwables()[index];
        let size = ThrowInfo::read(&self.memory, throwable.info)?.catchable(&self.memory, 0)?.size;
        let (value, is_float) = match throwable.mangled.as_bytes() {
            b".M" | b".N" | b".O" => (Value::Integer(THROWN_NUMBER), true),
            b"._N" => (Value::Integer(1), false),
            b".PAD" => (Value::Text(b"thrown".into()), false),
            [b'.', b'P', ..] => {
                self.stand_ins.has_made_up_class = true;
                (Value::Scratch, false)
            }
            [b'.', b'?', b'A', b'T' | b'U' | b'V', ..]
                if throwable.invented || self.has_vftable(&throwable.mangled) =>
            {
                self.stand_ins.has_made_up_class = true;
                (Value::Integer(0), false)
            }
            _ => (Value::Integer(THROWN_NUMBER), false),
        };
        let bits = self.bits_of(&value, is_float, size)?;
        let bases = self.scenario.bases.iter().filter(|base| base.class == index);
        let last_base = bases.map(|base| base.offset).max().unwrap_or(0);
        let size =
            if throwable.invented { last_base.saturating_add(ROOM_FOR_MEMBERS) } else { size };
        let room = size.max(8).saturating_add(3) & !3;
        let object = self.reserve(room)?;
        self.memory.fill(object, room, 0)?;
        self.memory.write(object, &bits.to_le_bytes())?;
        Ok(object)
    }

    /// `.?AUError@@` has the vftable `??_7Error@@6B@`.
    fn has_vftable(&self, class: &str) -> bool {
        let vftable = format!("??_7{}6B", &class[4..]);
        self.image.units().iter().any(|unit| unit.name.starts_with(&vftable))
    }

    /// Puts in memory what the next instruction is to find there.
    ///
    /// A made-up exception object gets its vftable only now, when a call such as `e.what()` shows
    /// that it has one. Otherwise that word is a member.
    pub(crate) fn prepare_read(&mut self) -> Result<(), Trap> {
        if !self.stand_ins.decides_reads && !self.stand_ins.has_made_up_class {
            return Ok(());
        }
        let Some(instruction) = self.next_instruction() else { return Ok(()) };
        let Some(Read { place, from, size, is_float }) = instruction.read() else { return Ok(()) };
        let (site, address) = (instruction.site(), self.cpu.address(&from));
        let lacks_vftable = instruction.reads_vftable
            && self.stand_ins.has_made_up_class
            && (STACK.contains(&address) || SCRATCH.contains(&address))
            && self.memory.word(address) == Ok(0);
        let scenario = self.scenario.clone();
        let rule = self.stand_ins.rule_for(&scenario.rules, site, Some(place));
        let bits = match rule.map(|rule| &scenario.rules[rule].outcome) {
            Some(Outcome::Holds { value, .. }) => self.bits_of(value, is_float, size.bytes())?,
            _ if lacks_vftable => UNKNOWN_VFTABLE.into(),
            _ => return Ok(()),
        };
        // If the address is bad, it is for the instruction to fault.
        _ = self.memory.write(address, &bits.to_le_bytes()[..size.bytes() as usize]);
        Ok(())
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
            Value::Vftable => UNKNOWN_VFTABLE.into(),
            Value::Function => UNKNOWN_METHOD.into(),
        })
    }

    pub(crate) fn starts_scratch(address: u32) -> bool {
        SCRATCH.contains(&address) && address.is_multiple_of(SCRATCH_BLOCK)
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
