//! Names input that is not textual IR at all.

use crate::notice;
use crate::recipe::{self, Language};
use trylevel_protocol::{Notice, Severity};

/// What a text is shows in its first lines.
const LINES_LOOKED_AT: usize = 2000;

/// Whether some line could only be LLVM IR.
pub(crate) fn has_ir(text: &str) -> bool {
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

/// `None` for IR, and for anything else that the reader's own messages will explain better.
pub(crate) fn recognise(text: &str) -> Option<Notice> {
    let error = |message: &str| notice(Severity::Error, message);
    let with_command =
        |message, command: &str| Notice { command: Some(command.into()), ..error(message) };
    // Bytes that are not UTF-8 have become U+FFFD by now.
    if text.starts_with("BC\u{FFFD}") || text.starts_with("\u{FFFD}\u{FFFD}\u{17}\u{B}") {
        let message = "This is LLVM bitcode, and trylevel reads IR as text. Convert it, or add `-S` to clang's command.";
        return Some(with_command(message, "llvm-dis f.bc -o f.ll"));
    }
    let head = &text[..text.floor_char_boundary(256)];
    let without_nuls = head.replace('\0', "");
    if without_nuls.len().abs_diff(head.len() / 2) <= 1
        && head.len() > 8
        && !without_nuls.contains('\u{FFFD}')
    {
        return Some(error("This is UTF-16 without a byte order mark. Save it as UTF-8."));
    }
    if head.contains('\0') && !has_ir(head) {
        let message = "This is a binary file, such as an object file or a program, and holds no IR. Compile the source with this command.";
        return Some(recipe::for_any_source(error(message)));
    }
    if has_ir(text) {
        return None;
    }

    let lines =
        || text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';'));
    let count = |is_sign: fn(&str) -> bool| {
        lines().take(LINES_LOOKED_AT).filter(|line| is_sign(line)).count()
    };
    let Some(first) = lines().next() else {
        let message =
            "There is no IR here yet. Paste some, or make it from C or C++ with this command.";
        return Some(recipe::for_any_source(notice(Severity::Note, message)));
    };
    if first.starts_with("https://") || first.starts_with("http://") {
        let message = "This is an address, and trylevel fetches nothing. Open it in a browser, and copy the IR from there.";
        Some(error(message))
    } else if count(is_assembly) > count(is_c) {
        let message = "This is assembly, and trylevel starts from the LLVM IR that comes before it. Add `-emit-llvm`, as this command does.";
        Some(recipe::for_any_source(error(message)))
    } else if count(is_rust) > 0 {
        let message = "This is Rust source, and trylevel reads the LLVM IR that a compiler makes of it. This command writes `f.ll`.";
        Some(with_command(message, recipe::RUSTC_COMMAND))
    } else if count(is_c) > 0 {
        let language = Language::of(text);
        let name = if language == Language::C { "C" } else { "C++" };
        let message = format!(
            "This is {name} source, and trylevel reads the LLVM IR that clang makes of it. Run this command and paste `f.ll`, or follow the link and copy its output."
        );
        Some(recipe::for_source(error(&message), language, text))
    } else {
        None
    }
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
    line.contains('(') && line.split_whitespace().take(4).any(|word| word == "fn")
}

fn is_c(line: &str) -> bool {
    let code = line.split("//").next().unwrap_or(line).trim_end();
    let is_ir = code.contains('@') || code.starts_with("define") || code.starts_with("attributes");
    line.starts_with("#include")
        || (!is_ir && (code.ends_with(';') || code.contains('{') && code.contains('(')))
}
