//! Each example's IR is what clang makes of its source.

use std::path::Path;
use std::process::Command;

use expect_test::expect_file;
use trylevel_gallery::EXAMPLES;
use trylevel_intake::CLANG_COMMAND;
use trylevel_link::{Eh, Target};

/// Line tables link the source pane to the IR. The rest keeps this machine out of the output.
const GALLERY_FLAGS: &str = "-gline-tables-only -fdebug-compilation-dir=. -fno-ident";

#[test]
#[ignore = "needs LLVM 22"]
fn the_ir_is_clangs() {
    for example in EXAMPLES.iter().filter(|example| !example.about.handwritten) {
        let folder =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("entries").join(example.files.folder);
        let recommended = CLANG_COMMAND.trim_start_matches("clang").trim_end_matches("f.cpp");
        let compile = example.about.settings.compile;
        let target = match compile.target {
            Target::Win32 => "",
            Target::Emscripten => "--target=wasm32-unknown-emscripten",
            Target::WasmExceptions => "--target=wasm32-unknown-emscripten -fwasm-exceptions",
        };
        let eh = if compile.eh == Some(Eh::A) { "-fasync-exceptions" } else { "" };
        let flags = [recommended, GALLERY_FLAGS, target, eh].join(" ");
        let output = Command::new("clang-22")
            .current_dir(&folder)
            .args(flags.split_whitespace())
            .args([example.files.source_name, "-o", "-"])
            .output()
            .expect("clang-22 is installed");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        expect_file![folder.join("ir.ll")].assert_eq(&String::from_utf8_lossy(&output.stdout));
    }
}
