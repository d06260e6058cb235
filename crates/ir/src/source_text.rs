//! What line tables leave out about the C or C++ behind a module.
//!
//! They place a `try` and all its handlers at the brace that closes the `try` block, and they name
//! no variable. The text is scanned, not parsed, so a `try` that a macro spells is not found.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use std::ops::RangeInclusive;

#[derive(Debug, Default)]
pub struct SourceText {
    /// By the line on which the `try` block ends.
    tries: FxHashMap<u32, Vec<TryStatement>>,
    /// The lines that each identifier is on, in order.
    identifiers: FxHashMap<SmolStr, Vec<u32>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryStatement {
    /// The line of `try` or `__try`.
    pub line: u32,
    /// For each `catch`, `__except` or `__finally`, the lines from its keyword to its closing brace.
    pub clauses: Vec<RangeInclusive<u32>>,
    /// The clauses whose parameter is declared `const`, which clang's tables do not say of a reference.
    pub const_clauses: Vec<usize>,
    /// `catch`, `__except` or `__finally`.
    pub keyword: &'static str,
}

/// A `try` statement that may have more to come.
struct Open {
    depth: u32,
    block_end: u32,
    is_in_clause: bool,
    statement: TryStatement,
}

impl SourceText {
    pub fn scan(text: &str) -> SourceText {
        let (mut source, mut open) = (SourceText::default(), Vec::<Open>::new());
        let (mut depth, mut previous) = (0u32, ("", 0));
        for (token, line) in (Tokens { rest: text, line: 1 }) {
            let keyword = match token.trim_start_matches('_') {
                "catch" => Some("catch"),
                "except" => Some("__except"),
                "finally" => Some("__finally"),
                _ => None,
            };
            let is_over = |it: &mut Open| {
                let awaits_more = it.statement.clauses.is_empty() || it.is_in_clause;
                it.depth > depth || it.depth == depth && !awaits_more && keyword != Some("catch")
            };
            while let Some(over) = open.pop_if(is_over) {
                source.add(over);
            }
            depth = depth.saturating_sub(u32::from(token == "}")) + u32::from(token == "{");
            match (token, open.last_mut().filter(|it| it.depth == depth), keyword) {
                ("try" | "_try" | "__try", ..) => {
                    let statement = TryStatement {
                        line,
                        clauses: Vec::new(),
                        const_clauses: Vec::new(),
                        keyword: "",
                    };
                    open.push(Open { depth, block_end: 0, is_in_clause: false, statement });
                }
                (_, Some(it), Some(keyword)) if previous.0 == "}" => {
                    if it.statement.clauses.is_empty() {
                        it.block_end = previous.1;
                    }
                    (it.is_in_clause, it.statement.keyword) = (true, keyword);
                    it.statement.clauses.push(line..=line);
                }
                ("const", Some(it), _) if it.is_in_clause && previous.0 == "(" => {
                    it.statement.const_clauses.push(it.statement.clauses.len() - 1);
                }
                ("}", Some(it), _) => {
                    it.is_in_clause = false;
                    if let Some(clause) = it.statement.clauses.last_mut() {
                        *clause = *clause.start()..=line;
                    }
                }
                _ if token.starts_with(is_in_word) => {
                    source.identifiers.entry(token.into()).or_default().push(line)
                }
                _ => {}
            }
            previous = (token, line);
        }
        open.into_iter().for_each(|over| source.add(over));
        source
    }

    fn add(&mut self, over: Open) {
        if !over.statement.clauses.is_empty() {
            self.tries.entry(over.block_end).or_default().push(over.statement);
        }
    }

    /// The statements whose `try` block is closed on this line.
    pub fn tries_ending_on(&self, line: u32) -> &[TryStatement] {
        self.tries.get(&line).map_or(&[], Vec::as_slice)
    }

    /// The first of these lines that has the identifier.
    pub fn first_mention(&self, identifier: &str, among: RangeInclusive<u32>) -> Option<u32> {
        let lines = self.identifiers.get(identifier)?;
        let first = lines.get(lines.partition_point(|line| line < among.start()))?;
        among.contains(first).then_some(*first)
    }
}

/// Words and single marks, each with its line. Comments, literals and directives are left out.
struct Tokens<'a> {
    rest: &'a str,
    line: u32,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (&'a str, u32);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (rest, line) = (self.rest, self.line);
            let first = rest.chars().next()?;
            let past = |from: usize, end: &str| {
                rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len())
            };
            let word = rest.find(|it| !is_in_word(it)).unwrap_or(rest.len());
            let (length, is_token) = match first {
                '/' if rest.starts_with("/*") => (past(2, "*/"), false),
                '/' if rest.starts_with("//") => (until(rest, '\n'), false),
                '#' => (until(rest, '\n'), false),
                '"' | '\'' => (until(rest, first), false),
                // A number may have `'` between its digits.
                '0'..='9' => {
                    (rest.find(|it| !is_in_word(it) && it != '\'').unwrap_or(rest.len()), false)
                }
                _ if rest[..word].ends_with('R') && rest[word..].starts_with('"') => {
                    let opened = past(word, "(");
                    let delimiter = rest[word + 1..opened].trim_end_matches('(');
                    (past(opened, &format!("){delimiter}\"")), false)
                }
                _ => (word.max(first.len_utf8()), !first.is_whitespace()),
            };
            let (token, after) = rest.split_at(length);
            self.rest = after;
            self.line += token.matches('\n').count() as u32;
            if is_token {
                return Some((token, line));
            }
        }
    }
}

/// The length of `text` up to and including the next `end` or line end that no backslash escapes.
fn until(text: &str, end: char) -> usize {
    let mut is_escaped = false;
    for (at, character) in text.char_indices().skip(1).filter(|&(_, it)| it != '\r') {
        if !is_escaped && (character == end || character == '\n') {
            return at + 1;
        }
        is_escaped = !is_escaped && character == '\\';
    }
    text.len()
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines of each `try` and of its clauses, by the end of its block.
    fn outline(text: &str) -> Vec<(u32, u32, Vec<RangeInclusive<u32>>)> {
        let source = SourceText::scan(text);
        let ending_on = |end| {
            source.tries_ending_on(end).iter().map(move |it| (it.line, end, it.clauses.clone()))
        };
        (1..20).flat_map(ending_on).collect()
    }

    #[test]
    fn nested_statements_keep_their_own_clauses() {
        let text = "try\n{\n try { f();\n } catch (int) {}\n {\n }\n}\ncatch (A&) {\n __try {\n } __finally {}\n}\ncatch (...) {}";
        let expected = [(3, 4, vec![4..=4]), (1, 7, vec![8..=11, 12..=12]), (9, 10, vec![10..=10])];
        assert_eq!(outline(text), expected);
        assert_eq!(outline(&text.replace('\n', "\r\n")), expected);
    }

    #[test]
    fn comments_literals_and_directives_hide_their_braces() {
        let text = "#define OPEN { \\\n try {\ntry { // }\n f('}', \"\\\"}\", 1'000, R\"x(\n)\"})x\"); /* } catch\n */ }\ncatch (...) {}";
        assert_eq!(outline(text), [(3, 6, vec![7..=7])]);
    }

    #[test]
    fn a_constructor_may_have_initialisers_before_its_try_block() {
        assert_eq!(outline("A() try : a{1},\n b{2} {\n} catch (...) {\n}"), [(1, 3, vec![3..=4])]);
    }

    #[test]
    fn a_text_may_stop_anywhere() {
        let text = "try { é R\"a(x)a\" '\\'' /* */ } catch (...) { } } } __except";
        let tries = |(end, _)| outline(&text[..end]).len();
        assert_eq!(text.char_indices().map(tries).max(), Some(1));
    }
}
