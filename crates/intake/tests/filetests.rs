//! What the reader, the verifier and intake's own checks say of each file in `filetests`.

use trylevel_intake::take;
use trylevel_ir::print;
use trylevel_testkit::filetest::{self, File, Findings, Message};

#[test]
fn each_fault_is_located_explained_and_given_a_mend() {
    filetest::run("tests/filetests", said_of);
}

fn said_of(file: &File) -> Findings {
    let intake = take(&file.input);
    assert_eq!(print::module(&intake.module), file.input);

    let mut findings = Findings::default();
    for found in &intake.diagnostics {
        let help = found.help.as_ref().expect("every message should suggest a mend");
        findings.messages.push(Message {
            span: found.span.range(),
            kind: format!("{:?}", found.severity).to_lowercase(),
            text: format!("{}\nhelp: {help}", found.message),
        });
        findings.messages.extend(found.related.iter().map(|(span, label)| Message {
            span: span.range(),
            kind: "related".into(),
            text: label.clone(),
        }));
    }
    for notice in &intake.notices {
        findings.output += &format!("{:?}: {}\n", notice.severity, notice.message);
    }

    // Trouble stays local, and no later stage can meet it.
    let errors = intake.diagnostics.iter().filter(|found| found.is_error());
    assert!(errors.filter_map(|error| error.function).all(|id| intake.module.body(id).is_none()));
    assert!(intake.module.global_named("sound").is_none_or(|id| intake.module.body(id).is_some()));
    findings
}
