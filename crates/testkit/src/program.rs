//! Stand-alone C and C++ programs that print a trace: their source, their IR and their output.

use std::fmt;

use crate::{Outcome, cache, compare, files, llvm, tool, wine};

/// The programs in `data/programs`, sorted by name.
pub fn programs() -> Vec<Program> {
    programs_in("programs")
}

pub(crate) fn programs_in(folder: &str) -> Vec<Program> {
    let directory = files::data(folder);
    let load = |file: String| {
        let (name, extension) = file.rsplit_once('.').expect("a source file has an extension");
        let language = if extension == "c" { Language::C } else { Language::Cxx };
        let source = files::read(&directory.join(&file));
        let recorded = Some(files::read(&directory.join(format!("{name}.out"))));
        Program { name: name.to_owned(), language, source, recorded }
    };
    files::names(&directory, &[".c", ".cpp"]).into_iter().map(load).collect()
}

/// One of [`programs`], such as `"rethrow"`.
pub fn program(name: &str) -> Program {
    let found = programs().into_iter().find(|program| program.name == name);
    found.unwrap_or_else(|| panic!("there is no program named {name}"))
}

/// A whole program for 32-bit Windows. It displays as its name.
#[derive(Clone, Debug)]
pub struct Program {
    pub name: String,
    pub language: Language,
    /// A line that starts with `// flags:` gives clang more flags.
    pub source: String,
    recorded: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cxx,
}

/// Clang's optimisation level. It displays as its flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    O0,
    O1,
    O2,
}

impl Level {
    pub const ALL: [Level; 3] = [Level::O0, Level::O1, Level::O2];
}

impl Program {
    /// A program whose right output is whatever clang's `-O0` build prints under Wine.
    pub fn new(name: impl Into<String>, language: Language, source: impl Into<String>) -> Self {
        Program { name: name.into(), language, source: source.into(), recorded: None }
    }

    /// Whether the program has a `__try`, and so a function with an SEH personality.
    pub fn uses_seh(&self) -> bool {
        self.source.contains("__try")
    }

    /// The IR that clang 22 emits.
    pub fn ir(&self, level: Level) -> String {
        self.ir_with("clang-22", level, &[])
    }

    /// The IR that `clang` emits with `extra` flags, which override the usual ones.
    pub fn ir_with(&self, clang: &str, level: Level, extra: &[&str]) -> String {
        let level = level.to_string();
        let args = self.clang_args(&[&[&level, "-S", "-emit-llvm"], extra].concat());
        let key = (tool::version(clang), &args, &self.source);
        cache::text("ir", key, || tool::text(clang, &args, self.source.as_bytes()))
            .unwrap_or_else(|e| panic!("{self}: {e}"))
    }

    /// What the program should print, with `\n` line ends.
    pub fn expected(&self) -> String {
        let output = self.recorded.clone().map_or_else(|| self.reference_output(), Ok);
        output.unwrap_or_else(|e| panic!("the reference build of {self}: {e}"))
    }

    /// Checks that `assembly`, compiled from this program, prints the right thing under Wine.
    pub fn check_assembly(&self, assembly: &str) -> Outcome {
        compare::same_text(&wine::run_assembly(assembly)?.output()?, &self.expected())
    }

    fn reference_output(&self) -> Outcome<String> {
        // Wine can resume a frame with a stale ESP. Realigning makes clang leave through EBP.
        let args = self.clang_args(&["-O0", "-mstackrealign", "-c"]);
        let key = (tool::version("clang-22"), wine::fingerprint(), &args, &self.source);
        cache::text("output", key, || {
            wine::run_object(&tool::bytes("clang-22", &args, self.source.as_bytes())?)?.output()
        })
    }

    /// The source goes through standard input, so that the IR holds no path.
    fn clang_args<'a>(&'a self, extra: &[&'a str]) -> Vec<&'a str> {
        let mut args = vec!["-target", llvm::TRIPLE, "-fms-extensions", "-fexceptions"];
        args.extend(match self.language {
            Language::C => ["-xc"].as_slice(),
            Language::Cxx => &["-xc++", "-fcxx-exceptions", "-std=c++17"],
        });
        let own_flags = self.source.lines().filter_map(|line| line.strip_prefix("// flags:"));
        args.extend(own_flags.flat_map(str::split_whitespace));
        args.extend(extra);
        args.extend(["-o", "-", "-"]);
        args
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "-{self:?}")
    }
}
