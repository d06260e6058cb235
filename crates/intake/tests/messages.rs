//! What is said of faulty IR. Each `messages/NAME.ll` has its messages in `NAME.txt`, which
//! `UPDATE_EXPECT=1 cargo test` rewrites.

mod common;

use std::path::Path;
use trylevel_intake::take;

#[test]
fn each_fault_is_located_explained_and_given_a_mend() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/messages");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "ll")) {
        let text = std::fs::read_to_string(&path).unwrap();
        let intake = take(&text);
        expect_test::expect_file![path.with_extension("txt")].assert_eq(&common::messages(&intake));
        assert!(intake.diagnostics.iter().all(|found| found.help.is_some()), "{path:?}");
        assert_eq!(trylevel_ir::print::module(&intake.module), text);

        // Trouble stays local, and no later stage can meet it.
        assert!(
            intake.module.body(intake.module.global_named("sound").unwrap()).is_some(),
            "{path:?}"
        );
        let errors = intake.diagnostics.iter().filter(|found| found.is_error());
        assert!(
            errors.filter_map(|error| error.function).all(|id| intake.module.body(id).is_none())
        );
    }
}
