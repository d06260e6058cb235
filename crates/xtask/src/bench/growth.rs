//! Whether time and memory grow in step with the input, in each direction that it can grow.

use std::process::{Command, Stdio};

use anyhow::Result;
use trylevel_testkit::generate::{Shape, shape};

use super::{print_table, process, trylevel};

const ROUNDS: usize = 3;

pub fn measure() -> Result<()> {
    let trylevel = trylevel("release")?;
    let scratch = tempfile::tempdir()?;
    let mut rows = Vec::new();
    for kind in Shape::ALL {
        let sizes = [kind.usual(), kind.usual() * 10];
        let file = |size: usize| scratch.path().join(format!("{size}.ll"));
        for size in sizes {
            std::fs::write(file(size), shape(kind, size))?;
        }
        let mut row = vec![format!("{} and {} {kind}", sizes[0], sizes[1])];
        for subcommand in ["ir", "asm"] {
            // This shape is past a limit of the back end, so what is timed is the refusal.
            let is_refused = kind == Shape::PadPhis && subcommand == "asm";
            let commands = sizes.map(|size| {
                let mut command = Command::new(&trylevel);
                command.arg(subcommand).arg(file(size));
                if is_refused {
                    command.stderr(Stdio::null());
                }
                command
            });
            let [small, large] = process::measure_with_status(commands, ROUNDS, is_refused.into())?;
            let factor = large.median / small.median;
            let outcome = if is_refused { ", refused" } else { "" };
            row.push(format!(
                "{:.0} and {:.0} ms (×{factor:.1}){outcome}",
                small.median, large.median
            ));
            row.push(format!("{:.0} and {:.0} MB", small.memory, large.memory));
        }
        rows.push(row);
    }
    print_table(&["Input", "`ir`", "Peak memory", "`asm`", "Peak memory"], rows);
    println!(
        "Target: about tenfold at most. Growth with the square of the input would be a hundredfold."
    );
    Ok(())
}
