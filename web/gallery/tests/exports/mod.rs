//! Whatever a Copy or Download button gives, on either side and for every example, LLVM accepts.

use std::collections::BTreeMap;

use trylevel_gallery::{Example, examples};
use trylevel_protocol::{DiffKind, ExportQuestion, Form, Options, Personality, Side, Syntax};
use trylevel_session::Session;
use trylevel_testkit::llvm;
use trylevel_views::{export, overview};

/// Every distinct file that the buttons give for an example, each with one way to get it.
fn exports(example: &Example) -> BTreeMap<String, (DiffKind, String)> {
    use DiffKind::*;
    let session = Session::new(example.files.ir);
    let (kinds, personalities): (&[_], &[_]) = match session.reading.form {
        Form::Wasm => (&[Emscripten], &[self::Personality::AsWritten]),
        // Its tabs show no diff, and so have no such buttons.
        Form::Win64 => return BTreeMap::new(),
        Form::Itanium => (&[Emscripten], &[self::Personality::AsWritten]),
        Form::Of2015 => (&[Registration, States, Assembly], &[self::Personality::AsWritten]),
        _ => (&[Personality, Registration, States, Assembly], self::Personality::ALL),
    };
    let mut files = BTreeMap::new();
    for (&personality, &syntax) in personalities.iter().zip(Syntax::ALL.iter().cycle()) {
        let options = Options { personality, syntax, ..Options::default() };
        for function in overview::offered_functions(&session, &options) {
            let options = Options { function: Some(function.name), ..options.clone() };
            for (&kind, side) in
                kinds.iter().flat_map(|kind| [(kind, Side::Left), (kind, Side::Right)])
            {
                for question in
                    [ExportQuestion::Function(kind, side), ExportQuestion::Module(kind, side)]
                {
                    let how = format!(
                        "{} {question:?} {personality:?} {:?}",
                        example.files.folder, options.function
                    );
                    let file = export::export(&session, &options, question);
                    files.insert(
                        file.unwrap_or_else(|why| panic!("{how}: {why:?}")).text,
                        (kind, how),
                    );
                }
            }
        }
    }
    files
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_accepts_whatever_is_copied_or_downloaded() {
    let mut refusals = Vec::new();
    for (text, (kind, how)) in examples().iter().flat_map(exports) {
        let outcome = match kind {
            DiffKind::Assembly => llvm::assemble(&text).map(drop),
            _ => llvm::verify(&text),
        };
        refusals.extend(outcome.err().map(|error| format!("{how}: {error}")));
    }
    assert!(refusals.is_empty(), "{} refused:\n{}", refusals.len(), refusals.join("\n"));
}
