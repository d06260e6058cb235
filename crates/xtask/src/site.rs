//! Building and serving the page.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

use crate::setup::node;
use crate::setup::wasm::Toolchain;
use crate::shell::{Run, announce, root};

/// Serves on loopback, as Trunk does unless told otherwise.
pub fn serve(flags: &[&str]) -> Result<()> {
    let mut trunk = trunk("serve")?;
    announce(
        "Building the page, which takes some minutes the first time. Trunk then prints its address",
    );
    trunk.args(flags).run()
}

/// Builds once, however many suites ask: wasm-opt would run again each time.
pub fn dist() -> Result<()> {
    static IS_BUILT: AtomicBool = AtomicBool::new(false);
    if IS_BUILT.load(Ordering::Relaxed) {
        return Ok(());
    }
    let mut trunk = trunk("build --release")?;
    announce(format!("Building the site in {}", root().join("dist").display()));
    trunk.run().inspect(|()| IS_BUILT.store(true, Ordering::Relaxed))
}

/// Installs what building the site takes. What may stop for the user's help comes first.
pub fn tools() -> Result<Toolchain> {
    node::runtime()?;
    let toolchain = Toolchain::with_site_tools()?;
    node::packages()?;
    Ok(toolchain)
}

fn trunk(args: &str) -> Result<Command> {
    let mut trunk = tools()?.command(&format!("trunk --skip-version-check {args}"));
    // Trunk takes only `true` or `false` here, while the convention is any text but none.
    if let Some(setting) = std::env::var_os("NO_COLOR") {
        trunk.env("NO_COLOR", (!setting.is_empty()).to_string());
    }
    Ok(trunk)
}
