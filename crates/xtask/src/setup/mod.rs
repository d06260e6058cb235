//! Getting the tools that the checkout does not hold. Each function returns at once when its tool
//! is there, and otherwise says what it installs. Only system packages land outside the cache.

mod conda;
mod download;
pub mod node;
pub mod system;
pub mod wasm;

use anyhow::Result;

use crate::shell::{Run, announce, command};

pub fn everything() -> Result<()> {
    component("rustfmt", "cargo fmt --version")?;
    component("clippy", "cargo clippy --version")?;
    crate::site::tools()?;
    system::LLVM.ensure()?;
    system::OLDER_LLVM.ensure()?;
    system::wine()?;
    system::chromium()?;
    system::OTHER_BROWSERS.ensure()?;
    announce("Every tool is installed");
    Ok(())
}

/// A part of the Rust toolchain that rustup's minimal profile leaves out.
pub fn component(name: &str, probe: &str) -> Result<()> {
    if command(probe).probe().is_some() {
        return Ok(());
    }
    announce(format!("Installing {name} with rustup"));
    command("rustup component add").arg(name).run()
}
