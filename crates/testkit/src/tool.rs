//! Running an outside program with a time limit.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use wait_timeout::ChildExt;

use crate::Outcome;

/// Long enough for a busy machine; it is only there to turn a hang into a failure.
const TIME_LIMIT: Duration = Duration::from_secs(300);

pub(crate) struct Finished {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

/// Runs `command` on `input`. The streams are files rather than pipes, because Wine's daemons
/// inherit them and would hold a pipe open.
pub(crate) fn run(command: &mut Command, input: &[u8], limit: Duration) -> Outcome<Finished> {
    let name = command.get_program().to_string_lossy().into_owned();
    let [mut stdin, stdout, stderr] =
        [(); 3].map(|()| tempfile::tempfile().expect("create a temporary file"));
    stdin.write_all(input).and_then(|()| stdin.rewind()).expect("write a temporary file");
    let share = |file: &File| file.try_clone().expect("share a temporary file");
    let mut child =
        command.stdin(stdin).stdout(share(&stdout)).stderr(share(&stderr)).spawn().unwrap_or_else(
            |e| panic!("cannot start {name}: {e} (`cargo xtask setup` installs it)"),
        );
    let Some(status) = child.wait_timeout(limit).expect("wait for a child process") else {
        child.kill().and_then(|()| child.wait()).expect("stop a child process");
        return Err(format!("{name} was still running after {} s", limit.as_secs()));
    };
    let stderr = String::from_utf8_lossy(&contents(stderr)).into_owned();
    Ok(Finished { status, stdout: contents(stdout), stderr })
}

/// Like [`run`], where anything but success is an error.
pub(crate) fn succeed(command: &mut Command, input: &[u8]) -> Outcome<Finished> {
    let finished = run(command, input, TIME_LIMIT)?;
    if finished.status.success() {
        return Ok(finished);
    }
    let name = command.get_program().to_string_lossy();
    Err(format!("{name} failed ({}):\n{}", finished.status, finished.stderr))
}

/// What `name` prints when it is given `input`.
pub(crate) fn bytes(name: &str, args: &[&str], input: &[u8]) -> Outcome<Vec<u8>> {
    Ok(succeed(Command::new(name).args(args), input)?.stdout)
}

pub(crate) fn text(name: &str, args: &[&str], input: &[u8]) -> Outcome<String> {
    String::from_utf8(bytes(name, args, input)?).map_err(|e| format!("{name}'s output: {e}"))
}

/// What `name --version` prints, asked once for each tool. Cache keys include it.
pub(crate) fn version(name: &str) -> String {
    use std::collections::BTreeMap;
    use std::sync::{Mutex, PoisonError};
    static KNOWN: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let ask = || text(name, &["--version"], b"").unwrap_or_else(|e| panic!("{e}"));
    known.entry(name.to_owned()).or_insert_with(ask).clone()
}

fn contents(mut file: File) -> Vec<u8> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).expect("read a temporary file");
    bytes
}
