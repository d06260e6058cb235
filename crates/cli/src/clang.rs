//! Has the installed clang compile C or C++, with the page's arguments and headers, or read bitcode.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::Arc;

use trylevel::command::MAX_INPUT;
use trylevel_protocol::Severity;
use trylevel_source::{Bitcode, Job, Settings, Target, bases, headers};

use crate::input::read_text;
use crate::{Failure, messages};

/// In the order in which they are tried.
const NAMES: [&str; 2] = ["clang-22", "clang"];

/// The headers use builtins that came with this version.
const OLDEST: u32 = 19;

const HOW_TO_GET_CLANG: &str = "Install clang 22 with `apt install clang-22`, `brew install llvm` \
    or `winget install LLVM.LLVM`, and put it on the PATH. The playground's page needs no installation.";

/// The IR of `source`, which is the text of `file`. The user is told what clang had to say.
pub fn compile(
    file: &Path,
    source: &str,
    settings: Settings,
    target: Target,
) -> Result<Arc<str>, Failure> {
    let folder = prepare_folder(source).map_err(|error| {
        Failure::Message(format!("cannot write the headers for clang: {error}"))
    })?;
    let inside = |name| folder.path().join(name).to_string_lossy().into_owned();

    // Clang reads our decoded copy under the file's own name, and so finds the headers beside it.
    let name = file.to_string_lossy().replace(';', "_");
    let name = if name.starts_with(['-', '@']) { format!("./{name}") } else { name };
    let job = Job { settings, source, file: &name, include: &inside("include") };
    let mut arguments = job.arguments_for(target, &inside("out.ll"));
    arguments.extend(["-remap-file".into(), format!("{name};{}", inside("source"))]);

    let (clang, output) = run(&arguments)?;
    let printed = String::from_utf8_lossy(&output.stderr);
    let problems = job.problems(&printed);
    if !output.status.success()
        && let Some(version @ ..OLDEST) = version_of(clang)
    {
        return Err(Failure::Message(format!(
            "`{clang}` failed, and at version {version} it is too old for trylevel's headers. {HOW_TO_GET_CLANG}"
        )));
    }
    messages::problems(&name, &|place| job.quote(place), &problems);
    if output.status.success() {
        let ir = read_output(&inside("out.ll"), &name)?;
        if target != Target::Win32 || !bases::are_missing(&ir) {
            return Ok(ir);
        }
        // If this fails the IR stays as it is, and a run says which bases it does not know.
        arguments.extend(bases::FLAGS.map(String::from));
        let with_types =
            run(&arguments).ok().and_then(|_| read_text(inside("out.ll").as_ref()).ok());
        Ok(format!("{ir}{}", bases::note(&ir, &with_types.unwrap_or_default())).into())
    } else if problems.iter().any(|problem| problem.severity == Severity::Error) {
        Err(Failure::Reported)
    } else {
        Err(Failure::Message(format!("`{clang}` crashed on {name} ({})", output.status)))
    }
}

/// The IR in the bitcode `bytes`, which came from the file `name`.
pub fn disassemble(name: &str, bytes: &[u8]) -> Result<Arc<str>, Failure> {
    let refuse = |why: String| Failure::Message(format!("{name}: {why}"));
    let bitcode = Bitcode::read(bytes).map_err(refuse)?;

    // Clang reads a copy, since the bytes may have come from a pipe.
    let folder = temporary_folder()
        .and_then(|folder| fs::write(folder.path().join("in.bc"), bytes).map(|()| folder))
        .map_err(|error| refuse(format!("cannot make a copy for clang: {error}")))?;
    let inside = |name| folder.path().join(name).to_string_lossy().into_owned();
    let (clang, output) = run(&bitcode.arguments(&inside("in.bc"), &inside("out.ll")))?;
    if !output.status.success() {
        let printed = String::from_utf8_lossy(&output.stderr);
        return Err(refuse(bitcode.failure(version_of(clang), &printed)));
    }
    // The first line is a comment that names the copy.
    let ir = read_output(&inside("out.ll"), name)?;
    Ok(ir.split_once('\n').map_or("", |(_, rest)| rest).into())
}

fn read_output(output: &str, name: &str) -> Result<Arc<str>, Failure> {
    read_text(Path::new(output)).map_err(|_| {
        let limit = MAX_INPUT >> 20;
        Failure::Message(format!("the IR of {name} is larger than the limit of {limit} MiB"))
    })
}

fn temporary_folder() -> io::Result<tempfile::TempDir> {
    tempfile::Builder::new().prefix("trylevel-").tempdir()
}

fn prepare_folder(source: &str) -> io::Result<tempfile::TempDir> {
    let folder = temporary_folder()?;
    let include = folder.path().join("include");
    fs::create_dir_all(include.join("bits"))?;
    for (name, text) in headers::FILES {
        fs::write(include.join(name), text)?;
    }
    fs::write(folder.path().join("source"), source)?;
    Ok(folder)
}

/// Runs the first clang that is there, and says which it was.
fn run(arguments: &[String]) -> Result<(&'static str, Output), Failure> {
    for clang in NAMES {
        match Command::new(clang).args(arguments).stdin(Stdio::null()).output() {
            Ok(output) => return Ok((clang, output)),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(Failure::Message(format!("cannot run `{clang}`: {error}"))),
        }
    }
    Err(Failure::Message(format!(
        "this file needs clang, and neither `clang-22` nor `clang` was found. {HOW_TO_GET_CLANG}"
    )))
}

fn version_of(clang: &str) -> Option<u32> {
    let output = Command::new(clang).arg("-dumpversion").output().ok()?;
    str::from_utf8(&output.stdout).ok()?.split('.').next()?.parse().ok()
}
