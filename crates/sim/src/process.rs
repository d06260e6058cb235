//! One run of a program, and the loop that moves it on.

use std::num::NonZeroU32;
use std::rc::Rc;

use trylevel_x86::machine::Op;

use crate::calls::Frame;
use crate::cpu::Cpu;
use crate::event::{End, Event, Exception, HeapChange, Moment};
use crate::image::{Image, Instruction};
use crate::layout::RUNTIME;
use crate::library::{self, Library};
use crate::limits::{BYTES_PER_STEP, Limit};
use crate::memory::{Memory, Violation};
use crate::node::Node;
use crate::runtime::{Catch, Hooks, StandIns, Task};
use crate::scenario::Scenario;
pub(crate) use crate::trap::Trap;

/// Cloning a process is a snapshot: the clone goes on exactly as the original does.
#[derive(Clone)]
pub struct Process {
    pub(crate) image: Rc<Image>,
    pub(crate) scenario: Rc<Scenario>,
    pub(crate) cpu: Cpu,
    pub(crate) memory: Memory,
    /// The calls under way, the oldest first.
    pub(crate) frames: Vec<Frame>,
    /// What the runtime has yet to do in those calls, the next thing last.
    pub(crate) tasks: Vec<Task>,
    /// The nodes in those frames, the oldest first. Memory says which of them are on the chain.
    pub(crate) nodes: Vec<Node>,
    /// The last node that was still on the chain when its function returned.
    pub(crate) dead_node: Option<Node>,
    /// The C++ catches that have accepted an exception and not finished, the oldest first.
    pub(crate) catches: Vec<Catch>,
    pub(crate) hooks: Hooks,
    pub(crate) library: Library,
    pub(crate) stand_ins: StandIns,
    steps: u32,
    /// Steps, and what library calls were charged for their bytes.
    work: u64,
    event: Option<Event>,
    end: Option<End>,
}

impl Process {
    pub fn new(image: Rc<Image>, scenario: Scenario) -> Self {
        let mut process = Self {
            cpu: Cpu::default(),
            memory: image.memory().clone(),
            frames: Vec::new(),
            tasks: Vec::new(),
            nodes: Vec::new(),
            dead_node: None,
            catches: Vec::new(),
            hooks: Hooks::default(),
            library: Library::default(),
            stand_ins: StandIns::new(&scenario),
            steps: 0,
            work: 0,
            event: None,
            end: None,
            image,
            scenario: Rc::new(scenario),
        };
        process.start();
        process
    }

    /// Runs one instruction of the program, or the runtime as far as its next event.
    /// Once the run has ended, this does nothing.
    pub fn step(&mut self) -> Option<Event> {
        if self.end.is_some() {
            return None;
        }
        self.steps = self.steps.saturating_add(1);
        self.library.printed.clear();
        self.library.heap.changes.clear();
        let mut result = self.advance().and_then(|()| self.prepare_read());
        if let Err(Trap::Fault(exception)) = result {
            result = self.fault(exception, None);
        }
        if let Err(trap) = result {
            self.stop(match trap {
                Trap::End(end) => end,
                // There was no usable stack to tell the handlers about the first fault on.
                Trap::Fault(exception) => End::Unhandled(exception),
            });
        }
        self.event.take()
    }

    /// Runs to the end, showing each event to `observe` as it happens.
    pub fn run(&mut self, mut observe: impl FnMut(&Self, Moment)) -> End {
        loop {
            let pc = self.cpu.eip;
            if let Some(event) = self.step() {
                observe(self, self.moment(pc, event));
            }
            if let Some(end) = self.end {
                return end;
            }
        }
    }

    /// The event of the step that has just been taken from `pc`, with its place in the run.
    pub(crate) fn moment(&self, pc: u32, event: Event) -> Moment {
        let (step, printed) = (self.steps, self.library.printed_in_all);
        let thrown = match self.exception() {
            Some(Exception::Cxx { info, .. }) => NonZeroU32::new(info),
            _ => None,
        };
        Moment { step, pc, printed, phase: self.phase(), thrown, event }
    }

    fn advance(&mut self) -> Result<(), Trap> {
        let image = Rc::clone(&self.image);
        if let Some(instruction) = self.next_instruction_of(&image) {
            self.charge(BYTES_PER_STEP)?;
            return self.execute(instruction);
        }
        while self.event.is_none() && self.next_instruction().is_none() {
            self.charge(BYTES_PER_STEP)?;
            let eip = self.cpu.eip;
            if eip == RUNTIME {
                self.next_task()?;
            } else if self.stand_ins.is_due() || image.is_undefined(eip) {
                self.stand_in()?;
            } else if let Some(function) = library::at(eip) {
                self.call_library(function)?;
            } else {
                return Err(Violation { address: eip, write: false }.into());
            }
        }
        Ok(())
    }

    fn execute(&mut self, instruction: &Instruction) -> Result<(), Trap> {
        if instruction.role.state().is_some() {
            return self.store_state(instruction);
        }
        if instruction.writes_chain_head() {
            return self.write_chain_head(instruction);
        }
        let (address, esp) = (self.cpu.eip, self.cpu.esp());
        self.cpu.execute(&mut self.memory, &instruction.inst)?;
        match instruction.inst.op {
            Op::Call => self.called(address),
            Op::Ret => self.returned(esp),
            _ => {}
        }
        if instruction.call.is_some() {
            self.apply_rules(address, instruction);
        }
        Ok(())
    }

    /// Counts the handling of this many bytes towards the limit on steps.
    pub(crate) fn charge(&mut self, bytes: usize) -> Result<(), Limit> {
        let limit = self.scenario.step_limit;
        self.work += (bytes / BYTES_PER_STEP) as u64;
        if self.work > limit.into() { Err(Limit::Steps(limit)) } else { Ok(()) }
    }

    pub(crate) fn tell(&mut self, event: Event) {
        self.event = Some(event);
    }

    pub(crate) fn stop(&mut self, end: End) {
        self.end = Some(end);
        self.tell(Event::End(end));
    }

    /// The instruction that the next step runs, unless that step is the runtime's.
    pub fn next_instruction(&self) -> Option<&Instruction> {
        self.next_instruction_of(&self.image)
    }

    fn next_instruction_of<'a>(&self, image: &'a Image) -> Option<&'a Instruction> {
        image.instruction(self.cpu.eip).filter(|_| !self.stand_ins.is_due())
    }

    pub fn image(&self) -> &Image {
        &self.image
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// What the last step printed.
    pub fn printed(&self) -> &[u8] {
        &self.library.printed
    }

    /// What the last step allocated and freed.
    pub fn heap_changes(&self) -> &[HeapChange] {
        &self.library.heap.changes
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// Roughly the room that this snapshot takes beyond what it shares with an earlier one.
    pub(crate) fn size_beyond(&self, earlier: &Self) -> usize {
        self.memory.bytes_not_shared_with(&earlier.memory)
            + size_of_val(&self.frames[..])
            + size_of_val(&self.tasks[..])
            + size_of_val(&self.nodes[..])
            + self.library.printed.len()
    }
}
