//! `trylevel emscripten`: the contrasting lowering, which needs no unwinder.

use std::path::PathBuf;

use clap::ValueHint;
use trylevel::command::{emscripten, export};
use trylevel_protocol::EmscriptenMode;
use trylevel_source::Target;

use crate::flags::Compiler;
use crate::input::{Input, Text};
use crate::{Failure, Outcome, output};

#[derive(clap::Args)]
#[command(
    after_help = "With no mode, it takes those that lower everything in FILE. To get IR:\n  \
    clang --target=wasm32-unknown-emscripten -O1 -fno-discard-value-names -S -emit-llvm f.cpp"
)]
pub struct Args {
    /// The IR, C or C++ to read, or `-` for IR on standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// Lower invokes, landing pads and resume, with JavaScript wrappers and a flag
    #[arg(long)]
    exceptions: bool,
    /// Lower setjmp and longjmp in the same way
    #[arg(long)]
    sjlj: bool,
    /// Lower setjmp and longjmp to WebAssembly's own exceptions
    #[arg(long, conflicts_with_all = ["exceptions", "sjlj"])]
    wasm_sjlj: bool,
    /// Show only this function, named as in the IR or as in the source
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    #[command(flatten)]
    compiler: Compiler,
}

pub fn run(args: &Args) -> Outcome {
    if let Some(other) = args.compiler.target.filter(|&target| target != Target::Emscripten) {
        let keyword = other.keyword();
        return Err(Failure::Message(format!(
            "this command always compiles for Emscripten; try `trylevel report --target {keyword}`"
        )));
    }
    let target = if args.wasm_sjlj { Target::WasmExceptions } else { Target::Emscripten };
    let mut input = Input::from(Text::read(&args.file, args.compiler, target)?);
    input.options.emscripten = match (args.exceptions, args.sjlj) {
        (true, true) => Some(EmscriptenMode::Both),
        (true, false) => Some(EmscriptenMode::Exceptions),
        (false, true) => Some(EmscriptenMode::Sjlj),
        (false, false) => args.wasm_sjlj.then_some(EmscriptenMode::WasmSjlj),
    };
    let (session, reading) = (&input.session, &input.session.reading);
    input.reporter.tell(
        reading,
        &emscripten::notices(reading),
        &emscripten::problems(session, &input.options),
    );
    if !reading.form.can_be_lowered() {
        let why =
            "this is not IR for a wasm target; compile with `--target=wasm32-unknown-emscripten`";
        return Err(Failure::Message(why.to_owned()));
    }
    input.select(args.function.as_deref())?;
    output::text(&export::emscripten_ir(&input.session, &input.options))?;
    Ok(input.reporter.status())
}
