//! Reads one function's code and tables out of `llc`'s assembly.

use std::collections::HashMap;

pub struct Listing<'a> {
    lines: Vec<&'a str>,
    /// Each label's place among the lines, which stands in for its address.
    labels: HashMap<&'a str, usize>,
    pub calls: Vec<Call<'a>>,
}

pub struct Call<'a> {
    pub place: usize,
    /// The line that [`with_lines`](crate::with_lines) gave it.
    pub line: u32,
    pub callee: &'a str,
}

impl<'a> Listing<'a> {
    pub fn of(assembly: &'a str, function: &str) -> Listing<'a> {
        let begins = format!("-- Begin function {function}");
        let mut lines = assembly.lines().map(str::trim).skip_while(|it| !it.ends_with(&begins));
        lines.next().unwrap_or_else(|| panic!("the assembly has no {function}"));
        let lines: Vec<_> = lines.take_while(|line| !line.ends_with("-- End function")).collect();

        let (mut labels, mut calls, mut line) = (HashMap::new(), Vec::new(), 0);
        for (place, text) in lines.iter().enumerate() {
            match text.split_whitespace().collect::<Vec<_>>()[..] {
                [".loc", _, number, ..] => line = number.parse().expect("a line's number"),
                ["callq" | "bl" | "blr", callee, ..] | [_, callee, "#", "TAILCALL"] => {
                    calls.push(Call { place, line, callee })
                }
                [label, ..] if label.ends_with(':') => {
                    _ = labels.entry(symbol(label)).or_insert(place)
                }
                _ => {}
            }
        }
        Listing { lines, labels, calls }
    }

    pub fn has(&self, label: &str) -> bool {
        self.labels.contains_key(label)
    }

    pub fn place(&self, label: &str) -> usize {
        self.labels[label]
    }

    /// The operands of the data whose comment starts with one of `comments`, in order.
    pub fn fields(&self, comments: &[&str]) -> Vec<&'a str> {
        let data = self.commented().filter(|(_, it)| comments.iter().any(|c| it.starts_with(c)));
        data.filter_map(|(code, _)| Some(symbol(code.split_whitespace().nth(1)?))).collect()
    }

    /// The operands of the run of data that follows a heading.
    pub fn data_under(&self, heading: &str) -> Vec<&'a str> {
        let lines = self.lines.iter().skip_while(|line| !line.contains(heading)).skip(1);
        let lines = lines.take_while(|line| !line.contains(">>") && !line.starts_with(".p2align"));
        let operand = |line: &&'a str| match line.split_whitespace().collect::<Vec<_>>()[..] {
            [".byte" | ".long" | ".xword", operand, ..] => Some(operand),
            _ => None,
        };
        lines.filter_map(operand).collect()
    }

    /// Each line that has a comment: its code, and that comment.
    pub fn commented(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let parts = |line: &&'a str| ["# ", "// ", "; "].iter().find_map(|it| line.split_once(it));
        self.lines.iter().filter_map(parts).map(|(code, comment)| (code, comment.trim()))
    }

    /// The name of the IR's block that a label is in or, for a funclet, that it stands before.
    pub fn block_at(&self, label: &str) -> &'a str {
        let name = |line: &&'a str| {
            let (code, comment) = line.rsplit_once(" %")?;
            code.ends_with(['#', '/', ';']).then_some(comment).filter(|it| !it.ends_with(':'))
        };
        let (before, after) = self.lines.split_at(self.place(label));
        match label.contains("Ltmp") {
            true => before.iter().rev().find_map(name),
            false => after.iter().find_map(name),
        }
        .unwrap_or_else(|| panic!("{label} is in no block"))
        .trim_matches('"')
    }
}

fn symbol(operand: &str) -> &str {
    operand.trim_end_matches(':').trim_end_matches("@IMGREL").trim_matches('"')
}
