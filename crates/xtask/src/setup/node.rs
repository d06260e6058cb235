//! The npm packages of the page: its editor, bundler, linter and browser tests.

use std::fs;
use std::process::Command;

use anyhow::Result;

use super::system;
use crate::shell::{Run, announce, command, root};

/// Makes `web/node_modules` match the lock file.
pub fn packages() -> Result<()> {
    system::NODE.ensure()?;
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
