//! Prebuilt tools from conda-forge, which are preferred where micromamba is installed.

use std::path::Path;

use anyhow::Result;

use crate::shell::{Run, announce, command, is_installed};

/// An environment on Windows is laid out differently, so there the makers' own builds are used.
pub fn is_available() -> bool {
    cfg!(unix) && is_installed("micromamba")
}

pub fn install(name: &str, packages: &[&str], prefix: &Path) -> Result<()> {
    announce(format!("Installing {name} from conda-forge in {}", prefix.display()));
    command("micromamba create --yes --quiet --override-channels --channel conda-forge --prefix")
        .arg(prefix)
        .args(packages)
        .run()
}
