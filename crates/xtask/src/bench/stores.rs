//! How many state stores each placement writes, and how many of them run.
//!
//! Both are read from the IR that the command prints. For the second, a counter is added after
//! each store, and the program is compiled and run under Wine.

use std::path::Path;

use anyhow::{Context, Error, Result};
use trylevel_testkit::{Level, Program, compare, llvm, par_map, programs, wine};

use super::{output_of, print_table, print_target, trylevel};
use crate::setup::system;

const PEER: &str = "opt-22 -x86-winehstate";
const PLACEMENTS: [&str; 4] = [PEER, "every-call", "llvm", "fewest"];

/// Prints the counter as the last line, when the program exits.
const REPORTER: &str = r#"
    .text
Lreport:
    pushl _executed_stores
    pushl $Lformat
    calll _printf
    addl $8, %esp
    retl
Lregister:
    pushl $Lreport
    calll _atexit
    addl $4, %esp
    retl
Lformat:
    .asciz "executed %u"
    .section .CRT$XCB,"dr"
    .long Lregister
"#;

pub fn measure() -> Result<()> {
    system::LLVM.ensure()?;
    system::wine()?;
    let (trylevel, programs) = (trylevel("dev")?, programs());
    let mut totals = Vec::new();
    for placement in PLACEMENTS {
        let counts = par_map(&programs, |program| {
            count(&trylevel, program, placement)
                .with_context(|| format!("{program} with {placement}"))
        });
        let counts = counts.into_iter().collect::<Result<Vec<_>>>()?;
        totals.push([0, 1].map(|column| counts.iter().map(|row| row[column]).sum::<usize>()));
    }
    let row = |(name, [written, executed]): (&str, &[usize; 2])| {
        vec![format!("`{name}`"), written.to_string(), executed.to_string()]
    };
    let heading = format!("Stores in {} programs", programs.len());
    print_table(
        &["Placement", &heading, "Stores executed"],
        PLACEMENTS.into_iter().zip(&totals).map(row),
    );
    let saved = 100.0 * (1.0 - totals[3][0] as f64 / totals[0][0] as f64);
    print_target(
        "`fewest` writes 15% fewer than LLVM",
        &format!("{saved:.1}% fewer"),
        saved >= 15.0,
    );
    Ok(())
}

/// The stores that are written, and those that are executed.
fn count(trylevel: &Path, program: &Program, placement: &str) -> Result<[usize; 2]> {
    let ir = program.ir(Level::O2);
    let lowered = match placement {
        PEER => llvm::winehstate(&ir).map_err(Error::msg)?,
        _ => output_of(trylevel, &["ir", "--placement", placement], &ir)?,
    };
    let (counting, written) = with_counter(&lowered);
    let assembly = output_of(trylevel, &["asm", "--syntax", "att"], &counting)? + REPORTER;
    let output = wine::run_assembly(&assembly).and_then(wine::Run::output).map_err(Error::msg)?;
    let (trace, executed) = output.rsplit_once("executed ").context("the count was not printed")?;
    compare::same_text(trace, &program.expected()).map_err(Error::msg)?;
    Ok([written, executed.parse()?])
}

/// `ir` with an increment after each state store, and the number of those.
fn with_counter(ir: &str) -> (String, usize) {
    let (mut text, mut stores, mut previous) = (String::new(), 0, "");
    for line in ir.lines() {
        text += &format!("{line}\n");
        if is_address_of_state(previous) && line.trim_start().starts_with("store ") {
            stores += 1;
            text += &format!(
                "  %counted{stores} = atomicrmw add ptr @executed_stores, i32 1 monotonic\n"
            );
        }
        previous = line;
    }
    (text + "@executed_stores = global i32 0\n", stores)
}

fn is_address_of_state(line: &str) -> bool {
    let names = |record, field| line.contains(record) && line.ends_with(field);
    names("%CXXExceptionRegistration, ", ", i32 0, i32 2")
        || names("%SEHExceptionRegistration, ", ", i32 0, i32 4")
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_stores_to_the_state_field_count() {
        let access = |field, access| {
            format!(
                "  %p = getelementptr %SEHExceptionRegistration, ptr %r, i32 0, i32 {field}\n  {access}\n"
            )
        };
        let ir = access(4, "store i32 0, ptr %p")
            + &access(3, "store i32 0, ptr %p")
            + &access(4, "%s = load i32, ptr %p");
        let (text, stores) = super::with_counter(&ir);
        assert_eq!(stores, 1);
        assert!(text.lines().nth(2).unwrap().contains("atomicrmw"));
    }
}
