//! Tells what a text is, from the look of its lines.

use crate::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ir,
    Source(Language),
    Assembly,
    Rust,
    Unknown,
}

/// What a text is shows in its first lines.
const LINES_LOOKED_AT: usize = 2000;

impl Kind {
    pub fn of(text: &str) -> Kind {
        let count = |is_sign: fn(&str) -> bool| {
            let lines = text.lines().map(|line| line.trim_start_matches('\u{FEFF}').trim());
            let lines = lines.filter(|line| !line.is_empty() && !line.starts_with(';'));
            lines.take(LINES_LOOKED_AT).filter(|line| is_sign(line)).count()
        };
        if has_ir(text) {
            Kind::Ir
        } else if count(is_assembly) > count(is_c) {
            Kind::Assembly
        } else if count(is_rust) > 0 {
            Kind::Rust
        } else if count(is_c) > 0 {
            Kind::Source(Language::of(text))
        } else {
            Kind::Unknown
        }
    }
}

/// Whether some line could only be LLVM IR.
pub fn has_ir(text: &str) -> bool {
    text.lines().any(|line| {
        let mut words = line.trim_start_matches('\u{FEFF}').split_whitespace();
        match (words.next().unwrap_or(""), words.next().unwrap_or("")) {
            ("define" | "declare", _) => line.contains('@'),
            ("target", "triple" | "datalayout") | ("source_filename", "=") => true,
            ("attributes", group) => group.starts_with('#'),
            (first, "=") if first.starts_with('@') => {
                words.any(|it| matches!(it, "global" | "constant"))
            }
            (first, "=") => first.starts_with('%'),
            _ => false,
        }
    })
}

fn is_assembly(line: &str) -> bool {
    const SIGNS: &str = ".text .globl .section .intel_syntax .def .file .model .p2align proc endp \
        mov movl movq push pushl pushq pop popl popq lea leal leaq calll callq retl retq jmp je jne";
    // A disassembler puts an address and the bytes first.
    let is_address = |word: &&str| {
        word.ends_with(':') || word.contains(":0") || word.bytes().all(|b| b.is_ascii_hexdigit())
    };
    let mut words = line.split_whitespace().skip_while(is_address).take(2);
    words.any(|word| SIGNS.split(' ').any(|sign| sign.eq_ignore_ascii_case(word)))
}

fn is_rust(line: &str) -> bool {
    // In C and C++, `fn` is a common name for a variable.
    let is_qualifier = |word: &&str| {
        ["pub", "unsafe", "extern", "async", "const", "\""].iter().any(|it| word.starts_with(it))
    };
    line.contains('(')
        && line.split_whitespace().find(|word| !is_qualifier(word)) == Some("fn")
        && !line.contains("fn =")
}

fn is_c(line: &str) -> bool {
    let code = line.split("//").next().unwrap_or(line).trim_end();
    let is_ir = code.contains('@') || code.starts_with("define") || code.starts_with("attributes");
    line.starts_with("#include")
        || (!is_ir && (code.ends_with(';') || code.contains('{') && code.contains('(')))
}
