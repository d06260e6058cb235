//! The stages of the transformation under one personality, each run when it is first needed.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use trylevel_eh::{self as eh, Lowering, SwitchNote};
use trylevel_ir::{Diagnostic, GlobalId, InstId, Module};
use trylevel_protocol::{Form, Personality, Placement};
use trylevel_x86::machine::Unit;

use crate::facts::Facts;
use crate::reading::Reading;
use crate::snapshot::Snapshot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Rewritten for the chosen personality.
    Personality,
    /// With the record, its link and its unlinks.
    Registration,
    /// With the state stores too.
    States,
}

pub struct Pipeline {
    form: Form,
    switched: Snapshot,
    /// What the switch could not preserve.
    losses: Vec<Diagnostic>,
    losses_by_line: FxHashMap<(GlobalId, Option<InstId>), Vec<usize>>,
    registered: OnceCell<(Snapshot, Lowering)>,
    stored: [OnceCell<Snapshot>; Placement::ALL.len()],
    facts: PerFunction<Option<Rc<Facts>>>,
    units: PerFunction<Result<Rc<Unit>, Diagnostic>>,
}

type PerFunction<T> = RefCell<FxHashMap<(GlobalId, Placement), T>>;

impl Pipeline {
    pub(crate) fn new(reading: &Reading, personality: Personality) -> Pipeline {
        let mut module = reading.input.module.clone();
        let notes = match reading.form.is_win32() {
            true => switch(&mut module, personality),
            false => Vec::new(),
        };
        let mut losses_by_line: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, note) in notes.iter().enumerate() {
            losses_by_line.entry((note.function, note.inst)).or_default().push(index);
        }
        let losses = notes.iter().map(SwitchNote::diagnostic).collect();
        let (registered, stored, facts, units) = Default::default();
        Pipeline {
            form: reading.form,
            switched: Snapshot::new(module),
            losses,
            losses_by_line,
            registered,
            stored,
            facts,
            units,
        }
    }

    pub fn snapshot(&self, stage: Stage, placement: Placement) -> &Snapshot {
        match stage {
            Stage::Personality => self.switched(),
            Stage::Registration => self.registered(),
            Stage::States => self.stored(placement),
        }
    }

    pub fn switched(&self) -> &Snapshot {
        &self.switched
    }

    pub fn registered(&self) -> &Snapshot {
        &self.registration().0
    }

    pub fn lowering(&self) -> &Lowering {
        &self.registration().1
    }

    pub fn stored(&self, placement: Placement) -> &Snapshot {
        self.stored[placement as usize].get_or_init(|| {
            let mut module = self.registered().module.clone();
            self.lowering().store_states(&mut module, to_eh_placement(placement));
            Snapshot::new(module)
        })
    }

    /// `None` if the function has no states.
    pub fn facts(&self, function: GlobalId, placement: Placement) -> Option<Rc<Facts>> {
        let find = || {
            Facts::of(
                &self.registered().module,
                self.lowering(),
                function,
                to_eh_placement(placement),
            )
        };
        self.facts
            .borrow_mut()
            .entry((function, placement))
            .or_insert_with(|| find().map(Rc::new))
            .clone()
    }

    pub fn unit(&self, global: GlobalId, placement: Placement) -> Result<Rc<Unit>, Diagnostic> {
        let compile =
            || trylevel_x86::compile_global(&self.stored(placement).module, global).map(Rc::new);
        self.units.borrow_mut().entry((global, placement)).or_insert_with(compile).clone()
    }

    /// How many state stores a transformed function has, the prologue's included.
    pub fn store_count(&self, function: GlobalId, placement: Placement) -> Option<u32> {
        let module = &self.registered().module;
        Some(self.lowering().place(module, function, to_eh_placement(placement))?.count() as u32)
    }

    /// Notes on where the placement has had to guess which scope the code is in.
    pub fn doubts(&self, function: GlobalId, placement: Placement) -> Vec<Diagnostic> {
        self.lowering().doubts(&self.registered().module, function, to_eh_placement(placement))
    }

    pub fn store_counts(&self, function: GlobalId) -> Vec<(Placement, u32)> {
        let counted = |&placement| Some((placement, self.store_count(function, placement)?));
        Placement::ALL.iter().filter_map(counted).collect()
    }

    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.losses.iter().chain(&self.lowering().diagnostics)
    }

    /// The switch's notes on an instruction or, with none, on the function's header.
    pub fn losses_at(
        &self,
        function: GlobalId,
        inst: Option<InstId>,
    ) -> impl Iterator<Item = &Diagnostic> {
        self.losses_by_line
            .get(&(function, inst))
            .into_iter()
            .flatten()
            .map(|&index| &self.losses[index])
    }

    fn registration(&self) -> &(Snapshot, Lowering) {
        self.registered.get_or_init(|| {
            let mut module = self.switched.module.clone();
            let lowering = match self.form {
                Form::Funclets | Form::Of2015 => eh::register(&mut module),
                Form::Win64 => eh::x64::prepare(&mut module),
                _ => Lowering::of_other_target(&module),
            };
            (Snapshot::new(module), lowering)
        })
    }
}

pub fn switch(module: &mut Module, personality: Personality) -> Vec<SwitchNote> {
    let target =
        eh::Personality::ALL.into_iter().find(|&target| from_eh_personality(target) == personality);
    target.map(|target| eh::switch_personality(module, target)).unwrap_or_default()
}

pub fn to_eh_placement(placement: Placement) -> eh::Placement {
    match placement {
        Placement::EveryCall => eh::Placement::EveryCall,
        Placement::Llvm => eh::Placement::Llvm,
        Placement::Fewest => eh::Placement::Fewest,
        Placement::Scopes => eh::Placement::Scopes,
    }
}

pub fn from_eh_personality(personality: eh::Personality) -> Personality {
    match personality {
        eh::Personality::Cxx => Personality::Cxx,
        eh::Personality::Seh3 => Personality::Seh3,
        eh::Personality::Seh4 => Personality::Seh4,
    }
}
