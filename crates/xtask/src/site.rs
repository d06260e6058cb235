//! Building and serving the page.

use std::process::Command;

use anyhow::Result;

use crate::setup::node;
use crate::setup::wasm::Toolchain;
use crate::shell::{Run, announce, root};

/// Serves on loopback, as Trunk does unless told otherwise.
pub fn serve(flags: &[&str]) -> Result<()> {
    let mut trunk = trunk("serve")?;
    announce("Building and serving the page");
    trunk.args(flags).run()
}

pub fn dist() -> Result<()> {
    let mut trunk = trunk("build --release")?;
    announce(format!("Building the site in {}", root().join("dist").display()));
    trunk.run()
}

/// Installs what building the site takes.
pub fn tools() -> Result<Toolchain> {
    node::packages()?;
    Toolchain::with_site_tools()
}

fn trunk(args: &str) -> Result<Command> {
    let mut trunk = tools()?.command(&format!("trunk --skip-version-check {args}"));
    // Trunk takes only `true` or `false` here, while the convention is any text but none.
    if let Some(setting) = std::env::var_os("NO_COLOR") {
        trunk.env("NO_COLOR", (!setting.is_empty()).to_string());
    }
    Ok(trunk)
}
