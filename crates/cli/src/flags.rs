//! The flags that several commands share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use trylevel_protocol::{Options, Personality, Placement, Syntax};
use trylevel_source::{Exceptions, Optimisation, Target};

/// A file, and how to transform it.
#[derive(Args)]
pub struct Job {
    /// The IR, bitcode, C or C++ to read, or `-` for IR on standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    #[command(flatten)]
    pub choices: Choices,
    #[command(flatten)]
    pub compiler: Compiler,
}

/// How C or C++ is compiled. What is left out is chosen to suit the source.
#[derive(Args, Clone, Copy, Default, PartialEq)]
pub struct Compiler {
    /// How far clang optimises C or C++; 1 inlines nothing [default: 0]
    #[arg(short = 'O', value_name = "LEVEL", value_parser = one_of(Optimisation::ALL, Optimisation::keyword))]
    pub optimisation: Option<Optimisation>,
    /// Compile as with /EHs, or with /EHa, under which any instruction may raise [default: as the source needs]
    #[arg(long, value_name = "MODEL", value_parser = one_of(Exceptions::ALL, Exceptions::keyword))]
    pub eh: Option<Exceptions>,
    /// What to compile C or C++ for [default: win32]
    #[arg(long, value_parser = one_of(Target::SCHEMES, Target::keyword))]
    pub target: Option<Target>,
}

#[derive(Args)]
pub struct Choices {
    /// Rewrite every function for this personality first
    #[arg(long, default_value = "as-written", value_parser = one_of(Personality::ALL, Personality::keyword))]
    pub personality: Personality,
    /// Where the state stores go
    #[arg(long, default_value = "llvm", value_parser = one_of(Placement::ALL, Placement::keyword))]
    pub placement: Placement,
    /// Show only this function, named as in the IR or as in the source
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
}

#[derive(Args)]
pub struct Assembly {
    /// The syntax of the assembly
    #[arg(long, default_value = "att", value_parser = one_of(Syntax::ALL, Syntax::keyword))]
    pub syntax: Syntax,
}

impl Choices {
    /// All but the function, whose IR name depends on the input.
    pub fn options(&self) -> Options {
        Options { personality: self.personality, placement: self.placement, ..Options::default() }
    }
}

pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [T],
    keyword: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&choice| keyword(choice))).try_map(move |typed| {
        choices
            .iter()
            .copied()
            .find(|&choice| keyword(choice) == typed)
            .ok_or("not one of the choices")
    })
}
