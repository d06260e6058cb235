//! Reads the user's file into a session of the engine.

use std::fs::File;
use std::io::{self, Read};
use std::mem::ManuallyDrop;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use trylevel_engine::{MAX_INPUT, Session, Stage, Transformed};
use trylevel_protocol::{Notice, Options, Problem, Severity, Unavailable};

use crate::flags::Job;
use crate::{Failure, messages};

/// A file that has been read, and whose problems the user has been told of.
pub struct Input {
    pub name: String,
    pub session: Session,
    /// `function` is an IR name that the module has.
    pub options: Options,
    faulty: bool,
}

impl Input {
    /// Opens IR for 32-bit Windows, and fails on any other kind of input.
    pub fn open(job: &Job) -> Result<Input, Failure> {
        Input::read(&job.file)?.judge(job)
    }

    /// Opens a file and transforms all of it, which is quicker than asking the session to.
    /// The module is never freed: the process is about to end, and that takes a noticeable time.
    pub fn open_transformed(
        job: &Job,
        stage: Stage,
    ) -> Result<(Input, ManuallyDrop<Transformed>), Failure> {
        // This thread takes its share of a large module, rather than waiting for one more.
        _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
        let mut input = Input::read(&job.file)?;
        let transformed = input.session.take_transformed(&job.choices.options(), stage);
        Ok((input.judge(job)?, ManuallyDrop::new(transformed)))
    }

    fn judge(self, job: &Job) -> Result<Input, Failure> {
        let mut input = Input { options: job.choices.options(), ..self };
        let (notices, problems) = input.session.messages(&input.options);
        input.report_notices(&notices);
        input.report(&problems);
        input
            .session
            .expect_win32()
            .map_err(|why| why.map_or(Failure::Reported, Failure::Message))?;
        input.select(job.choices.function.as_deref())?;
        Ok(input)
    }

    /// Reads a file, and judges nothing in it.
    pub fn read(file: &Path) -> Result<Input, Failure> {
        let session = Session::sharing(read_text(file)?);
        Ok(Input { name: name_of(file), session, options: Options::default(), faulty: false })
    }

    pub fn select(&mut self, function: Option<&str>) -> Result<(), Failure> {
        let found = function.map(|name| self.session.find_function(&self.options, name));
        self.options.function = found.transpose().map_err(Failure::Message)?;
        Ok(())
    }

    pub fn report_notices(&mut self, notices: &[Notice]) {
        for notice in notices {
            messages::notice(&self.name, notice);
            self.faulty |= notice.severity == Severity::Error;
        }
    }

    pub fn report(&mut self, problems: &[Problem]) {
        messages::problems(&self.name, &self.session, problems);
        self.faulty |= problems.iter().any(|problem| problem.severity == Severity::Error);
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

    /// The exit status of a command that has printed all that it could.
    pub fn finish(self) -> ExitCode {
        if self.faulty { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

/// Reads UTF-8, or the UTF-16 that a byte order mark announces.
pub fn read_text(file: &Path) -> Result<Arc<str>, Failure> {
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
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        messages::warning(&format!(
            "{name} is not valid {}; what could not be read became U+FFFD",
            encoding.name()
        ));
    }
    Ok(text.into())
}

fn is_standard_input(file: &Path) -> bool {
    file == Path::new("-")
}

pub fn name_of(file: &Path) -> String {
    if is_standard_input(file) { "<stdin>".to_owned() } else { file.display().to_string() }
}
