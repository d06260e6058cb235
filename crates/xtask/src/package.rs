//! Checks that both ways of shipping the command give one that works outside the checkout.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use trylevel_testkit::pasted;

use crate::shell::{Run, announce, command, root, target_directory};

const CLI: &str = "trylevel-cli";

pub fn check() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    forget_earlier_builds()?;
    from_git(&scratch.path().join("git"))?;
    from_packages(&scratch.path().join("packages"))
}

/// Other people's crates stay built. Cargo would take ours from an earlier commit for fresh too.
fn forget_earlier_builds() -> Result<()> {
    let packages = published_packages()?;
    let mut clean = command("cargo clean --quiet --target-dir");
    clean.arg(target_directory().join("install"));
    clean.args(packages.iter().flat_map(|(name, _)| ["--package", name])).run()
}

/// `cargo install --git`, which sees the last commit and nothing else.
fn from_git(prefix: &Path) -> Result<()> {
    announce("Installing the last commit with `cargo install --git`");
    let path = root().to_string_lossy().replace('\\', "/");
    let url = format!("file:///{}", path.trim_start_matches('/'));
    cargo_install(prefix)?.args(["--locked", "--git", &url, CLI]).run()?;
    try_out(prefix)
}

/// `cargo package`, then an install from the archives alone, as if they had been published.
fn from_packages(prefix: &Path) -> Result<()> {
    announce("Installing from the archives that `cargo package` makes");
    let packages = published_packages()?;
    let mut package = command("cargo package --quiet --locked --allow-dirty --no-verify");
    package.args(packages.iter().flat_map(|(name, _)| ["--package", name])).run()?;

    let mut install = cargo_install(prefix)?;
    for (name, version) in &packages {
        let archive = target_directory().join(format!("package/{name}-{version}.crate"));
        // `-m` dates the files now, so that cargo does not take an earlier build for fresh.
        command("tar -xmzf").arg(archive).current_dir(prefix).run()?;
        let source = prefix.join(format!("{name}-{version}"));
        if name == CLI {
            install.arg("--path").arg(source);
        } else {
            let source = Value::from(source.to_string_lossy());
            install.arg("--config").arg(format!("patch.crates-io.{name}.path={source}"));
        }
    }
    install.run()?;
    try_out(prefix)
}

/// The name and version of each package without `publish = false`.
fn published_packages() -> Result<Vec<(String, String)>> {
    let metadata = command("cargo metadata --no-deps --format-version 1").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let packages = metadata["packages"].as_array().context("cargo lists no packages")?;
    let field = |package: &Value, name| package[name].as_str().unwrap_or_default().to_owned();
    let published = packages.iter().filter(|package| package["publish"].is_null());
    Ok(published.map(|package| (field(package, "name"), field(package, "version"))).collect())
}

fn cargo_install(prefix: &Path) -> Result<Command> {
    fs::create_dir_all(prefix)?;
    let mut install = command("cargo install --quiet --debug --root");
    install.arg(prefix).arg("--target-dir").arg(target_directory().join("install"));
    install.current_dir(prefix).env("CARGO_PROFILE_DEV_DEBUG", "false");
    Ok(install)
}

fn try_out(prefix: &Path) -> Result<()> {
    fs::write(prefix.join("input.ll"), pasted::bytes("clean.ll"))?;
    // The headers must be inside the command, as the checkout is out of its reach.
    let program = "#include <iostream>\nint main() { try { throw 7; } catch (int n) { std::cout << n * 6; } }";
    fs::write(prefix.join("input.cpp"), program)?;
    for (args, expected) in [
        ("run input.cpp", "42"),
        ("ir input.ll", "@llvm.x86.seh.ehregnode"),
        ("asm input.ll", ".safeseh"),
        ("report input.ll", "\"version\""),
        ("link input.ll", "#"),
        ("completions bash", "--personality"),
    ] {
        let mut trylevel = Command::new(prefix.join("bin/trylevel"));
        let output = trylevel.args(args.split(' ')).current_dir(prefix).read()?;
        ensure!(output.contains(expected), "`trylevel {args}` did not print {expected}");
    }
    Ok(())
}
