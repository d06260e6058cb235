//! Node.js, and the npm packages of the page: its editor, bundler, linter and browser tests.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use trylevel_testkit::cache;

use super::{conda, download};
use crate::shell::{Run, add_to_path, announce, command, is_installed, root};

/// The oldest major version that the packages support.
const OLDEST: u32 = 20;
const DOWNLOADED: &str = "v22.14.0";

/// Uses the user's Node.js if it is new enough, and otherwise one in the cache.
pub fn runtime() -> Result<()> {
    if is_usable() {
        return Ok(());
    }
    let line = match OS {
        "windows" => "winget install OpenJS.NodeJS.LTS",
        "macos" => "brew install node",
        _ => "sudo snap install node --classic",
    };
    fetch().with_context(|| {
        format!("Building the page needs Node.js {OLDEST} or later, with npm. To get it, run:\n\n    {line}")
    })
}

fn is_usable() -> bool {
    let version = command("node --version").probe().unwrap_or_default();
    let major = version.trim_start_matches('v').split('.').next().and_then(|it| it.parse().ok());
    major >= Some(OLDEST) && is_installed("npm")
}

fn fetch() -> Result<()> {
    if conda::is_available() {
        let prefix = cache::root().join("node");
        add_to_path(prefix.join("bin"));
        if !is_usable() {
            conda::install("Node.js", &["nodejs=22"], &prefix)?;
        }
    } else {
        let (system, packing, programs) = match OS {
            "windows" => ("win", "zip", ""),
            "macos" => ("darwin", "tar.gz", "bin"),
            other => (other, "tar.gz", "bin"),
        };
        let processor = ARCH.replace("x86_64", "x64").replace("aarch64", "arm64");
        let build = format!("node-{DOWNLOADED}-{system}-{processor}");
        let url = format!("https://nodejs.org/dist/{DOWNLOADED}/{build}.{packing}");
        let folder = cache::root().join(format!("node-{DOWNLOADED}"));
        download::unpack("Node.js", &url, &folder)?;
        add_to_path(folder.join(build).join(programs));
    }
    ensure!(is_usable(), "the one that was fetched does not run on this system");
    Ok(())
}

/// Makes `web/node_modules` match the lock file.
pub fn packages() -> Result<()> {
    runtime()?;
    let modified = |path: &str| fs::metadata(root().join(path)).and_then(|m| m.modified()).ok();
    // npm writes this file at the end of every install.
    if modified("web/node_modules/.package-lock.json") >= modified("web/package-lock.json") {
        return Ok(());
    }
    announce("Installing the page's npm packages in web/node_modules");
    npm("ci --no-audit --no-fund").run()
}

/// `npm ARGS` in `web/`.
pub fn npm(args: &str) -> Command {
    let mut npm = command(&format!("npm {args}"));
    npm.current_dir(root().join("web"));
    npm
}
