//! Programs that come as system packages. They can be installed on Debian and its relatives.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::shell::{Run, announce, command, is_installed};

pub struct Software {
    name: &'static str,
    /// Each program that is needed, with the Debian package that holds it.
    programs: &'static [(&'static str, &'static str)],
}

pub const LLVM: Software = Software {
    name: "LLVM 22",
    programs: &[("clang-22", "clang-22"), ("opt-22", "llvm-22"), ("lld-link-22", "lld-22")],
};

pub const OLDER_LLVM: Software = Software {
    name: "LLVM 14 and 19",
    programs: &[("clang-14", "clang-14"), ("llvm-as-14", "llvm-14"), ("clang-19", "clang-19")],
};

pub const OTHER_BROWSERS: Software = Software {
    name: "Firefox and WebKit",
    programs: &[
        ("firefox-esr", "firefox-esr"),
        ("WebKitWebDriver", "webkit2gtk-driver"),
        ("xvfb-run", "xvfb"),
        ("xauth", "xauth"),
    ],
};

impl Software {
    pub fn ensure(&self) -> Result<()> {
        let missing = self.programs.iter().filter(|(program, _)| !is_installed(program));
        let packages: Vec<&str> = missing.map(|&(_, package)| package).collect();
        install(self.name, &packages)
    }
}

pub fn wine() -> Result<()> {
    let has = |package: &str| {
        let status =
            command("dpkg-query --show --showformat=${db:Status-Status}").arg(package).probe();
        status.as_deref() == Some("installed")
    };
    // Debian's `wine` is only a launcher, which may have just the 64-bit half behind it.
    let ready = is_installed("wine") && (!has("wine") || has("wine32:i386"));
    if ready { Ok(()) } else { install("32-bit Wine", &["wine", "wine32:i386"]) }
}

/// The browser for Playwright: `$CHROMIUM`, or one on the `PATH`.
pub fn chromium() -> Result<PathBuf> {
    if let Some(path) = std::env::var_os("CHROMIUM") {
        return which::which(&path).with_context(|| format!("CHROMIUM is {}", path.display()));
    }
    let names = ["chromium", "chromium-browser", "google-chrome"];
    if let Some(path) = names.into_iter().find_map(|name| which::which(name).ok()) {
        return Ok(path);
    }
    install("Chromium", &["chromium", "fonts-dejavu-core"])?;
    Ok(which::which("chromium")?)
}

fn install(name: &str, packages: &[&str]) -> Result<()> {
    if packages.is_empty() {
        return Ok(());
    }
    let list = packages.join(" ");
    let attempt = || {
        ensure!(is_installed("apt-get"), "this system has no apt-get");
        announce(format!("Installing {name} with apt-get: {list}"));
        if packages.iter().any(|package| package.ends_with(":i386")) {
            as_root("dpkg --add-architecture i386")?.run()?;
        }
        as_root("apt-get update -qq")?.run()?;
        // Without recommended packages, and never at the price of removing one.
        as_root("apt-get install -qq --no-install-recommends --no-remove")?.args(packages).run()
    };
    attempt().with_context(|| format!("{name} is missing (Debian packages: {list})"))
}

fn as_root(line: &str) -> Result<Command> {
    let line = format!("env DEBIAN_FRONTEND=noninteractive {line}");
    if command("id -u").read()?.trim() == "0" {
        Ok(command(&line))
    } else if is_installed("sudo") {
        Ok(command(&format!("sudo {line}")))
    } else {
        bail!("installing needs root, and there is no sudo")
    }
}
