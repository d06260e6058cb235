//! How long our listings are beside `llc`'s, over the test programs' `-O2` IR.

use anyhow::{Error, Result};
use trylevel_testkit::{Level, llvm, par_map, programs};

use super::{output_of, print_table, print_target, trylevel};
use crate::setup::system;

pub fn measure() -> Result<()> {
    system::LLVM.ensure()?;
    let (trylevel, programs) = (trylevel("dev")?, programs());
    let counts = par_map(&programs, |program| -> Result<[usize; 3]> {
        let ir = program.ir(Level::O2);
        let llc = |level| llvm::llc(&[level], &ir).map_err(Error::msg);
        let listings =
            [output_of(&trylevel, &["asm", "--syntax", "att"], &ir)?, llc("-O2")?, llc("-O0")?];
        Ok(listings.map(|listing| count(&listing)))
    });
    let counts = counts.into_iter().collect::<Result<Vec<_>>>()?;
    let totals = [0, 1, 2].map(|column| counts.iter().map(|row| row[column]).sum::<usize>());

    let ratio = |total: usize| total as f64 / totals[1] as f64;
    let names = ["`trylevel asm`", "`llc-22 -O2`", "`llc-22 -O0`"];
    let row = |(name, total): (&str, usize)| {
        vec![name.to_owned(), total.to_string(), format!("{:.3}", ratio(total))]
    };
    let heading = format!("Instructions in {} programs", programs.len());
    print_table(&["Compiler", &heading, "Ratio"], names.into_iter().zip(totals).map(row));
    let ours = ratio(totals[0]);
    print_target("at most 1.2 times `llc-22 -O2`", &format!("{ours:.3} times"), ours <= 1.2);
    Ok(())
}

/// An instruction is an indented line that starts with a letter, which no label or directive does.
fn count(listing: &str) -> usize {
    let indented = listing.lines().filter(|line| line.starts_with([' ', '\t']));
    indented.filter(|line| line.trim_start().starts_with(char::is_alphabetic)).count()
}

#[cfg(test)]
mod tests {
    #[test]
    fn labels_directives_and_comments_are_not_instructions() {
        let listing = "_f:\n\t.p2align 4\n\tpushl %ebp\nLx = 4\n    # note\n    retl # done\n\n";
        assert_eq!(super::count(listing), 2);
    }
}
