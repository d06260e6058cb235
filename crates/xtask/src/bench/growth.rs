//! Whether time and memory grow in step with the input, in each direction that it can grow.

use std::process::Command;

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
            let commands = sizes.map(|size| {
                let mut command = Command::new(&trylevel);
                command.arg(subcommand).arg(file(size));
                command
            });
            let [small, large] = process::measure(commands, ROUNDS)?;
            let factor = large.median / small.median;
            row.push(format!("{:.0} and {:.0} ms (×{factor:.1})", small.median, large.median));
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
