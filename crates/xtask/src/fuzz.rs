//! `cargo xtask fuzz`: runs the targets of `crates/fuzz`, starting from the project's own samples.

use std::collections::BTreeSet;
use std::fs;

use anyhow::Result;
use trylevel_testkit::generate::{Personality, Shape, funclet_module, shape};
use trylevel_testkit::{Level, pasted, programs};

use crate::setup::system;
use crate::shell::{Run, announce, command, root};

/// Longer inputs slow the search more than they widen it.
const LONGEST_INPUT: usize = 12_000;

struct Target {
    name: &'static str,
    seeds: fn() -> Result<Vec<Vec<u8>>>,
}

const TARGETS: [Target; 5] = [
    Target { name: "reader", seeds: modules },
    Target { name: "pipeline", seeds: modules },
    Target { name: "link", seeds: link_payloads },
    Target { name: "choices", seeds: choices },
    Target { name: "source", seeds: sources },
];

pub fn run(names: &[&str]) -> Result<()> {
    let targets = crate::choose(&TARGETS, |target| target.name, names)?;
    if command("cargo fuzz --version").probe().is_none() {
        announce("Installing cargo-fuzz");
        command("cargo install cargo-fuzz --locked").run()?;
    }
    for target in targets {
        let corpus = root().join("crates/fuzz/corpus").join(target.name);
        fs::create_dir_all(&corpus)?;
        for (number, seed) in
            (target.seeds)()?.iter().filter(|it| it.len() <= LONGEST_INPUT).enumerate()
        {
            fs::write(corpus.join(format!("seed-{number}")), seed)?;
        }
        announce(format!("Fuzzing: {}", target.name));
        // The crates have no unsafe code for a sanitizer to watch, and without one stable Rust will do.
        // Tracing each comparison would slow the lexer severalfold, and the seeds have the keywords.
        let line =
            "cargo fuzz run --fuzz-dir crates/fuzz -s none --no-trace-compares --codegen-units 16";
        let limits =
            format!("-max_total_time=600 -max_len={LONGEST_INPUT} -timeout=10 -rss_limit_mb=1024");
        command(&format!("{line} {} -- {limits}", target.name)).run()?;
    }
    Ok(())
}

fn modules() -> Result<Vec<Vec<u8>>> {
    system::LLVM.ensure()?;
    let mut texts: Vec<String> = Shape::ALL.map(|it| shape(it, 3)).into();
    texts.extend(
        [Personality::Cxx, Personality::Seh3, Personality::Seh4].map(|it| funclet_module(0, it)),
    );
    texts.extend(programs().iter().map(|program| program.ir(Level::O2)));
    let mut seeds: Vec<Vec<u8>> = texts.into_iter().map(String::into_bytes).collect();
    seeds.extend(pasted::names().iter().map(|name| pasted::bytes(name)));
    let files = command("git ls-files *.ll").read()?;
    seeds.extend(files.lines().filter_map(|file| fs::read(root().join(file)).ok()));
    Ok(seeds)
}

/// What is inside a link: its settings on one line, and then the IR.
fn link_payloads() -> Result<Vec<Vec<u8>>> {
    let settings = [
        "{}",
        r#"{"personality":"seh4","function":"f","tab":"states","placement":"fewest","syntax":"att"}"#,
        r#"{"compare":"cxx","exact":true,"embed":true,"lines":{"from":1,"to":2},"title":"é","source":"int f();"}"#,
        r#"{"run":{"entry":"f","arguments":["1"],"calls":["g=throw"],"switches":["f"],"step":3},"exercise":{"answers":[1,null]}}"#,
    ];
    Ok(settings.map(|json| format!("{json}\ndeclare void @f()\n").into_bytes()).into())
}

/// Each line's first letter says what it is: see `targets/choices.rs`.
fn choices() -> Result<Vec<Vec<u8>>> {
    let scenarios = [
        "Ework\nA-0x1F\nCwork/step#2of5~k3a1.xb_.q7zt@2=throw:int\nSstore:work#2=0\nPthrow#1",
        "A\"text\"\nCstep=fault:0xC0000094\nCwork#1=return:2.5\nSunlink:work#1\nPcall#2|14#3|1",
        "Aobject\nCverbose=holds:1\nBNotFound=Error\nRret|a|b|0|call|0\nR|||0|state-store|1\nFa|b|c|1|d|2",
    ];
    Ok(scenarios.map(Vec::from).into_iter().chain([pasted::bytes("source.cpp")]).collect())
}

fn sources() -> Result<Vec<Vec<u8>>> {
    let files = command("git ls-files *.bc crates/cli/tests/typed/*.c*").read()?;
    let mut seeds: Vec<_> = files.lines().flat_map(|file| fs::read(root().join(file))).collect();
    let symbols = |module: &Vec<u8>| -> Vec<Vec<u8>> {
        let words = module.split(|byte| b"\" (".contains(byte));
        let is_mangled = |word: &&[u8]| word.starts_with(b"?") || word.starts_with(b"@_Z");
        words
            .filter(is_mangled)
            .map(|word| word.strip_prefix(b"@").unwrap_or(word).into())
            .collect()
    };
    seeds.extend(modules()?.iter().flat_map(symbols).collect::<BTreeSet<_>>());
    seeds.push("int f() { g(é); }\0source.cpp:1:11:{1:11-1:12}: error: no `g`\n./include/vector:3:1: note: here\n".into());
    Ok(seeds)
}
