//! The few choices that a user has about how source is compiled.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Settings {
    pub language: Language,
    pub optimisation: Optimisation,
    pub exceptions: Exceptions,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    C,
    #[default]
    Cxx,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Optimisation {
    /// The default, because an optimiser deletes a store through null or a division by zero, which
    /// is how most tutorials cause their fault.
    #[default]
    O0,
    /// Each function is optimised alone. Nothing is inlined, so every handler stays where it was.
    O1,
    O2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Exceptions {
    /// /EHs: only a call can raise an exception.
    #[default]
    Synchronous,
    /// /EHa: any instruction can.
    Asynchronous,
}

impl Settings {
    /// The settings under which `source` does what it says.
    pub fn for_source(source: &str) -> Settings {
        Settings {
            language: Language::of(source),
            optimisation: Optimisation::default(),
            exceptions: Exceptions::of(source),
        }
    }
}

impl Language {
    pub const ALL: &[Self] = &[Self::C, Self::Cxx];

    /// As clang's `-x` spells it.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cxx => "c++",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cxx => "C++",
        }
    }

    /// The language that a file's name announces.
    pub fn of_file(name: &str) -> Option<Language> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "c" => Some(Self::C),
            "cc" | "cpp" | "cxx" => Some(Self::Cxx),
            _ => None,
        }
    }

    /// Most C compiles as C++ too. So a text is C only if it has nothing of C++'s, and either uses
    /// SEH or allocates without a cast.
    pub fn of(source: &str) -> Language {
        const CXX_WORDS: &str =
            "try throw class template namespace new delete noexcept auto nullptr iostream";
        let is_cxx = CXX_WORDS.split(' ').any(|word| has_word(source, word))
            || has_word(source, "bool") && !source.contains("<stdbool.h>")
            || ["::", "~", "extern \"C\"", "<cstd"].iter().any(|sign| source.contains(sign));
        let is_c = ["__try", "= malloc(", "= calloc("].iter().any(|sign| source.contains(sign));
        if is_c && !is_cxx { Self::C } else { Self::Cxx }
    }
}

impl Optimisation {
    pub const ALL: &[Self] = &[Self::O0, Self::O1, Self::O2];

    pub fn keyword(self) -> &'static str {
        match self {
            Self::O0 => "0",
            Self::O1 => "1",
            Self::O2 => "2",
        }
    }
}

impl Exceptions {
    pub const ALL: &[Self] = &[Self::Synchronous, Self::Asynchronous];

    /// The letter after /EH.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Synchronous => "s",
            Self::Asynchronous => "a",
        }
    }

    /// A translator needs /EHa. So does a `__try` in clang, to see a fault in its own function. But
    /// /EHa also lets faults reach catches and destructors, so a program that has those must ask.
    pub fn of(source: &str) -> Exceptions {
        let has_cxx_handlers = has_word(source, "catch") || source.contains('~');
        if has_word(source, "_set_se_translator") || has_word(source, "__try") && !has_cxx_handlers
        {
            Self::Asynchronous
        } else {
            Self::Synchronous
        }
    }
}

/// Leaves out `//` comments and strings, where "try" and "catch" are often plain English.
fn has_word(source: &str, wanted: &str) -> bool {
    let lines = source.split(['\n', '\r']).filter_map(|line| line.split("//").next());
    let code = lines.flat_map(|line| line.split('"').step_by(2));
    code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .any(|word| word == wanted)
}
