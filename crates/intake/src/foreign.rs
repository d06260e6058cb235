//! Names input that is not textual IR at all.

use crate::notice;
use crate::recipe;
use trylevel_protocol::{Notice, Severity};
use trylevel_source::{Kind, has_ir};

/// `None` for IR, and for anything else that the reader's own messages will explain better.
pub(crate) fn recognise(text: &str) -> Option<Notice> {
    let error = |message: &str| notice(Severity::Error, message);
    let with_command =
        |message, command: &str| Notice { command: Some(command.into()), ..error(message) };
    // Bytes that are not UTF-8 have become U+FFFD by now.
    if text.starts_with("BC\u{FFFD}") || text.starts_with("\u{FFFD}\u{FFFD}\u{17}\u{B}") {
        let message = "This is LLVM bitcode, which does not survive being copied as text. Open the file itself, or convert it with this command.";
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
    let kind = Kind::of(text);
    if kind == Kind::Ir {
        return None;
    }

    let mut lines = text.lines().map(str::trim);
    let Some(first) = lines.find(|line| !line.is_empty() && !line.starts_with(';')) else {
        let message =
            "There is no IR here yet. Paste some, or make it from C or C++ with this command.";
        return Some(recipe::for_any_source(notice(Severity::Note, message)));
    };
    if first.starts_with("https://") || first.starts_with("http://") {
        let message = "This is an address, and trylevel fetches nothing. Open it in a browser, and copy the IR from there.";
        Some(error(message))
    } else if kind == Kind::Assembly {
        let message = "This is assembly, and trylevel starts from the LLVM IR that comes before it. Add `-emit-llvm`, as this command does.";
        Some(recipe::for_any_source(error(message)))
    } else if kind == Kind::Rust {
        let message = "This is Rust source, and trylevel reads the LLVM IR that a compiler makes of it. This command writes `f.ll`.";
        Some(with_command(message, recipe::RUSTC_COMMAND))
    } else if let Kind::Source(language) = kind {
        let name = language.name();
        let message = format!(
            "This is {name} source, and LLVM IR was expected. The `trylevel` command compiles it if the file's name ends in `.c` or `.cpp`. If it includes no headers, this command or the link also gives its IR."
        );
        Some(recipe::for_source(error(&message), language, text))
    } else {
        None
    }
}
