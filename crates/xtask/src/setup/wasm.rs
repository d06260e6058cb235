//! Rust for WebAssembly, and the tools that turn its output into a site.
//!
//! Usually rustup adds the target and Trunk is downloaded. Trunk then fetches wasm-bindgen and
//! wasm-opt by itself. With micromamba, everything comes from conda-forge and crates.io instead,
//! which suits a machine that can reach package registries and nothing else.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use trylevel_testkit::cache;

use super::{conda, download};
use crate::shell::{
    Run, add_to_path, announce, command, command_preferring, is_installed, root, target_directory,
};

pub const TARGET: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96.0";
const TRUNK: &str = "0.21.14";

pub struct Toolchain {
    /// The programs of a second Rust, if the user's own has no wasm target.
    second_rust: Option<PathBuf>,
}

impl Toolchain {
    /// Enough to compile and lint for wasm.
    pub fn compiler() -> Result<Self> {
        let prefix = cache::root().join("wasm-tools");
        let [own, second] =
            [None, Some(prefix.join("bin"))].map(|second_rust| Toolchain { second_rust });
        let toolchain = if own.has_target() {
            own
        } else if second.has_target() {
            second
        } else if conda::is_available() {
            let (rust, library) =
                (format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}"));
            conda::install("Rust for wasm", &[&rust, &library], &prefix)?;
            second
        } else {
            announce(format!("Installing the {TARGET} target with rustup"));
            command("rustup target add").arg(TARGET).run().context(format!(
                "Building the page needs Rust's wasm target. To get it, run:\n\n    rustup target add {TARGET}"
            ))?;
            own
        };
        ensure!(toolchain.has_target(), "rustc still has no {TARGET} target");
        Ok(toolchain)
    }

    /// Enough to build the site.
    pub fn with_site_tools() -> Result<Self> {
        let toolchain = Self::compiler()?;
        if toolchain.command("trunk --version").probe().is_none() {
            fetch_trunk().context(format!(
                "Building the page needs Trunk. To compile it, with any C compiler but GCC 16, run:\n\n    \
                 cargo install trunk --version {TRUNK} --locked"
            ))?;
        }
        if conda::is_available() {
            build_wasm_bindgen()?;
        }
        Ok(toolchain)
    }

    /// Like [`command`], with this Rust first on the `PATH`.
    pub fn command(&self, line: &str) -> Command {
        let mut command = command_preferring(self.second_rust.as_deref(), line);
        // `CARGO` names the cargo that started xtask, which may be another release. Two releases
        // that shared a target directory would keep rebuilding each other's macros.
        command.env_remove("CARGO").env("CARGO_TARGET_DIR", target_directory().join("wasm"));
        command
    }

    fn has_target(&self) -> bool {
        let directory = self.command("rustc --print target-libdir --target").arg(TARGET).probe();
        directory.is_some_and(|directory| Path::new(directory.trim()).is_dir())
    }
}

fn fetch_trunk() -> Result<()> {
    if !conda::is_available() {
        return download_trunk();
    }
    let prefix = cache::root().join("site-tools");
    add_to_path(prefix.join("bin"));
    if is_installed("trunk") {
        return Ok(());
    }
    conda::install("Trunk and wasm-opt", &[&format!("trunk={TRUNK}"), "binaryen"], &prefix)
}

fn download_trunk() -> Result<()> {
    let build = match OS {
        // Windows on Arm runs this one too.
        "windows" => "x86_64-pc-windows-msvc.zip".to_owned(),
        "macos" => format!("{ARCH}-apple-darwin.tar.gz"),
        other => format!("{ARCH}-unknown-{other}-gnu.tar.gz"),
    };
    let url = format!("https://github.com/trunk-rs/trunk/releases/download/v{TRUNK}/trunk-{build}");
    let folder = cache::root().join(format!("trunk-prebuilt-{TRUNK}"));
    download::unpack("Trunk", &url, &folder)?;
    add_to_path(folder);
    command("trunk --version").read().map(drop)
}

/// Conda-forge has none. It must be the very release of the library that the page is linked with.
fn build_wasm_bindgen() -> Result<()> {
    let lock_file = fs::read_to_string(root().join("Cargo.lock"))?;
    let version = locked_version(&lock_file, "wasm-bindgen")
        .context("Cargo.lock does not name wasm-bindgen")?;
    let prefix = cache::root().join(format!("wasm-bindgen-{version}"));
    add_to_path(prefix.join("bin"));
    let found = command("wasm-bindgen --version").probe().unwrap_or_default();
    if found.split_whitespace().nth(1) == Some(version) {
        return Ok(());
    }
    announce(format!("Compiling wasm-bindgen {version} in {}", prefix.display()));
    // Unoptimised, since optimising takes several minutes more than it ever gives back.
    // Not `--locked`: its lock file names a `webpki-roots` that not every mirror of the registry has.
    command("cargo install wasm-bindgen-cli --bin wasm-bindgen --debug --version")
        .arg(version)
        .arg("--root")
        .arg(&prefix)
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .run()
}

fn locked_version<'a>(lock_file: &'a str, package: &str) -> Option<&'a str> {
    let name = format!("name = \"{package}\"");
    let version = lock_file.lines().skip_while(|line| *line != name).nth(1)?;
    version.strip_prefix("version = \"")?.strip_suffix('"')
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_the_locked_version_of_exactly_that_package() {
        let lock_file =
            "name = \"a-macro\"\r\nversion = \"1\"\r\n\r\nname = \"a\"\r\nversion = \"2\"\r\n";
        assert_eq!(super::locked_version(lock_file, "a"), Some("2"));
        assert_eq!(super::locked_version(lock_file, "b"), None);
    }
}
