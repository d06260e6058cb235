//! `trylevel link`: to and from the playground's links.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueHint;
use trylevel_link::{self as link, Settings};
use trylevel_protocol::{Personality, Placement, Syntax};
use trylevel_source::{self as source, Target};

use crate::flags::{Choices, Compiler, one_of};
use crate::input::{Input, Text, read_text};
use crate::{Failure, Outcome, output};

#[derive(clap::Args)]
pub struct Args {
    /// The IR, C or C++ to link to, or `-` for IR on standard input
    #[arg(required_unless_present = "decode", value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// Where the playground is served
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/", value_hint = ValueHint::Url)]
    base: String,
    /// Print the IR that this link carries; it may be a file with the link, or `-` for standard input
    #[arg(long, value_name = "URL", conflicts_with_all = ["file", "base"], value_hint = ValueHint::Url)]
    decode: Option<String>,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    compiler: Compiler,
    /// The syntax of the assembly
    #[arg(long, default_value = "intel", value_parser = one_of(Syntax::ALL, Syntax::keyword))]
    syntax: Syntax,
}

pub fn run(args: &Args) -> Outcome {
    let text = match (&args.file, args.decode.as_deref()) {
        (Some(file), _) => encode(file, args)?,
        (None, Some("-") | None) => decode(&read_text(Path::new("-"))?)?,
        (None, Some(file)) if Path::new(file).is_file() => decode(&read_text(Path::new(file))?)?,
        (None, Some(url)) => decode(url)?,
    };
    output::text(&text)?;
    Ok(ExitCode::SUCCESS)
}

/// Faulty IR gets a link too: showing someone a mistake is a good reason to share.
fn encode(file: &Path, args: &Args) -> Result<String, Failure> {
    let text = Text::read(file, args.compiler, Target::Win32)?;
    let about_source = text.source.as_ref().map(|(text, settings)| carrying(text, *settings));
    let mut input = Input::from(text);
    input.options = args.choices.options();
    input.select(args.choices.function.as_deref())?;
    // The link holds the IR for Win32, beside which the page sets the other target's.
    let target = match args.compiler.target.filter(|_| about_source.is_some()) {
        Some(Target::Win64) => Some(link::Scheme::Win64),
        Some(Target::Linux) => Some(link::Scheme::Linux),
        Some(Target::Emscripten) => Some(link::Scheme::Emscripten),
        _ => None,
    };
    let settings = Settings {
        target,
        tab: target.map(|_| "targets".into()),
        personality: match args.choices.personality {
            Personality::AsWritten => None,
            Personality::Cxx => Some(link::Personality::Cxx),
            Personality::Seh3 => Some(link::Personality::Seh3),
            Personality::Seh4 => Some(link::Personality::Seh4),
        },
        placement: match args.choices.placement {
            Placement::EveryCall => link::Placement::EveryCall,
            Placement::Llvm => link::Placement::Llvm,
            Placement::Fewest => link::Placement::Fewest,
            Placement::Scopes => link::Placement::Scopes,
        },
        syntax: match args.syntax {
            Syntax::Att => link::Syntax::Att,
            Syntax::Intel => link::Syntax::Intel,
        },
        function: input.options.function,
        ..about_source.unwrap_or_default()
    };
    let fragment = link::encode(&input.session.text, &settings).map_err(failure)?;
    let page = args.base.split_once('#').map_or(args.base.as_str(), |(page, _)| page);
    Ok(format!("{page}#{fragment}\n"))
}

fn carrying(source: &str, settings: source::Settings) -> Settings {
    let compile = link::Compile {
        language: Some(match settings.language {
            source::Language::C => link::Language::C,
            source::Language::Cxx => link::Language::Cxx,
        }),
        optimisation: Some(match settings.optimisation {
            source::Optimisation::O0 => link::Optimisation::O0,
            source::Optimisation::O1 => link::Optimisation::O1,
            source::Optimisation::O2 => link::Optimisation::O2,
        }),
        eh: Some(match settings.exceptions {
            source::Exceptions::Synchronous => link::Eh::S,
            source::Exceptions::Asynchronous => link::Eh::A,
        }),
        target: link::Target::Win32,
    };
    Settings {
        source: source.into(),
        compile,
        ir_from: link::IrFrom::Source,
        ..Settings::default()
    }
}

fn decode(url: &str) -> Result<String, Failure> {
    Ok(link::decode(url.trim()).map_err(failure)?.ir)
}

fn failure(error: link::Error) -> Failure {
    Failure::Message(error.to_string())
}
