//! Each example's IR is what clang makes of its source.

mod exports;

use std::path::Path;
use std::process::Command;

use expect_test::expect_file;
use trylevel_gallery::{Example, examples};
use trylevel_intake::CLANG_COMMAND;
use trylevel_link::{Eh, Target};
use trylevel_source::{Exceptions, Job, Language, Optimisation, Settings};

/// Line tables link the source pane to the IR. The rest keeps this machine out of the output.
const GALLERY_FLAGS: &str = "-gline-tables-only -fdebug-compilation-dir=. -fno-ident";

#[test]
#[ignore = "needs LLVM 22"]
fn the_ir_is_clangs() {
    for example in examples().iter().filter(|example| !example.about.handwritten) {
        let folder =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("entries").join(example.files.folder);
        let is_lesson = example.about.lesson.is_some();
        let arguments = if is_lesson { as_the_page_does(example) } else { as_recommended(example) };
        let output = Command::new("clang-22")
            .current_dir(&folder)
            .args(arguments)
            .output()
            .expect("clang-22 is installed");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        expect_file![folder.join("ir.ll")].assert_eq(&String::from_utf8_lossy(&output.stdout));
    }
}

fn as_recommended(example: &Example) -> Vec<String> {
    let recommended = CLANG_COMMAND.trim_start_matches("clang").trim_end_matches("f.cpp");
    let compile = example.about.settings.compile;
    let target = match compile.target {
        Target::Win32 => "",
        Target::Win64 => "--target=x86_64-pc-windows-msvc",
        Target::Linux => "--target=x86_64-unknown-linux-gnu",
        Target::Emscripten => "--target=wasm32-unknown-emscripten",
        Target::WasmExceptions => "--target=wasm32-unknown-emscripten -fwasm-exceptions",
    };
    let eh = if compile.eh == Some(Eh::A) { "-fasync-exceptions" } else { "" };
    let flags = [recommended, GALLERY_FLAGS, target, eh].join(" ");
    flags
        .split_whitespace()
        .chain([example.files.source_name, "-o", "-"])
        .map(String::from)
        .collect()
}

/// A lesson includes the teaching headers, and names blocks that an edit must not rename.
fn as_the_page_does(example: &Example) -> Vec<String> {
    let (source, file) = (example.files.source, example.files.source_name);
    let settings = Settings {
        language: if file.ends_with(".c") { Language::C } else { Language::Cxx },
        optimisation: Optimisation::O1,
        exceptions: Exceptions::Synchronous,
    };
    Job { settings, source, file, include: "../../../../crates/source/include" }.arguments("-")
}
