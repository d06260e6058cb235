//! The report. These types are also the JSON format, so they are shared with no other crate.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Options, Personality, Placement};

/// The [`Report::version`] that this release writes. New fields do not change it.
pub const REPORT_VERSION: u32 = 1;

/// What became of one module.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of this format.
    pub version: u32,
    /// The options that the report was made with.
    pub options: Options,
    /// Errors, warnings and notes.
    pub messages: Vec<Message>,
    /// The function definitions, in the order of the text.
    pub functions: Vec<Function>,
}

impl Report {
    /// Whether any message is an error.
    pub fn has_errors(&self) -> bool {
        self.messages.iter().any(|message| message.severity == Severity::Error)
    }
}

/// Something to tell the author of the input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Message {
    /// How much it matters.
    pub severity: Severity,
    /// Its line, from 1. `None` if it is about the input as a whole.
    pub line: Option<u32>,
    /// Its column, in characters from 1.
    pub column: Option<u32>,
    /// What is the matter.
    pub text: String,
    /// What to do about it: advice, a command or a link.
    pub help: Vec<String>,
}

/// How much a message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Severity {
    /// Part of the report is missing because of it.
    Error,
    /// The result may not be what was meant.
    Warning,
    /// Worth knowing.
    Note,
}

/// What became of one function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Function {
    /// Its name in the IR, without `@` or quotes.
    pub name: String,
    /// Its name as the source has it.
    pub display_name: String,
    /// The line of its `define`. `None` for a filter that the personality switch made.
    pub line: Option<u32>,
    /// The scheme of exception handling that its target uses.
    #[serde(default)]
    pub scheme: Scheme,
    /// What the pass did with it.
    pub status: Status,
    /// Why the pass left it alone, if it did.
    pub reason: Option<String>,
    /// The personality that reads its record. `None` if it has no record.
    pub personality: Option<Personality>,
    /// Its states, from 0 up.
    pub states: Vec<State>,
    /// Its state stores in the order of the text, starting with the prologue's.
    pub stores: Vec<Store>,
    /// Its calls and invokes in the order of the text. For Win32 they are listed only if it has a
    /// record. For the other schemes they always are, less those of intrinsics.
    pub calls: Vec<Call>,
    /// How many stores each placement would give it, if it was transformed.
    /// [`Placement::Scopes`] is counted only in a report that was made with it.
    pub store_counts: BTreeMap<Placement, u32>,
    /// Its IR after each stage, with whatever was added to the module for it. `None` if it is faulty.
    pub ir: Option<Stages>,
    /// Its assembly, with its thunk and its tables. `None` if there is none.
    pub assembly: Option<String>,
}

/// How a target finds the handler of an exception.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scheme {
    /// 32-bit x86 Windows: a chain of records, each with a stored state.
    #[default]
    Win32,
    /// x64 Windows: the same states, found from the return address.
    Win64,
    /// Linux and the other Itanium targets: landing pads, found from the return address.
    Linux,
    /// WebAssembly: wrappers in JavaScript, and a flag.
    Emscripten,
}

/// What the pass did with a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// It was given a record and state stores.
    Transformed,
    /// It needs none, or has them already.
    LeftAlone,
    /// It has an error, which is among the messages.
    Faulty,
}

/// A function's IR after each stage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stages {
    /// Rewritten for the chosen personality, or else as written.
    pub personality: String,
    /// With the record, its link and its unlinks.
    pub registration: String,
    /// With the state stores too.
    pub states: String,
}

/// One value of the record's state field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct State {
    /// The value.
    pub state: i32,
    /// The state that unwinding this one leads to. It is negative if no scope is left.
    pub parent: i32,
    /// The kind of scope that it stands for.
    pub kind: StateKind,
    /// The label of its pad.
    pub pad: String,
    /// The line of its pad.
    pub line: Option<u32>,
    /// The line in the C or C++ source of the object's declaration, or of the `try` or the first
    /// `catch`. Those two are found only if the IR embeds its source, or by
    /// [`report_on_source`](crate::report_on_source).
    pub source_line: Option<u32>,
    /// What an exception does that meets it, in plain words.
    pub unwinding: String,
}

/// The kind of scope that a state stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum StateKind {
    /// The body of a C++ `try`.
    Try,
    /// The handlers of a C++ `try`.
    Catch,
    /// The scope of a destructor or of a `__finally`.
    Cleanup,
    /// The body of a `__try` that has an `__except`.
    Except,
}

/// One store to the record's state field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Store {
    /// The value stored.
    pub state: i32,
    /// The label of the block that holds it.
    pub block: String,
    /// The line of the call that needs it, or its own if it came with the input.
    pub line: Option<u32>,
    /// The line in the C or C++ source at which it is made. The prologue's has none.
    pub source_line: Option<u32>,
    /// Why it is there, in plain words.
    pub reason: String,
}

/// One call or invoke.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Call {
    /// The IR name of what it calls. `None` for an indirect call.
    pub callee: Option<String>,
    /// The label of the block that holds it.
    pub block: String,
    /// Its line.
    pub line: Option<u32>,
    /// Its line in the C or C++ source. An inlined call has the line that it was inlined at.
    pub source_line: Option<u32>,
    /// The state that it runs in. `None` if that depends on the path taken, if the scheme has no
    /// states, or on x64 if the call is inside a cleanup.
    pub state: Option<i32>,
    /// The label of the pad that an exception from it goes to, under [`Scheme::Linux`] and
    /// [`Scheme::Emscripten`]. `None` if it has none.
    #[serde(default)]
    pub landing_pad: Option<String>,
    /// Why it has a store or none. `None` if the function came with its stores, or its scheme has none.
    pub verdict: Option<Verdict>,
    /// The same in plain words.
    pub reason: String,
}

/// Why a call has a state store in front of it, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It has one.
    Stored,
    /// The function is in that state already, on every path.
    AlreadyInState,
    /// Its store is at the end of an earlier block.
    Hoisted,
    /// No exception that the personality sees can come from it.
    CannotRaise,
    /// It is in a cleanup, where the runtime keeps the state.
    InsideCleanup,
    /// No path reaches it.
    Unreachable,
}
