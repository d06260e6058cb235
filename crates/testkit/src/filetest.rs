//! Tests that are one `.ll` file each, with no Rust to write.
//!
//! The file holds what is expected of it in comments, so LLVM's tools can read it too:
//!
//! ```text
//! ; placement: llvm                    a setting, for the test that runs this folder
//!   br label %finsh
//! ;~ error «%finsh»: no such block     a message, below the line that it is about
//! ;> entry: -1                         the output, at the end of the file
//! ```
//!
//! `UPDATE_EXPECT=1 cargo test` writes the `;~` and `;>` lines, so a new test starts as plain IR.

use std::fmt::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::{check_all, files};

const MESSAGE: &str = ";~";
const OUTPUT: &str = ";>";

/// One test. It displays as its path.
pub struct File {
    pub path: PathBuf,
    /// The file without its expectations.
    pub input: String,
}

/// What the code under test made of a file.
#[derive(Default)]
pub struct Findings {
    pub messages: Vec<Message>,
    pub output: String,
}

pub struct Message {
    /// The bytes of [`File::input`] that it is about.
    pub span: Range<usize>,
    /// `error`, `warning` or the like.
    pub kind: String,
    /// It may have several lines.
    pub text: String,
}

/// The tests in `folder`. Cargo runs a test in its crate's directory, so `tests/NAME` will do.
pub fn files(folder: impl AsRef<Path>) -> Vec<File> {
    let folder = std::path::absolute(folder).expect("find the current directory");
    let load = |name: String| {
        let path = folder.join(name);
        File { input: without_expectations(&files::read(&path)), path }
    };
    files::names(&folder, &[".ll"]).into_iter().map(load).collect()
}

/// Fails, with a diff, for each file in `folder` that does not expect what `test` finds.
#[track_caller]
pub fn run(folder: impl AsRef<Path>, test: impl Fn(&File) -> Findings + Sync) {
    check_all(files(folder), |file| {
        let annotated = with_expectations(&file.input, test(file));
        expect_test::expect_file![&file.path].assert_eq(&annotated);
        Ok(())
    });
}

impl File {
    /// The value in the line `; NAME: value`.
    pub fn setting(&self, name: &str) -> Option<&str> {
        let prefix = format!("; {name}: ");
        self.input.lines().find_map(|line| line.strip_prefix(&prefix))
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

fn without_expectations(text: &str) -> String {
    let is_input = |line: &&str| !line.starts_with(MESSAGE) && !line.starts_with(OUTPUT);
    let input = text.lines().filter(is_input).collect::<Vec<_>>().join("\n");
    format!("{}\n", input.trim_end())
}

fn with_expectations(input: &str, Findings { mut messages, output }: Findings) -> String {
    messages.sort_by_key(|message| message.span.start);
    let mut messages = messages.into_iter().peekable();
    let (mut annotated, mut line_end) = (String::new(), 0);
    for line in input.split_inclusive('\n') {
        annotated += line;
        line_end += line.len();
        let is_last = line_end == input.len();
        while let Some(message) = messages.next_if(|it| it.span.start < line_end || is_last) {
            let marked = input[message.span].lines().next().unwrap_or("");
            let place =
                if marked == line.trim() { String::new() } else { format!(" «{marked}»") };
            let text = message.text.trim_end().replace('\n', &format!("\n{MESSAGE}   "));
            _ = writeln!(annotated, "{MESSAGE} {}{place}: {text}", message.kind);
        }
    }
    if !output.is_empty() {
        annotated.push('\n');
    }
    for line in output.lines() {
        _ = writeln!(annotated, "{}", format!("{OUTPUT} {line}").trim_end());
    }
    annotated
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expectations_sit_below_their_lines_and_come_off_again() {
        let input = "one two\n  three\n";
        let message = |span, text: &str| Message { span, kind: "error".into(), text: text.into() };
        let messages = vec![message(10..15, "whole"), message(4..7, "part\nhelp: mend it")];
        let annotated = with_expectations(input, Findings { messages, output: "a\n\nb\n".into() });
        assert_eq!(
            annotated,
            "one two\n;~ error «two»: part\n;~   help: mend it\n  three\n;~ error: whole\n\n;> a\n;>\n;> b\n"
        );
        assert_eq!(without_expectations(&annotated), input);
    }
}
