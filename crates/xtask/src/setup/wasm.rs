//! Rust for WebAssembly, and the tools that turn its output into a site.
//!
//! If the user's Rust lacks the wasm target, conda-forge supplies a second toolchain along with
//! Trunk and wasm-opt, all prebuilt. Without micromamba, rustup adds the target and cargo builds
//! Trunk, which downloads wasm-opt by itself.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use trylevel_testkit::cache;

use crate::shell::{Run, announce, command, is_installed, root, target_directory};

pub const TARGET: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96.0";
const TRUNK: &str = "0.21.14";

pub struct Toolchain {
    /// Directories to search ahead of the user's `PATH`.
    directories: Vec<PathBuf>,
}

impl Toolchain {
    /// Enough to compile and lint for wasm.
    pub fn compiler() -> Result<Self> {
        let mut toolchain = Toolchain { directories: Vec::new() };
        if toolchain.has_target() {
            return Ok(toolchain);
        }
        let prefix = cache::root().join("wasm-tools");
        toolchain.directories.push(prefix.join("bin"));
        if toolchain.has_target() {
            return Ok(toolchain);
        }
        if is_installed("micromamba") {
            announce(format!(
                "Installing Rust {CONDA_RUST} for wasm, Trunk and wasm-opt from conda-forge in {}",
                prefix.display()
            ));
            command("micromamba create --yes --quiet --override-channels --channel conda-forge")
                .arg("--prefix")
                .arg(&prefix)
                .args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")])
                .args([&format!("trunk={TRUNK}"), "binaryen"])
                .run()?;
        } else {
            announce(format!("Installing the {TARGET} target with rustup"));
            let added = command("rustup target add").arg(TARGET).run();
            added.context("Rust has no wasm target, and getting one takes rustup or micromamba")?;
        }
        ensure!(toolchain.has_target(), "rustc still has no {TARGET} target");
        Ok(toolchain)
    }

    /// Enough to build the site.
    pub fn with_site_tools() -> Result<Self> {
        let mut toolchain = Self::compiler()?;
        if toolchain.command("trunk --version").probe().is_none() {
            toolchain.build("trunk", "trunk", TRUNK, &["--locked"])?;
        }
        // The command must be the very release of the library that the page is linked with.
        let lock_file = fs::read_to_string(root().join("Cargo.lock"))?;
        let version = locked_version(&lock_file, "wasm-bindgen")
            .context("Cargo.lock does not name wasm-bindgen")?;
        let found = toolchain.command("wasm-bindgen --version").probe().unwrap_or_default();
        if found.split_whitespace().nth(1) != Some(version) {
            toolchain.build("wasm-bindgen-cli", "wasm-bindgen", version, &[])?;
        }
        Ok(toolchain)
    }

    /// Like [`command`], with these tools first on the `PATH`.
    pub fn command(&self, line: &str) -> Command {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let directories = self.directories.iter().cloned().chain(env::split_paths(&inherited));
        let path = env::join_paths(directories).expect("the cache's path can be part of PATH");
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().expect("a command has a name"));
        command.args(words).current_dir(root()).env("PATH", path);
        // `CARGO` names the cargo that started xtask, which may be another release. Two releases
        // that shared a target directory would keep rebuilding each other's macros.
        command.env_remove("CARGO").env("CARGO_TARGET_DIR", target_directory().join("wasm"));
        command
    }

    fn has_target(&self) -> bool {
        let directory = self.command("rustc --print target-libdir --target").arg(TARGET).probe();
        directory.is_some_and(|directory| Path::new(directory.trim()).is_dir())
    }

    /// Puts `program` on the `PATH`, after building it from crates.io if the cache lacks it.
    fn build(&mut self, package: &str, program: &str, version: &str, flags: &[&str]) -> Result<()> {
        let prefix = cache::root().join(format!("{program}-{version}"));
        let directory = prefix.join("bin");
        if which::which_in(program, Some(&directory), root()).is_err() {
            announce(format!("Installing {program} {version} in {}", prefix.display()));
            // Unoptimised, since optimising takes several minutes more than it ever gives back.
            command(&format!(
                "cargo install {package} --version {version} --bin {program} --debug"
            ))
            .args(flags)
            .arg("--root")
            .arg(&prefix)
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .run()?;
        }
        self.directories.insert(0, directory);
        Ok(())
    }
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
