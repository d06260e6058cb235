//! The second run of clang, for the bases of classes that the source catches and never throws.

use trylevel_source::{Job, bases};

use super::Clang;
use crate::state::{News, Problems};

/// Hands on the IR, with a note of any bases that it lacks. If the second run fails the IR stays as
/// it is, and the Run tab says which bases it does not know.
pub(super) fn complete(clang: &Clang, job: Job, ir: String, problems: Problems) {
    if !bases::are_missing(&ir) {
        return clang.tell.emit(News::Compiled(ir, problems));
    }
    let (tell, mut arguments) = (clang.tell.clone(), job.arguments("-"));
    arguments.extend(bases::FLAGS.map(String::from));
    clang.run(arguments, job.file, job.source.as_bytes(), move |output| {
        let noted = format!("{ir}{}", bases::note(&ir, &output.stdout));
        tell.emit(News::Compiled(noted, problems.clone()));
    });
}
