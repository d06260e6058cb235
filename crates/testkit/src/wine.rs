//! Linking a program against `data/runtime` and running it under 32-bit Wine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use crate::{Outcome, cache, files, llvm, tool};

const TIME_LIMIT: Duration = Duration::from_secs(60);
const LIBRARIES: [&str; 3] = ["kernel32", "msvcrt", "ntdll"];
/// Linked ahead of the others, so that they win.
const MICROSOFT_LIBRARIES: [&str; 2] = ["vcruntime140", "ucrtbase"];

/// Whose exception handlers a program gets. The dispatcher and the C library are always Wine's.
#[derive(Clone, Copy)]
pub(crate) enum Runtime<'a> {
    Wine,
    /// The path of `vcruntime140.dll`.
    Microsoft(&'a Path),
}

/// The exit status that the runtime gives after an exception that nothing handled.
pub const UNHANDLED_EXCEPTION: i32 = 139;

/// What a program did. Line ends are `\n`.
#[derive(Clone, Debug)]
pub struct Run {
    /// `None` if a signal ended Wine itself.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// What the program printed, provided that it exited with 0.
    pub fn output(self) -> Outcome<String> {
        if self.status == Some(0) {
            return Ok(self.stdout);
        }
        let lines: Vec<&str> = self.stdout.lines().collect();
        let end = lines[lines.len().saturating_sub(10)..].join("\n");
        let Run { status, stderr, .. } = &self;
        Err(format!("exit status {status:?} after {} lines, ending:\n{end}\n{stderr}", lines.len()))
    }
}

/// Assembles, links and runs. Linking uses `/safeseh`, so the text must define `@feat.00`.
pub fn run_assembly(assembly: &str) -> Outcome<Run> {
    run_object(&llvm::assemble(assembly)?)
}

/// Compiles with `llc-22 ARGS`, links and runs. IR that already has its registration records
/// needs `-start-after=x86-winehstate`.
pub fn run_ir(llc_args: &[&str], ir: &str) -> Outcome<Run> {
    let args = [&["-mtriple", llvm::TRIPLE, "-filetype=obj"], llc_args].concat();
    run_object(&tool::bytes("llc-22", &args, ir.as_bytes())?)
}

/// Links a COFF object and runs it.
pub fn run_object(object: &[u8]) -> Outcome<Run> {
    run_on(Runtime::Wine, object)
}

pub(crate) fn run_on(runtime: Runtime, object: &[u8]) -> Outcome<Run> {
    let work = tempfile::tempdir().expect("create a temporary directory");
    let (start, first_libraries) = match runtime {
        Runtime::Wine => ("start.obj", [].as_slice()),
        Runtime::Microsoft(dll) => {
            fs::copy(dll, work.path().join("vcruntime140.dll")).expect("copy the DLL");
            ("start-microsoft.obj", MICROSOFT_LIBRARIES.as_slice())
        }
    };
    let libraries = first_libraries.iter().chain(&LIBRARIES);
    fs::write(work.path().join("main.obj"), object).expect("write the object file");
    let mut link = Command::new("lld-link-22");
    link.current_dir(&work)
        .args(["/nodefaultlib", "/entry:start", "/subsystem:console", "/safeseh", "/threads:1"])
        .args(["/out:main.exe", "main.obj"])
        .arg(RUNTIME.join(start))
        .args(libraries.map(|name| RUNTIME.join(format!("{name}.lib"))));
    tool::succeed(&mut link, b"")?;

    let mut wine = in_prefix("wine", &PREFIX);
    let finished = tool::run(wine.arg(work.path().join("main.exe")), b"", TIME_LIMIT)?;
    Ok(Run {
        status: finished.status.code(),
        stdout: String::from_utf8_lossy(&finished.stdout).replace("\r\n", "\n"),
        stderr: finished.stderr.replace("\r\n", "\n"),
    })
}

/// Changes whenever the same object might behave differently.
pub(crate) fn fingerprint() -> String {
    cache::digest((tool::version("wine"), runtime_digest()))
}

fn runtime_digest() -> String {
    let directory = files::data("runtime");
    let names = files::names(&directory, &[".c", ".def"]);
    cache::digest(names.iter().map(|name| files::read(&directory.join(name))).collect::<Vec<_>>())
}

/// The start-up object and the import libraries.
static RUNTIME: LazyLock<PathBuf> = LazyLock::new(|| {
    cache::prepared(&format!("runtime-{}", runtime_digest()), |built| {
        let source = files::data("runtime");
        let build = |command: &mut Command| {
            tool::succeed(command.current_dir(built), b"").unwrap_or_else(|e| panic!("{e}"));
        };
        for name in LIBRARIES.iter().chain(&MICROSOFT_LIBRARIES) {
            build(
                Command::new("llvm-dlltool-22")
                    .args(["-m", "i386", "-k", "-l", &format!("{name}.lib"), "-d"])
                    .arg(source.join(format!("{name}.def"))),
            );
        }
        for (object, flag) in [("start.obj", "-UMICROSOFT"), ("start-microsoft.obj", "-DMICROSOFT")]
        {
            build(
                Command::new("clang-22")
                    .args(["-target", llvm::TRIPLE, "-O1", flag, "-c", "-o", object])
                    .arg(source.join("start.c")),
            );
        }
    })
});

/// One Wine prefix for all tests, with its server running.
static PREFIX: LazyLock<PathBuf> = LazyLock::new(|| {
    let prefix = cache::directory("wine/prefix");
    // Booting takes seconds, so the server stays for five minutes after the last program.
    // This fails, harmlessly, when one is already running.
    let _ = tool::succeed(in_prefix("wineserver", &prefix).arg("-p300"), b"");
    cache::prepared("wine", |_| {
        tool::succeed(in_prefix("wine", &prefix).args(["cmd", "/c", "exit"]), b"")
            .unwrap_or_else(|e| panic!("cannot set up Wine: {e}"));
    });
    prefix
});

fn in_prefix(program: &str, prefix: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(prefix)
        .env("WINEPREFIX", prefix)
        .env("WINEARCH", "win32")
        .env("WINEDEBUG", "-all")
        // Never Wine's own vcruntime140. No debugger on a crash, no desktop entries, and no offer
        // to download Mono or Gecko.
        .env("WINEDLLOVERRIDES", "vcruntime140=n;winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}
