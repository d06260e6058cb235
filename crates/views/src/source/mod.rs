//! The states, shown on the user's own C or C++.
//!
//! Every mark is read from the IR after the last stage, and placed by its line information. The
//! text of the source decides only how a mark is laid out.

mod bands;
mod calls;
mod function;
mod ghosts;
mod text;

use rustc_hash::FxHashMap;
use trylevel_ir::GlobalId;
use trylevel_protocol::{MarkShape, SourceMark, SourceMarks};
use trylevel_session::{Subject, debug_info};

use crate::explain::Explainer;
use crate::text::count;
use function::Function;
use text::Text;

/// The editor goes through all the marks at each key.
const MOST_MARKS: usize = 3000;

pub fn marks(subject: &Subject, source: &str) -> SourceMarks {
    let (text, mut all) = (Text::new(source), SourceMarks::default());
    if text.renumbers_lines() {
        all.left_out =
            Some("No states are shown here, because `#line` renumbers the lines.".into());
        return all;
    }

    let explainer = Explainer::of(subject);
    let mut without_line = 0;
    for (id, versions) in written_functions(subject) {
        let index = all.functions.len() as u32;
        let Some(function) = Function::new(&explainer, &text, id, index) else { continue };
        let (ghosts, calls) = (ghosts::of(&function, versions), calls::of(&function));
        without_line += ghosts.without_line + calls.without_line;
        all.marks.extend([ghosts.marks, calls.marks, bands::of(&function)].into_iter().flatten());
        all.functions.push(explainer.module.globals[id].name.plain().into());
        if all.marks.len() > MOST_MARKS {
            all.marks.truncate(MOST_MARKS);
            all.left_out = Some(format!(
                "This source is large, so only {MOST_MARKS} marks are shown, starting with the chosen function's."
            ));
            break;
        }
    }
    if without_line > 0 {
        all.left_out.get_or_insert(format!(
            "The IR gives no line of this source for {}, which only the other tabs show.",
            count(without_line, "more instruction")
        ));
    }
    bands::assign_lanes(&mut all.marks);
    all.marks.sort_by_key(reading_order);
    all
}

/// The marks of one kind in one function.
#[derive(Default)]
struct Found {
    marks: Vec<SourceMark>,
    /// How many instructions have none for lack of a line, as when the optimiser has merged two.
    without_line: usize,
}

/// The functions that the source spells out, the one on view first. A template's lines can show only
/// one of its instances, so each function comes with the number of those that it stands for.
fn written_functions(subject: &Subject) -> Vec<(GlobalId, usize)> {
    let stored = subject.stored();
    let mut written = FxHashMap::<_, Vec<GlobalId>>::default();
    for id in stored.definitions().filter(|&id| debug_info::is_in_main_file(&stored.module, id)) {
        let Some(subprogram) = debug_info::subprogram(&stored.module, id) else { continue };
        let name = subprogram.string("name").unwrap_or_default();
        // The body of a `__finally` is flagged as the compiler's own too, but it has no name.
        let is_made_up =
            subprogram.field("flags").is_some_and(|it| it.contains("DIFlagArtificial"));
        if !is_made_up || name.is_empty() {
            let template = name.split('<').next().unwrap_or_default().to_owned();
            written.entry((subprogram.number("line"), template)).or_default().push(id);
        }
    }
    let shown = |versions: Vec<GlobalId>| {
        let has_states =
            |id: &&GlobalId| subject.pipeline.facts(**id, subject.options.placement).is_some();
        let on_view = versions.iter().find(|&&id| id == subject.function);
        Some((*on_view.or_else(|| versions.iter().find(has_states))?, versions.len()))
    };
    let mut functions: Vec<_> = written.into_values().filter_map(shown).collect();
    functions.sort_by_key(|&(id, _)| (id != subject.function, id));
    functions
}

fn reading_order(mark: &SourceMark) -> (u32, u8) {
    let within_line = match mark.shape {
        MarkShape::Ghost { below: false, .. } => 0,
        MarkShape::Calls { .. } => 1,
        MarkShape::Band { .. } => 2,
        MarkShape::Ghost { below: true, .. } => 3,
    };
    (mark.line, within_line)
}
