//! One step of a run, as the Run tab shows it. Code in sentences is quoted in backticks.

use serde::{Deserialize, Serialize};

use crate::{Advice, InstKey, Line, Scenario, Stack, State};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunQuestion {
    pub scenario: Scenario,
    /// Change the scenario so that this call is reached and throws.
    pub throw_at: Option<InstKey>,
    /// In an exercise: run with these numbers in the stores, and show none of the compiler's.
    pub answers: Option<Vec<i32>>,
    pub position: Position,
    /// A [`Run::step_name`]. If the run has such a step, that is shown in place of `position`.
    pub step_name: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Position {
    /// Where the interest begins: the throw, or the place where a switch makes its difference.
    #[default]
    Opening,
    /// After this many steps. A step is an instruction, or one move of the runtime.
    Step(u32),
    /// After this many events.
    Event(u32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// What was run, with nothing left to choose.
    pub scenario: Scenario,
    /// The same in a sentence.
    pub story: String,
    /// Parts of the scenario that do not fit the module, and the like.
    pub warnings: Vec<String>,
    /// Present if a fault of this run goes astray, and a setting would mend that.
    pub advice: Option<Advice>,
    pub choices: Choices,
    /// Present if there are switches.
    pub what_if: Option<WhatIf>,
    pub timeline: Timeline,
    pub now: Now,
    /// The step by what happens there, which holds when other code is emitted.
    pub step_name: Option<String>,
}

/// What can be changed about the scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub entries: Vec<Choice>,
    /// The names of the entry's parameters, and whether each is a pointer.
    pub parameters: Vec<(String, bool)>,
    pub calls: Vec<CallChoice>,
    /// The reads of memory that have a rule.
    pub reads: Vec<Choice>,
    pub classes: Vec<ClassChoice>,
    /// What any call can be made to raise.
    pub exceptions: Vec<Choice>,
    pub switches: Vec<SwitchChoice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// As a [`Scenario`] spells it.
    pub key: String,
    pub label: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CallChoice {
    pub call: Choice,
    /// The name that is easier to type: `work#3`.
    pub counted: String,
    /// The readable name of the function that makes it.
    pub caller: String,
    /// `line 12`.
    pub place: Option<String>,
    pub state: Option<State>,
    /// The callee is there to be run. Otherwise the simulator returns in its place.
    pub is_defined: bool,
    pub has_result: bool,
    /// It is neither `nounwind` in C++ code nor part of a cleanup.
    pub can_raise: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassChoice {
    /// A class whose bases the IR does not hold.
    pub class: Choice,
    /// Those that it may derive from.
    pub bases: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SwitchChoice {
    pub target: Choice,
    /// The name that is easier to type: `store:work#2`.
    pub counted: String,
    pub function: String,
    /// An unlink has none.
    pub state: Option<State>,
}

/// How the run compares with the same one without switches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WhatIf {
    /// `A destructor is skipped`, `Not tested`.
    pub verdict: String,
    pub explanation: String,
    /// The step at which the two runs part, if they do.
    pub parts_at: Option<u32>,
    /// If they do not: a scenario in which they would, and its story.
    pub exposed_by: Option<(Scenario, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    pub steps: u32,
    pub events: u32,
    /// The program prints something at some point.
    pub prints: bool,
    /// Equal shares of the events, in order.
    pub stretches: Vec<(Phase, Option<Landmark>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Running,
    Searching,
    Unwinding,
}

impl Phase {
    pub fn word(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Searching => "searching",
            Self::Unwinding => "unwinding",
        }
    }
}

/// An event that stands out. The later kinds stand out more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Landmark {
    Cleanup,
    Handler,
    Throw,
    /// The run parts from the one without switches, or ends badly.
    Trouble,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Now {
    pub step: u32,
    /// How many events have happened.
    pub event: u32,
    pub phase: Phase,
    /// What is in flight, or has been caught by the running catch.
    pub exception: Option<String>,
    pub sentence: String,
    /// The events before and after.
    pub log: Vec<LogEntry>,
    /// The steps of the nearest landmarks.
    pub previous_landmark: Option<u32>,
    pub next_landmark: Option<u32>,
    pub stack: Stack,
    /// The tables of the function whose record is in question.
    pub tables: Vec<RunTable>,
    pub code: Option<Code>,
    /// The state store that the record in question last got its state from.
    pub last_store: Option<InstKey>,
    /// The stores and unlinks that this run leaves out.
    pub switched_off: Vec<InstKey>,
    pub registers: Vec<Register>,
    /// The end of what has been printed, of which the last `just_printed` bytes are this step's.
    pub output: String,
    pub just_printed: u32,
    /// At the last step: what became of the objects, in sentences.
    pub fates: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogEntry {
    pub step: u32,
    pub phase: Phase,
    pub landmark: Option<Landmark>,
    pub sentence: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunTable {
    pub title: String,
    pub headings: Vec<String>,
    /// Of a long table, those around the one that matters.
    pub rows: Vec<RunRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunRow {
    /// The first and last of the states that the row is about. They fill the first column.
    pub states: (State, State),
    pub cells: Vec<String>,
    /// The runtime is reading it.
    pub consulted: bool,
}

/// The assembly around the instruction of the moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Code {
    pub function: String,
    /// Why the instruction is marked: `Just ran`, `Runs next`, `Stopped here`.
    pub status: String,
    pub lines: Vec<CodeLine>,
    /// An index into `lines`.
    pub marked: u32,
    /// What the marked instruction was compiled from.
    pub ir: Option<Line>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CodeLine {
    pub line: Line,
    /// The target of the [`Switch`](crate::Switch) that acts on it, if one can.
    pub switch: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Register {
    pub name: String,
    pub value: u32,
    pub changed: bool,
}

/// What a whole run did, for those who do not watch it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunSummary {
    pub story: String,
    pub output: String,
    /// The filters, cleanups and handlers that the runtime started, in order, each in a few words:
    /// ``destroy `inner` ``, ``enter `catch (int)` ``.
    pub actions: Vec<String>,
    /// The sentence of the last event.
    pub ending: String,
    pub status: i32,
    pub steps: u32,
    pub state_stores: u32,
    /// Says so if a catch block declined a class whose bases are not known.
    pub doubt: Option<String>,
    pub advice: Option<Advice>,
}
