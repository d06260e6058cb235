//! How to make IR by hand: a command, and a Compiler Explorer link that runs it.
//!
//! This is for text that arrives where IR was expected. The `source` crate has trylevel's own way.

use base64::Engine;
use std::fmt::Write;
use trylevel_protocol::{Notice, Severity, WebLink};
use trylevel_source::Language;

macro_rules! flags {
    () => {
        "--target=i686-pc-windows-msvc -fms-extensions -O1 -fno-inline -fno-discard-value-names \
         -Xclang -disable-lifetime-markers -g0 -S -emit-llvm"
    };
}

/// Gives a quarter fewer lines than `-O0` and keeps every handler, which plain `-O1` does not.
pub const CLANG_COMMAND: &str = concat!("clang ", flags!(), " f.cpp");

pub(crate) const RUSTC_COMMAND: &str =
    "rustc --target i686-pc-windows-msvc --crate-type lib -C opt-level=1 --emit llvm-ir f.rs";

/// Servers refuse an address much over 8 KB.
const LONGEST_SESSION: usize = 5500;

const SAMPLE: &str =
    "struct Guard { ~Guard(); };\nvoid step();\n\nvoid f() {\n  Guard guard;\n  step();\n}\n";

pub fn how_to_get_ir() -> Notice {
    let message = "trylevel compiles C and C++ by itself, with small headers of its own. To make IR \
        with your own clang, use this command. It needs no Windows SDK if the source includes no headers.";
    for_any_source(crate::notice(Severity::Note, message))
}

pub(crate) fn for_any_source(notice: Notice) -> Notice {
    let link = explorer_link("Open Compiler Explorer with these flags", Language::Cxx, SAMPLE);
    Notice { command: Some(CLANG_COMMAND.into()), link, ..notice }
}

pub(crate) fn for_source(notice: Notice, language: Language, source: &str) -> Notice {
    let command = match language {
        Language::C => CLANG_COMMAND.trim_end_matches('p').into(),
        Language::Cxx => CLANG_COMMAND.into(),
    };
    let link =
        explorer_link("Compile this source in Compiler Explorer", language, source).or_else(|| {
            explorer_link(
                "Open Compiler Explorer with these flags (the source is too long for a link)",
                language,
                "",
            )
        });
    Notice { command: Some(command), link, ..notice }
}

fn explorer_link(label: &str, language: Language, source: &str) -> Option<WebLink> {
    let (language, compiler) = match language {
        Language::C => ("c", "cclang2210"),
        Language::Cxx => ("c++", "clang2210"),
    };
    if source.len() > LONGEST_SESSION {
        return None;
    }
    // Compiler Explorer wants its JSON in ASCII.
    let mut quoted = String::new();
    for unit in serde_json::to_string(source).ok()?.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => quoted.push(byte.into()),
            _ => _ = write!(quoted, "\\u{unit:04x}"),
        }
    }
    let (options, filters) =
        (flags!(), r#"{"directives":false,"commentOnly":false,"demangle":false}"#);
    let session = format!(
        r#"{{"sessions":[{{"id":1,"language":"{language}","source":{quoted},"compilers":[{{"id":"{compiler}","options":"{options}","filters":{filters}}}]}}]}}"#
    );
    (session.len() <= LONGEST_SESSION).then(|| {
        let state = base64::engine::general_purpose::STANDARD.encode(session);
        WebLink { label: label.into(), url: format!("https://godbolt.org/clientstate/{state}") }
    })
}
