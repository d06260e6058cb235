//! The table that ends `cargo xtask test`, and whether the run counts as a success.

use std::time::Duration;

pub enum Outcome {
    Passed,
    Failed(String),
    /// A tool could not be installed.
    Skipped(String),
    /// An extra whose data is not part of the project, and is absent.
    Unavailable(String),
}

pub struct Row {
    pub suite: &'static str,
    pub outcome: Outcome,
    pub time: Duration,
}

pub fn table(rows: &[Row]) -> String {
    let line = |Row { suite, outcome, time }: &Row| {
        let (word, why) = match outcome {
            Outcome::Passed => ("passed", ""),
            Outcome::Failed(why) => ("FAILED", why.as_str()),
            Outcome::Skipped(why) => ("SKIPPED", why.as_str()),
            Outcome::Unavailable(why) => ("not run", why.as_str()),
        };
        format!("  {suite:<12} {word:<8} {:>4} s  {why}", time.as_secs()).trim_end().to_owned()
            + "\n"
    };
    rows.iter().map(line).collect()
}

/// The last line: `Ok` if the command should exit with 0. It claims a pass only for suites that ran.
pub fn verdict(rows: &[Row], in_ci: bool) -> Result<String, String> {
    let names = |wanted: fn(&Outcome) -> bool| -> Vec<&str> {
        rows.iter().filter(|row| wanted(&row.outcome)).map(|row| row.suite).collect()
    };
    let passed = names(|outcome| matches!(outcome, Outcome::Passed));
    let failed = names(|outcome| matches!(outcome, Outcome::Failed(_)));
    let skipped = names(|outcome| matches!(outcome, Outcome::Skipped(_)));
    let unavailable = names(|outcome| matches!(outcome, Outcome::Unavailable(_)));

    let mut line = format!("{} of {} suites passed", passed.len(), rows.len());
    for (label, suites) in [("FAILED", &failed), ("SKIPPED", &skipped), ("not run", &unavailable)] {
        if !suites.is_empty() {
            line += &format!("; {label}: {}", suites.join(", "));
        }
    }
    if in_ci && !skipped.is_empty() {
        Err(line + " (in CI a skip is a failure)")
    } else if passed.is_empty() || !failed.is_empty() {
        Err(line)
    } else {
        Ok(line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict_on(second: Outcome, in_ci: bool) -> Result<String, String> {
        let row = |suite, outcome| Row { suite, outcome, time: Duration::ZERO };
        verdict(&[row("unit", Outcome::Passed), row("wine", second)], in_ci)
    }

    #[test]
    fn a_skip_is_named_and_fails_only_in_ci() {
        let skip = || Outcome::Skipped("no Wine".to_owned());
        assert_eq!(verdict_on(skip(), false).unwrap(), "1 of 2 suites passed; SKIPPED: wine");
        assert!(verdict_on(skip(), true).unwrap_err().ends_with("in CI a skip is a failure)"));
    }

    #[test]
    fn an_absent_extra_is_named_and_never_fails() {
        let absent = Outcome::Unavailable("no data".to_owned());
        assert_eq!(verdict_on(absent, true).unwrap(), "1 of 2 suites passed; not run: wine");
    }

    #[test]
    fn a_failure_fails() {
        let failure = Outcome::Failed("a test failed".to_owned());
        assert_eq!(verdict_on(failure, false).unwrap_err(), "1 of 2 suites passed; FAILED: wine");
        assert_eq!(verdict_on(Outcome::Passed, true).unwrap(), "2 of 2 suites passed");
    }

    #[test]
    fn running_nothing_is_no_success() {
        let outcome = Outcome::Skipped("no Wine".to_owned());
        assert!(verdict(&[Row { suite: "wine", outcome, time: Duration::ZERO }], false).is_err());
    }
}
