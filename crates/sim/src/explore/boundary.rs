//! Where inputs come into a run: at its entry, from code that is not the program's, and in the
//! exceptions that a scenario makes up.

use trylevel_x86::machine::{ParameterKind, Place, Reg, Returns};

use super::terms::{Input, Kind, Source};
use super::trace::Trace;
use crate::process::Process;
use crate::scenario::Value;

/// The functions of the library that fill memory with what they read.
const READERS: [&str; 4] = ["scanf", "gets", "fread", "getline"];

impl Trace {
    /// The entry has just been called.
    pub fn take_arguments(&mut self, process: &Process) {
        let (cpu, scenario) = (process.cpu(), process.scenario());
        let on_stack = |offset: u32| cpu.esp().wrapping_add(4).wrapping_add(offset);
        let word_at = |place| match place {
            Place::Reg(register) => cpu.get(register),
            Place::Stack(offset) => process.memory().word(on_stack(offset)).unwrap_or_default(),
        };
        let parameters = process.image().unit(scenario.entry).parameters.iter();
        for (index, parameter) in parameters.enumerate() {
            let word = word_at(parameter.place);
            let (kind, bits) = match (parameter.kind, scenario.arguments.get(index)) {
                (ParameterKind::Integer, Some(&Value::Integer(it))) => (Kind::Integer, it as u64),
                (ParameterKind::Integer, _) => (Kind::Integer, word.into()),
                (ParameterKind::Float, Some(&Value::Integer(it))) => {
                    (Kind::Float, (it as f64).to_bits())
                }
                (ParameterKind::Float, Some(Value::Float(it))) => (Kind::Float, it.to_bits()),
                (ParameterKind::Float, _) => (Kind::Float, 0),
                (ParameterKind::Pointer, given) => {
                    if let Some(Value::Text(text)) = given {
                        self.shadow.set_bytes(word, None, text.len() as u32 + 1);
                    }
                    (Kind::Pointer, word.into())
                }
                (ParameterKind::Memory | ParameterKind::Result, _) => {
                    if let (ParameterKind::Memory, Place::Stack(offset)) =
                        (parameter.kind, parameter.place)
                    {
                        self.shadow.open(on_stack(offset), parameter.size);
                    }
                    continue;
                }
            };
            let low = self.terms.add_input(Input { source: Source::Argument(index), kind, bits });
            let high =
                (kind == Kind::Integer && parameter.size == 8).then(|| self.terms.add_high_word());
            let high = high.map(|high| (parameter.second_word, high));
            for (place, term) in [(parameter.place, low)].into_iter().chain(high) {
                match place {
                    Place::Reg(register) => self.shadow.set_register(register, Some(term), 4),
                    Place::Stack(offset) => self.shadow.set_bytes(on_stack(offset), Some(term), 4),
                }
            }
        }
    }

    /// The program has just called something that is not its own code.
    pub fn hand_over(&mut self, process: &Process) {
        let (image, callee) = (process.image(), process.cpu().eip);
        let name = image.function_name(callee).unwrap_or_default();
        if let ("memcpy" | "memmove", Ok([to, from, bytes])) = (name, process.arguments()) {
            self.shadow.copy(process.memory(), to, from, bytes);
        } else if image.is_undefined(callee) || READERS.iter().any(|it| name.contains(it)) {
            for word in
                arguments(process).map(|(_, word)| word).chain([process.cpu().get(Reg::Ecx)])
            {
                self.shadow.open_object(process, word);
            }
        }
    }

    /// That call has returned. Only a result that `is_made_up` is sure to fill EDX too.
    pub fn take_result(
        &mut self,
        process: &Process,
        source: Source,
        returns: Returns,
        is_made_up: bool,
    ) {
        let cpu = process.cpu();
        let (kind, bits) = match returns {
            Returns::Integer if is_made_up => (Kind::Integer, cpu.pair()),
            Returns::Integer => (Kind::Integer, cpu.get(Reg::Eax) as i32 as u64),
            Returns::Pointer => (Kind::Pointer, cpu.get(Reg::Eax).into()),
            Returns::Float => (Kind::Float, cpu.float_result().to_bits()),
            Returns::Nothing | Returns::Argument(_) => return,
        };
        let term = Some(self.terms.add_input(Input { source, kind, bits }));
        if kind == Kind::Float {
            self.float_result = term;
        } else {
            self.shadow.set_register(Reg::Eax, term, 4);
            let high = (kind == Kind::Integer).then(|| self.terms.add_high_word());
            self.shadow.set_register(Reg::Edx, high, 4);
        }
    }
}

/// The words that may be arguments of the call that has just been made, with their addresses.
/// Nothing says how many there are, but they end where the caller's variables begin.
pub(super) fn arguments(process: &Process) -> impl Iterator<Item = (u32, u32)> {
    const MOST_ARGUMENTS: usize = 8;
    let image = process.image();
    let variables = process.frames().rev().find_map(|frame| {
        let slots = &image.unit(image.instruction(frame.pc)?.unit).frame.slots;
        Some(frame.ebp.wrapping_add_signed(slots.last().map_or(0, |slot| slot.offset.min(0))))
    });
    let addresses = (process.cpu().esp().saturating_add(4)..variables.unwrap_or(0)).step_by(4);
    addresses.take(MOST_ARGUMENTS).map_while(|at| Some((at, process.memory().word(at).ok()?)))
}
