//! Reads the user's file into a session.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use trylevel::command::{
    MAX_INPUT, Reading, Session, Stage, Subject, advice, overview, transform_in_place,
};
use trylevel_protocol::{Advice, Options, Problem, Severity, Unavailable};
use trylevel_source::{Bitcode, Exceptions, Language, Settings, Target};

use crate::flags::{Compiler, Job};
use crate::messages::Reporter;
use crate::{Failure, clang, messages};

/// The IR that a file holds, or that clang made of it.
pub struct Text {
    /// What messages about the IR's lines call it.
    pub name: String,
    pub ir: Arc<str>,
    pub source: Option<(Arc<str>, Settings)>,
}

impl Text {
    pub fn of(job: &Job) -> Result<Text, Failure> {
        Text::read(&job.file, job.compiler, job.compiler.target.unwrap_or_default())
    }

    pub fn read(file: &Path, compiler: Compiler, target: Target) -> Result<Text, Failure> {
        let (name, bytes) = (name_of(file), read_bytes(file)?);
        let is_bitcode = Bitcode::starts(&bytes);
        let Some(language) = Language::of_file(&name).filter(|_| !is_bitcode) else {
            if compiler != Compiler::default() {
                messages::warning(&format!(
                    "`-O`, `--eh` and `--target` apply to C and C++, and {name} is read as IR"
                ));
            }
            return Ok(if is_bitcode {
                let ir = clang::disassemble(&name, &bytes)?;
                Text { name: format!("{name} (as text)"), ir, source: None }
            } else {
                Text { ir: decode(&name, &bytes), name, source: None }
            });
        };
        let text = decode(&name, &bytes);
        let settings = Settings {
            language,
            optimisation: compiler.optimisation.unwrap_or_default(),
            exceptions: compiler.eh.unwrap_or_else(|| Exceptions::of(&text)),
        };
        let ir = clang::compile(file, &text, settings, target)?;
        Ok(Text { name: format!("{name} (as IR)"), ir, source: Some((text, settings)) })
    }
}

/// A file that has been read, and whose problems the user has been told of.
pub struct Input {
    pub session: Session,
    /// `function` is an IR name that the module has.
    pub options: Options,
    pub reporter: Reporter,
    /// The file is C or C++.
    pub is_source: bool,
    /// What the user was told about a `__try` that would miss a fault.
    pub advice: Option<Advice>,
}

impl From<Text> for Input {
    /// Judges nothing in it.
    fn from(Text { name, ir, source }: Text) -> Input {
        Input {
            session: Session::compiled_from(ir, source.as_ref().map(|(text, _)| &**text)),
            options: Options::default(),
            reporter: Reporter::new(name),
            is_source: source.is_some(),
            advice: None,
        }
    }
}

impl Input {
    /// Opens IR for 32-bit Windows, and fails on any other kind of input.
    pub fn open(job: &Job) -> Result<Input, Failure> {
        Input::open_for(job, Needs::Win32)
    }

    pub fn open_for(job: &Job, needs: Needs) -> Result<Input, Failure> {
        let mut input = Input { options: job.choices.options(), ..Input::from(Text::of(job)?) };
        let (notices, problems) = overview::messages(&input.session, &input.options);
        input.reporter.tell(&input.session.reading, &notices, &problems);
        needs.check(&input.session.reading)?;
        input.select(job.choices.function.as_deref())?;
        if input.is_source {
            input.advice =
                Subject::of(&input.session, &input.options).ok().and_then(|it| advice::advice(&it));
            input.advice.iter().for_each(|advice| messages::advice(advice, true));
        }
        Ok(input)
    }

    pub fn select(&mut self, function: Option<&str>) -> Result<(), Failure> {
        let found =
            function.map(|name| overview::find_function(&self.session, &self.options, name));
        self.options.function = found.transpose().map_err(Failure::Message)?;
        Ok(())
    }

    pub fn report(&mut self, problems: &[Problem]) {
        self.reporter.tell(&self.session.reading, &[], problems);
    }

    pub fn report_unavailable(&mut self, Unavailable { message, place }: Unavailable) {
        match place {
            Some(place) => self.report(&[Problem {
                severity: Severity::Error,
                place,
                message,
                help: None,
                related: Vec::new(),
            }]),
            None => messages::warning(&message),
        }
    }
}

/// Opens a file and transforms all of it, in less memory than a session would.
pub fn transformed(job: &Job, stage: Stage, needs: Needs) -> Result<(Reading, Reporter), Failure> {
    let Input { session, mut reporter, .. } = Text::of(job)?.into();
    let options = job.choices.options();
    let reading = transform_in_place(session.reading, &options, stage);
    let problems = reading.problems(reading.diagnostics.iter());
    reporter.tell(&reading, &overview::notices(&reading, &options), &problems);
    needs.check(&reading)?;
    Ok((reading, reporter))
}

/// The IR that a command has a use for.
#[derive(Clone, Copy)]
pub enum Needs {
    Win32,
    AnyTarget,
}

impl Needs {
    fn check(self, reading: &Reading) -> Result<(), Failure> {
        let target = reading.expect_target();
        let target = target.map_err(|why| why.map_or(Failure::Reported, Failure::Message))?;
        let instead = match target {
            Target::Win32 => return Ok(()),
            Target::Win64 => {
                "this input is for 64-bit Windows, which has no `fs:[0]` chain. `trylevel report` gives its states"
            }
            Target::Linux => {
                "this input uses the Itanium scheme of Linux. `trylevel report` gives its landing pads"
            }
            _ => "this input is for WebAssembly. `trylevel emscripten` lowers it",
        };
        match self {
            Needs::Win32 => Err(Failure::Message(format!(
                "this command is for Win32 only, and {instead}. For Win32, give \
                 trylevel the source without `--target`, or give clang `--target=i686-pc-windows-msvc`"
            ))),
            Needs::AnyTarget => {
                messages::note(&format!("nothing is inserted, as {instead}"));
                Ok(())
            }
        }
    }
}

pub fn read_text(file: &Path) -> Result<Arc<str>, Failure> {
    Ok(decode(&name_of(file), &read_bytes(file)?))
}

fn read_bytes(file: &Path) -> Result<Vec<u8>, Failure> {
    let name = name_of(file);
    let mut bytes = Vec::new();
    let past_limit = MAX_INPUT as u64 + 1;
    let read = if is_standard_input(file) {
        io::stdin().take(past_limit).read_to_end(&mut bytes)
    } else {
        File::open(file).and_then(|file| {
            bytes.reserve(file.metadata()?.len().min(past_limit) as usize);
            file.take(past_limit).read_to_end(&mut bytes)
        })
    };
    read.map_err(|error| Failure::Message(format!("cannot read {name}: {error}")))?;
    if bytes.len() > MAX_INPUT {
        return Err(Failure::Message(format!(
            "{name} is larger than the limit of {} MiB",
            MAX_INPUT >> 20
        )));
    }
    Ok(bytes)
}

/// Reads UTF-8, or the UTF-16 that a byte order mark announces.
fn decode(name: &str, bytes: &[u8]) -> Arc<str> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        messages::warning(&format!(
            "{name} is not valid {}; what could not be read became U+FFFD",
            encoding.name()
        ));
    }
    text.into()
}

fn is_standard_input(file: &Path) -> bool {
    file == Path::new("-")
}

fn name_of(file: &Path) -> String {
    if is_standard_input(file) { "<stdin>".to_owned() } else { file.display().to_string() }
}
