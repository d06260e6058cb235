//! Running other programs from the top of the checkout.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("xtask is in crates/")
}

/// Where cargo puts native builds.
pub fn target_directory() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// The folders of the tools in the cache, which come before the user's `PATH`.
static TOOLS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn add_to_path(folder: PathBuf) {
    TOOLS.lock().expect("nothing panics with the lock").insert(0, folder);
}

fn path_with(first: Option<&Path>) -> OsString {
    let tools = TOOLS.lock().expect("nothing panics with the lock").clone();
    let inherited = env::var_os("PATH").unwrap_or_default();
    let folders = first.map(Path::to_owned).into_iter().chain(tools);
    env::join_paths(folders.chain(env::split_paths(&inherited)))
        .expect("the cache's path can be part of PATH")
}

/// A command given as words without spaces in them, such as `cargo fmt --check`.
pub fn command(line: &str) -> Command {
    command_preferring(None, line)
}

/// The same with one more folder at the front of its `PATH`.
pub fn command_preferring(folder: Option<&Path>, line: &str) -> Command {
    let (mut words, path) = (line.split_whitespace(), path_with(folder));
    let program = words.next().expect("a command has a name");
    // Finding it first lets Windows run `npm.cmd` as `npm`.
    let found = which::which_in(program, Some(&path), root());
    let mut command = Command::new(found.unwrap_or(program.into()));
    command.args(words).current_dir(root()).env("PATH", path);
    command
}

pub fn is_installed(program: &str) -> bool {
    which::which_in(program, Some(path_with(None)), root()).is_ok()
}

/// Tells the user what is about to happen.
pub fn announce(message: impl std::fmt::Display) {
    eprintln!("\n==> {message}");
}

pub trait Run {
    /// Runs the command, which must succeed, and lets the user see its output.
    fn run(&mut self) -> Result<()>;
    /// Runs the command, which must succeed, and returns its standard output. Its messages are shown
    /// only if it fails.
    fn read(&mut self) -> Result<String>;
    /// What the command prints, if it exists and succeeds. The user sees nothing.
    fn probe(&mut self) -> Option<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| format!("cannot start `{}`", spelled(self)))?;
        ensure!(status.success(), "`{}` failed ({status})", spelled(self));
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let output = self.output().with_context(|| format!("cannot start `{}`", spelled(self)))?;
        if !output.status.success() {
            eprint!("{}", String::from_utf8_lossy(&output.stderr));
            bail!("`{}` failed ({})", spelled(self), output.status);
        }
        Ok(String::from_utf8(output.stdout)?)
    }

    fn probe(&mut self) -> Option<String> {
        let output = self.output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

fn spelled(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    let words: Vec<&OsStr> = std::iter::once(program).chain(command.get_args()).collect();
    words.join(OsStr::new(" ")).to_string_lossy().into_owned()
}
