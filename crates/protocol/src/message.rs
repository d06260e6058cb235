//! One exchange: a request with its questions, and the response that answers them.

use serde::{Deserialize, Serialize};

use crate::*;

/// The engine is given the text and the options, and asked about them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// Comes back in the response, so that a late answer can be told from a current one.
    pub id: u32,
    pub input: Input,
    pub options: Options,
    pub questions: Vec<Question>,
}

/// How the IR differs from that of the previous request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Input {
    #[default]
    Unchanged,
    /// Another text altogether. The engine forgets its last good result.
    Replace(String),
    /// Applied in order, each to the result of the one before.
    Edit(Vec<Splice>),
}

/// Replaces `range` by `text`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Splice {
    pub range: TextRange,
    pub text: String,
}

/// Part of the editor's text, in UTF-16 code units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextRange {
    pub from: u32,
    pub to: u32,
}

/// Defines each question beside the type of its answer.
macro_rules! questions {
    ($($(#[$doc:meta])* $name:ident $(($asked:ty))? $({ $field:ident: $kind:ty })? => $answer:ty;)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Question { $($(#[$doc])* $name $(($asked))? $({ $field: $kind })?,)* }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Answer {
            $($name($answer),)*
            /// There is nothing to show, and this is why: no function, or one that cannot be compiled.
            Unavailable(Unavailable),
        }
    };
}

questions! {
    Overview => Overview;
    /// The source that the IR embeds, worth asking for when [`Overview::embedded_source`] changes.
    EmbeddedSource => File;
    /// The command and the link that give good IR, whatever the text is.
    HowToGetIr => Notice;
    /// Whether a `__try` would lose a fault, for a text that was compiled from source.
    Advice => Option<Advice>;
    /// The states, as marks on this source, which the IR must have been compiled from.
    SourceMarks(String) => SourceMarks;
    Diff(DiffQuestion) => Diff;
    /// How many state stores the function has under each placement, the prologue's included.
    StoreCounts => Vec<(Placement, u32)>;
    /// A list that is too long to send whole keeps the rows of this state.
    Tables { around: Option<State> } => Tables;
    PersonalityComparison => PersonalityComparison;
    Graph(GraphPart) => Graph;
    Run(RunQuestion) => Box<Run>;
    /// What a whole run does.
    RunSummary(Scenario) => RunSummary;
    /// The true answer to a lesson's question about that run.
    Quiz((Scenario, Quiz)) => String;
    Exercise => Exercise;
    /// The marks for a student's numbers, one for each state store.
    Marks(Vec<i32>) => Vec<Mark>;
    Homework(Box<HomeworkQuestion>) => HomeworkAnswer;
    Export(ExportQuestion) => File;
    Targets(TargetsQuestion) => Targets;
    /// A diff or an export of another function than the one on view.
About(Box<(OtherFunction, Question)>) => Box<Answer>;
}

/// Asks for text to copy or download. It is always exact, whatever the view shows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ExportQuestion {
    /// One side of a diff, for the selected function, with as much else as LLVM's tools need to accept it.
    Function(DiffKind, Side),
    /// One side of a diff, for the whole module: a file that LLVM's tools accept.
    Module(DiffKind, Side),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Response {
    pub id: u32,
    /// The text has an error that hides the selected function, so results come from the last text
    /// that showed it. The overview's problems and notices are still those of the current text.
    pub stale: bool,
    /// One for each question, in order.
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unavailable {
    pub message: String,
    /// The text to blame, if there is any.
    pub place: Option<Place>,
}

impl<Message: Into<String>> From<Message> for Unavailable {
    fn from(message: Message) -> Unavailable {
        Unavailable { message: message.into(), place: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub text: String,
}
