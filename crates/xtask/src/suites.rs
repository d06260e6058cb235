//! `cargo xtask test`: every check, in groups that need the same tools.

use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use trylevel_testkit::{microsoft, suite as llvm_tests};

use crate::setup::wasm::{self, Toolchain};
use crate::setup::{self, node, system};
use crate::shell::{Run, announce, command};
use crate::summary::{self, Outcome, Row};
use crate::{package, site};

struct Suite {
    name: &'static str,
    /// Installs the suite's tools. If that fails, the suite is skipped.
    prepare: fn() -> Result<()>,
    run: fn() -> Result<()>,
}

// The two suites that need something which is not in the checkout, and cannot be installed.
const LLVM_SUITE: &str = "llvm-suite";
const MICROSOFT: &str = "microsoft";

const SUITES: [Suite; 13] = [
    Suite {
        name: "format",
        prepare: || setup::component("rustfmt", "cargo fmt --version"),
        run: || command("cargo fmt --all --check").run(),
    },
    Suite {
        name: "clippy",
        prepare: || setup::component("clippy", "cargo clippy --version"),
        run: || command("cargo clippy --locked --workspace --all-targets -- -D warnings").run(),
    },
    Suite { name: "clippy-wasm", prepare: || Toolchain::compiler().map(drop), run: clippy_wasm },
    Suite {
        name: "typescript",
        prepare: node::packages,
        run: || node::npm("run lint").run().and(node::npm("run typecheck").run()),
    },
    Suite { name: "unit", prepare: || Ok(()), run: unit },
    Suite { name: "llvm-older", prepare: every_llvm, run: || ignored_tests("llvm", "older_llvm") },
    Suite {
        name: "llvm",
        prepare: || system::LLVM.ensure(),
        run: || ignored_tests("llvm", "--skip older_llvm"),
    },
    Suite {
        name: "wine",
        prepare: || every_llvm().and_then(|()| system::wine()),
        run: || ignored_tests("wine", ""),
    },
    Suite {
        name: LLVM_SUITE,
        prepare: || system::LLVM.ensure(),
        run: || ignored_tests("llvm_suite", ""),
    },
    Suite {
        name: MICROSOFT,
        prepare: || system::LLVM.ensure().and_then(|()| system::wine()),
        run: || ignored_tests("microsoft", ""),
    },
    Suite {
        name: "browser",
        prepare: || system::chromium().and_then(|_| site::tools()).map(drop),
        run: browser,
    },
    Suite {
        name: "other-browsers",
        prepare: || system::OTHER_BROWSERS.ensure().and_then(|()| site::tools()).map(drop),
        run: other_browsers,
    },
    Suite { name: "package", prepare: || system::LLVM.ensure(), run: package::check },
];

/// Runs the named suites, or all of them. One that fails does not stop the rest.
pub fn test(names: &[&str]) -> Result<()> {
    let run = |suite: &Suite| {
        let start = Instant::now();
        Row { suite: suite.name, outcome: outcome(suite), time: start.elapsed() }
    };
    let rows: Vec<Row> =
        crate::choose(&SUITES, |suite| suite.name, names)?.into_iter().map(run).collect();
    println!("\n{}", summary::table(&rows));
    let in_ci = std::env::var("CI").is_ok_and(|ci| !matches!(ci.as_str(), "" | "0" | "false"));
    println!("{}", summary::verdict(&rows, in_ci).map_err(|line| anyhow!(line))?);
    Ok(())
}

fn outcome(suite: &Suite) -> Outcome {
    if suite.name == LLVM_SUITE && !llvm_tests::directory().is_dir() {
        let why = "an extra: TRYLEVEL_LLVM_TESTS names no copy of LLVM's regression tests";
        return Outcome::Unavailable(why.to_owned());
    }
    if suite.name == MICROSOFT && microsoft::dll().is_none() {
        let why = "an extra: TRYLEVEL_VCRUNTIME names no copy of Microsoft's vcruntime140.dll";
        return Outcome::Unavailable(why.to_owned());
    }
    if let Err(error) = (suite.prepare)() {
        return Outcome::Skipped(format!("{error:#}"));
    }
    announce(format!("Suite: {}", suite.name));
    (suite.run)().map_or_else(|error| Outcome::Failed(format!("{error:#}")), |()| Outcome::Passed)
}

fn every_llvm() -> Result<()> {
    system::LLVM.ensure()?;
    system::OLDER_LLVM.ensure()
}

fn clippy_wasm() -> Result<()> {
    let line = format!("cargo clippy --locked -p trylevel-web --target {}", wasm::TARGET);
    Toolchain::compiler()?.command(&line).args(["--", "-D", "warnings"]).run()
}

fn unit() -> Result<()> {
    command("cargo test --locked --workspace --no-fail-fast").run()?;
    // A test that is ignored in any other target would never run, and nobody would notice.
    let claimed = list_ignored("--test llvm --test wine --test llvm_suite --test microsoft", "")?;
    let mut strays = list_ignored("--tests", "")?;
    for name in claimed {
        strays.iter().position(|stray| *stray == name).map(|index| strays.remove(index));
    }
    ensure!(strays.is_empty(), "no suite runs these ignored tests: {}", strays.join(", "));
    Ok(())
}

/// Runs the tests that need outside tools: the ignored ones in every crate's `target`.
fn ignored_tests(target: &str, filter: &str) -> Result<()> {
    ensure!(
        !list_ignored(&format!("--test {target}"), filter)?.is_empty(),
        "there are no tests to run"
    );
    let line = format!("cargo test --locked --workspace --no-fail-fast --test {target}");
    command(&format!("{line} -- --ignored {filter}")).run()
}

fn list_ignored(targets: &str, filter: &str) -> Result<Vec<String>> {
    let line =
        format!("cargo test --quiet --locked --workspace {targets} -- --ignored --list {filter}");
    let listing = command(&line).read()?;
    Ok(listing.lines().filter_map(|line| line.strip_suffix(": test")).map(str::to_owned).collect())
}

fn browser() -> Result<()> {
    site::dist()?;
    node::npm("test").env("CHROMIUM", system::chromium()?).run()
}

fn other_browsers() -> Result<()> {
    site::dist()?;
    node::npm("run test-others").env("FIREFOX", which::which("firefox-esr")?).run()
}
