//! What the user has chosen.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub personality: Personality,
    pub placement: Placement,
    /// An IR name without its `@`. With none, or one that the module lacks, the engine picks the
    /// first function that has something to show.
    pub function: Option<String>,
    /// List the standard library's functions, and tell what they do in a run.
    pub library: bool,
    pub syntax: Syntax,
    pub detail: Detail,
    /// The left side of the state stores: another placement, or else the IR before any store.
    pub compare_placement: Option<Placement>,
    /// The left side of the assembly: another personality, or else the same listing without its
    /// exception code.
    pub compare_personality: Option<Personality>,
    /// With none, the engine picks the mode that lowers everything in the module.
    pub emscripten: Option<EmscriptenMode>,
    /// The C or C++ that the IR was compiled from. The engine gives it to the session.
    pub source: Option<String>,
}

/// Defines a choice with a keyword for flags and JSON, and a label for people.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($(#[$meta:meta])* $variant:ident = $keyword:literal, $label:literal;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum $name { $($(#[$meta])* $variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn keyword(self) -> &'static str {
                match self { $(Self::$variant => $keyword,)* }
            }

            pub fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)* }
            }

            pub fn from_keyword(keyword: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.keyword() == keyword)
            }
        }
    };
}

choice! {
    /// The personality that every function is rewritten to use.
    Personality {
        #[default]
        AsWritten = "as-written", "As written";
        Cxx = "cxx", "C++";
        Seh3 = "seh3", "SEH";
        Seh4 = "seh4", "SEH + cookie";
    }
}

choice! {
    /// Where the state stores go.
    Placement {
        EveryCall = "every-call", "Every call";
        #[default]
        Llvm = "llvm", "LLVM";
        Fewest = "fewest", "Fewest";
        Scopes = "scopes", "Scopes";
    }
}

choice! {
    Syntax {
        #[default]
        Intel = "intel", "Intel";
        Att = "att", "AT&T";
    }
}

choice! {
    /// How much of each line is shown.
    Detail {
        /// Names demangled, attributes and directives hidden, an address folded into its access.
        #[default]
        Compact = "compact", "Compact";
        Exact = "exact", "Exact";
    }
}

choice! {
    /// Which of Emscripten's lowerings run.
    EmscriptenMode {
        #[default]
        Exceptions = "exceptions", "Exceptions";
        Sjlj = "sjlj", "setjmp";
        Both = "both", "Both";
        WasmSjlj = "wasm-sjlj", "Wasm setjmp";
    }
}
