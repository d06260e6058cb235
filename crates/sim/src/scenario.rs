//! What a run is asked to do, where the program alone does not say.

use trylevel_x86::machine::ParameterKind;

use crate::image::Site;
use crate::limits::DEFAULT_STEPS;

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    /// The unit of the function to call.
    pub entry: u32,
    /// By parameter. One that is missing gets zero, or scratch memory if it is a pointer.
    pub arguments: Vec<Value>,
    /// The first rule that fits a call decides it. A call that none fits runs its callee, or
    /// returns at once if the callee is only declared.
    pub rules: Vec<Rule>,
    /// Call the entry from a frame that catches everything. With no handler to accept it, an
    /// exception would end the process before any cleanup had run.
    pub outer_frame: bool,
    /// Refuse a frame handler that is not in the image's table of safe ones, as `/SAFESEH` has it.
    pub safe_seh: bool,
    pub switches: Vec<Switch>,
    /// What the tables would say of the classes that the program never throws, indirect bases included.
    pub bases: Vec<Base>,
    pub step_limit: u32,
}

impl Scenario {
    /// Calls the function and leaves everything to the program.
    pub fn plain(entry: u32) -> Self {
        Self {
            entry,
            arguments: Vec::new(),
            rules: Vec::new(),
            outer_frame: false,
            safe_seh: true,
            switches: Vec::new(),
            bases: Vec::new(),
            step_limit: DEFAULT_STEPS,
        }
    }

    /// Whether some rule makes a call throw or fault.
    pub fn raises(&self) -> bool {
        self.rules.iter().any(|rule| rule.outcome.raises())
    }

    /// With a rule that comes before the others.
    pub fn with_rule(&self, rule: Rule) -> Self {
        let mut scenario = self.clone();
        scenario.rules.insert(0, rule);
        scenario
    }

    pub fn without_switches(&self) -> Self {
        Self { switches: Vec::new(), ..self.clone() }
    }
}

/// An argument or a result.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Integer(i64),
    Float(f64),
    /// A pointer to fresh memory, all zeros.
    Scratch,
    /// The same, but starting with a vftable whose methods can be called.
    Object,
    /// A pointer to these bytes and a NUL.
    Text(Vec<u8>),
    /// A pointer to the vftable of an [`Object`](Self::Object).
    Vftable,
    /// A pointer to a function that is only declared.
    Function,
}

impl Value {
    /// The argument that is passed if none is given.
    pub fn default_for(kind: ParameterKind) -> Self {
        match kind {
            ParameterKind::Pointer | ParameterKind::Result => Self::Scratch,
            _ => Self::Integer(0),
        }
    }
}

/// Takes the place of the callee at one call, or says what one read of memory finds.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub site: Site,
    /// Which execution of the call or the read, from 1, or else every one.
    pub time: Option<u32>,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// With no value given: zero, scratch memory, or the object that a constructor was called on.
    Return(Option<Value>),
    /// An index into [`Image::throwables`](crate::Image::throwables).
    Throw(usize),
    /// An exception code.
    Fault(u32),
    /// Memory is given this value just before the [`Read`](crate::Read) that has this `place`.
    Holds { place: u8, value: Value },
}

impl Outcome {
    pub fn raises(&self) -> bool {
        matches!(self, Self::Throw(_) | Self::Fault(_))
    }

    /// The read that it is for, unless it is for a call.
    pub fn read(&self) -> Option<u8> {
        match *self {
            Self::Holds { place, .. } => Some(place),
            _ => None,
        }
    }
}

/// One class derives from another. Both are indices into [`Image::throwables`](crate::Image::throwables).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Base {
    pub class: usize,
    pub base: usize,
    /// Where the base lies in the object.
    pub offset: u32,
}

/// Meddles with one state store or unlink.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch {
    pub site: Site,
    /// The state to store instead. With none, the instruction does nothing.
    pub value: Option<i32>,
}
