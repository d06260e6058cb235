//! No text makes the engine fall over.

mod drill;
mod names;

use std::path::Path;
use trylevel_ir::MAX_NESTING;
use trylevel_testkit::generate::{Shape, scramble, shape};
use trylevel_testkit::{check_all, pasted, seeds};

fn lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

#[test]
fn the_samples_and_edits_of_them() {
    let mut originals: Vec<String> =
        pasted::names().iter().map(|name| lossy(&pasted::bytes(name))).collect();
    originals.extend(Shape::ALL.map(|it| shape(it, 3)));
    check_all(seeds(2 * originals.len() as u64), |&seed| {
        let (turn, round) = (seed as usize % originals.len(), seed / originals.len() as u64);
        let edits = 0..round.min(1 + seed % 3);
        drill::run(
            &edits.fold(originals[turn].clone(), |text, edit| scramble(&text, seed * 3 + edit)),
        );
        Ok(())
    });
}

/// Each file there once caused a panic or unsound output.
#[test]
fn what_fuzzing_found() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/robustness/found");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path().display().to_string());
    check_all(paths, |path| {
        drill::run(&lossy(&std::fs::read(path).unwrap()));
        Ok(())
    });
}

fn on_stack_of(bytes: usize, text: String) {
    let thread = std::thread::Builder::new().stack_size(bytes).spawn(move || drill::run(&text));
    thread.unwrap().join().unwrap();
}

/// A browser gives wasm a stack of 1 MiB. This one is a tenth of that, so a recursion would not
/// have to go far, and a debug build's frames are the larger ones.
#[test]
fn depth_costs_no_stack() {
    let deep = [Shape::Blocks, Shape::NestedCleanups, Shape::NestedCatches, Shape::NestedLoops];
    check_all(deep, |&it| {
        on_stack_of(96 << 10, shape(it, 700));
        Ok(())
    });
}

#[test]
fn the_deepest_nesting_allowed_fits_the_stack_of_wasm() {
    let depth = MAX_NESTING as usize - 1;
    let array = format!("{}i8{}", "[1 x ".repeat(depth), "]".repeat(depth));
    let sum = format!(
        "{}ptrtoint (ptr @array to i32){}",
        "add (i32 1, i32 ".repeat(depth),
        ")".repeat(depth)
    );
    let text = format!(
        "@array = global {array} zeroinitializer\n@sum = global i32 {sum}\n\
         define i32 @main() {{\n  %copy = load {array}, ptr @array\n  ret i32 {sum}\n}}\n"
    );
    assert_eq!(trylevel_intake::take(&text).diagnostics, []);
    on_stack_of(1 << 20, text);
    let copy = "define void @copy(ptr %to) {\n  %all = load %t10000, ptr @deep\n  store %t10000 %all, ptr %to\n  ret void\n}\n";
    on_stack_of(1 << 20, shape(Shape::NestedStructs, 10_000) + copy);
}
