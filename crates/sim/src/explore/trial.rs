//! One run of a scenario, watched for what else it could have done.

use std::hash::Hasher;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHasher};
use trylevel_x86::machine::{Call, Mem, Op, Operand, Reg, Region};

use super::boundary::arguments;
use super::terms::Source;
use super::trace::{Trace, Turn};
use crate::event::{Event, Exception, Moment, Passing, code};
use crate::image::{Image, Instruction, Site};
use crate::process::Process;
use crate::scenario::{Scenario, Value};

/// An address below this is a null pointer with an offset.
const NEAR_NULL: u32 = 0x1_0000;

#[derive(Default)]
pub(super) struct Trial {
    pub moments: Vec<Moment>,
    pub calls: Vec<CallMade>,
    pub forks: Vec<Fork>,
    /// For each fault that an input is to blame for, the value that would avoid it.
    pub mends: Vec<Mend>,
    pub trace: Trace,
    /// The same for two runs of the same instructions.
    pub route: u64,
    pub work: u64,
}

#[derive(Clone, Copy)]
pub(super) struct CallMade {
    pub step: u32,
    pub site: Site,
    pub time: u32,
    pub callee: u32,
    pub undefined: bool,
    pub call: Call,
    /// It is the work of a cleanup or of the exception runtime, where no throw belongs.
    pub is_machinery: bool,
    pub approach: Approach,
}

/// What a function has last done.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Approach {
    call: Option<Site>,
    /// The store, and the state that it replaced.
    pub store: Option<(Site, i32)>,
}

pub(super) struct Fork {
    pub step: u32,
    pub turn: Turn,
    pub place: ForkPlace,
}

/// The branch and where it would lead, the call of its function, and that function's last store.
pub(super) type ForkPlace = (u32, u32, u32, Option<(Site, i32)>);

pub(super) struct Mend {
    pub step: u32,
    pub input: usize,
    pub value: Value,
}

impl Trial {
    pub fn of(image: &Rc<Image>, scenario: Scenario) -> Self {
        let process = Process::new(image.clone(), scenario);
        let mut watch = Watch {
            image,
            process,
            trial: Trial::default(),
            times: FxHashMap::default(),
            approaches: FxHashMap::default(),
            outside: None,
        };
        let mut route = FxHasher::default();
        while watch.process.end().is_none() {
            let pc = watch.process.cpu().eip;
            route.write_u32(pc);
            match watch.process.next_instruction().and(image.instruction(pc)) {
                Some(instruction) => watch.instruction(pc, instruction),
                None => watch.runtime(),
            }
        }
        // Two inputs can be to blame for the same fault.
        watch.trial.mends.iter().for_each(|mend| route.write_usize(mend.input));
        Trial { route: route.finish(), work: watch.process.work(), ..watch.trial }
    }
}

struct Watch<'a> {
    image: &'a Image,
    process: Process,
    trial: Trial,
    times: FxHashMap<Site, u32>,
    approaches: FxHashMap<u32, Approach>,
    /// The call that has just left the program's code.
    outside: Option<CallMade>,
}

impl Watch<'_> {
    fn step(&mut self) -> Option<Event> {
        let pc = self.process.cpu().eip;
        let event = self.process.step()?;
        self.trial.moments.push(self.process.moment(pc, event));
        Some(event)
    }

    fn instruction(&mut self, pc: u32, instruction: &Instruction) {
        let (step, inst) = (self.process.steps(), instruction.inst);
        let is_followed = !self.trial.trace.is_full();
        // A fault leaves the registers to the runtime, so its suspects are noted beforehand.
        let base = |operand| match operand {
            Operand::Mem(Mem { base, index, .. }) => base.or(index),
            _ => None,
        };
        let pointer = base(inst.src).or(base(inst.dst)).filter(|_| inst.op != Op::Lea);
        let pointer = pointer.and_then(|register| self.null_input(Operand::Reg(register)));
        let turns =
            if is_followed { self.trial.trace.follow(&self.process, instruction) } else { vec![] };
        let operand = matches!(inst.op, Op::Call | Op::Jmp | Op::Div | Op::Idiv)
            .then(|| self.null_input(inst.src))
            .flatten();
        for turn in turns {
            let caller = self.process.frames.last().map_or(0, |frame| frame.call);
            let store = self.approaches.get(&instruction.unit).and_then(|it| it.store);
            self.trial.forks.push(Fork { step, turn, place: (pc, turn.leads_to, caller, store) });
        }

        match (self.step(), instruction.site()) {
            (Some(Event::Store { old, .. }), Some(site)) => {
                self.approaches.entry(site.unit).or_default().store = Some((site, old));
            }
            (Some(Event::Raise { exception, .. }), _) => match exception.code() {
                code::ACCESS_VIOLATION => self.mend(step, pointer, Value::Scratch),
                code::DIVIDE_BY_ZERO => self.mend(step, operand, Value::Integer(1)),
                _ => {}
            },
            (_, Some(site)) => {
                if let Some(call) = instruction.call {
                    self.mend(step, operand, Value::Function);
                    self.called(step, site, call, instruction);
                }
            }
            _ => {}
        }
    }

    fn called(&mut self, step: u32, site: Site, call: Call, instruction: &Instruction) {
        let (image, callee) = (self.image, self.process.cpu().eip);
        let approach = self.approaches.entry(site.unit).or_default();
        let made = CallMade {
            step,
            site,
            time: *self.times.entry(site).and_modify(|time| *time += 1).or_insert(1),
            callee,
            undefined: image.is_undefined(callee),
            call,
            is_machinery: image.line(instruction).region == Region::Cleanup
                || image.is_exception_routine(callee),
            approach: *approach,
        };
        approach.call = Some(site);
        self.trial.calls.push(made);
        if self.process.next_instruction().is_none() && !image.is_exception_routine(callee) {
            self.outside = Some(made);
        }
    }

    /// A step of the runtime, the library or a stand-in.
    fn runtime(&mut self) {
        let (step, esp, depth) =
            (self.process.steps(), self.process.cpu().esp(), self.process.frames.len());
        let call = self.outside.take().filter(|_| !self.trial.trace.is_full());
        let mut pointers = Vec::new();
        if call.is_some_and(|call| !call.undefined) {
            let places: Vec<u32> = arguments(&self.process).map(|(at, _)| at - esp).collect();
            let place = |offset| Operand::Mem(Mem::at(Reg::Esp, offset as i32));
            pointers.extend(places.into_iter().filter_map(|at| self.null_input(place(at))));
        }
        if call.is_some() {
            self.trial.trace.hand_over(&self.process);
        }

        let event = self.step();
        let (process, trace) = (&self.process, &mut self.trial.trace);
        trace.shadow.follow_heap(process);
        for register in [Reg::Eax, Reg::Ecx, Reg::Edx] {
            trace.shadow.set_register(register, None, 4);
        }
        match event {
            Some(Event::Call { caller: None, callee })
                if callee == self.image.entry_of(process.scenario().entry) =>
            {
                trace.take_arguments(process)
            }
            Some(Event::Raise {
                exception: Exception::Cxx { object, .. }, by: Some(_), ..
            }) => trace.shadow.open(object, esp.saturating_sub(object)),
            Some(Event::CatchObject { address, how: Passing::Bytes, .. })
                if process.scenario().raises() =>
            {
                trace.shadow.open_object(process, address)
            }
            Some(Event::Raise {
                exception: Exception::AccessViolation { .. }, by: None, ..
            }) => {
                pointers.into_iter().for_each(|input| self.mend(step, Some(input), Value::Scratch))
            }
            _ => {
                let has_returned = process.frames.len() < depth;
                if let Some(CallMade { site, time, callee, call, .. }) =
                    call.filter(|_| has_returned)
                {
                    let is_made_up = matches!(event, Some(Event::StoodIn { .. }));
                    let source = Source::Result { site, time, callee };
                    trace.take_result(process, source, call.returns, is_made_up);
                }
            }
        }
    }

    /// The input behind an operand, if that input is zero or too small to be an address.
    fn null_input(&mut self, operand: Operand) -> Option<usize> {
        let trace = &mut self.trial.trace;
        let term = if trace.is_full() { None } else { trace.term_of(&self.process, operand) };
        let input = trace.terms.root_of(term?)?;
        let word = trace.terms.inputs[input].bits as u32;
        (word < NEAR_NULL || word > NEAR_NULL.wrapping_neg()).then_some(input)
    }

    fn mend(&mut self, step: u32, input: Option<usize>, value: Value) {
        let Some(input) = input else { return };
        let value = match (self.trial.trace.terms.inputs[input].source, value) {
            (Source::Read { is_vftable: true, .. }, Value::Scratch) => Value::Vftable,
            (_, value) => value,
        };
        self.trial.mends.push(Mend { step, input, value });
    }
}
