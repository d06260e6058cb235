//! The look of the source's lines, which is all that laying out a ghost line needs.

/// For a block that has no line to go by.
const ONE_LEVEL: &str = "  ";
const DEEPEST_INDENT: usize = 120;
/// How far to look for a line that is not blank.
const REACH: u32 = 20;

pub(super) struct Text<'a> {
    lines: Vec<&'a str>,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a str) -> Text<'a> {
        Text { lines: source.trim_start_matches('\u{feff}').lines().collect() }
    }

    pub fn has(&self, line: u32) -> bool {
        (1..=self.lines.len()).contains(&(line as usize))
    }

    /// Whether it has `#line 7`, or the `# 7` that a preprocessor writes.
    pub fn renumbers_lines(&self) -> bool {
        let directives = self.lines.iter().filter_map(|line| line.trim_start().strip_prefix('#'));
        directives
            .map(str::trim_start)
            .any(|it| it.starts_with("line") || it.starts_with(|it: char| it.is_ascii_digit()))
    }

    pub fn opens_block(&self, line: u32) -> bool {
        self.code(line).ends_with('{')
    }

    pub fn closes_block(&self, line: u32) -> bool {
        self.code(line).starts_with('}')
    }

    pub fn starts_except(&self, line: u32) -> bool {
        self.code(line).trim_start_matches(['}', ' ']).starts_with("__except")
    }

    pub fn starts_loop(&self, line: u32) -> bool {
        matches!(self.code(line).split([' ', '\t', '(']).next(), Some("for" | "while"))
    }

    /// That of a statement that is put in front of the line.
    pub fn indent_above(&self, line: u32) -> String {
        match self.closes_block(line) {
            true => self.indent_inside(line, (line.saturating_sub(REACH)..line).rev()),
            false => self.indent(line).into(),
        }
    }

    /// That of a statement inside the block that the line opens, or that it holds whole.
    pub fn indent_within(&self, line: u32) -> String {
        self.indent_inside(line, line + 1..line + REACH)
    }

    /// That of a statement that follows the line.
    pub fn indent_below(&self, line: u32) -> String {
        self.indent(line).into()
    }

    /// The least indentation among those of the `neighbours` that are inside the block at `brace`.
    fn indent_inside(&self, brace: u32, neighbours: impl Iterator<Item = u32>) -> String {
        let outer = self.indent(brace);
        let is_statement =
            |&line: &u32| !self.code(line).is_empty() && !self.code(line).starts_with('#');
        let indents = neighbours.filter(is_statement).map(|line| self.indent(line));
        let inner = indents.take_while(|inner| inner.len() > outer.len()).min_by_key(|it| it.len());
        inner.map_or_else(|| format!("{outer}{ONE_LEVEL}"), String::from)
    }

    fn indent(&self, line: u32) -> &'a str {
        let text = self.line(line);
        &text[..DEEPEST_INDENT.min(text.len() - text.trim_start_matches([' ', '\t']).len())]
    }

    fn code(&self, line: u32) -> &'a str {
        self.line(line).split("//").next().unwrap_or_default().trim()
    }

    fn line(&self, line: u32) -> &'a str {
        self.lines.get((line as usize).wrapping_sub(1)).copied().unwrap_or_default()
    }
}
