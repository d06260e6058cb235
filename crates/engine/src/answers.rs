//! Which view answers which question.

use trylevel_narration as narration;
use trylevel_protocol::{Answer, Options, Question, Unavailable};
use trylevel_session::{Subject, debug_info};
use trylevel_views::{advice, diff, export, graph, overview, source, tables};

use crate::Version;

/// `shown` is `current`, unless an error in that is in the way.
pub(crate) fn answer(
    current: &Version,
    shown: &Version,
    options: &Options,
    question: &Question,
) -> Result<Answer, Unavailable> {
    let Version { session, runs, .. } = shown;
    let subject = || Subject::of(session, options);
    Ok(match question {
        Question::Overview => {
            Answer::Overview(overview::overview(&current.session, session, options))
        }
        Question::EmbeddedSource => {
            let source = debug_info::embedded_source(&session.reading.input.module);
            let (name, text) = source.ok_or("This IR does not embed its source.")?;
            Answer::EmbeddedSource(trylevel_protocol::File { name, text })
        }
        Question::HowToGetIr => Answer::HowToGetIr(trylevel_intake::how_to_get_ir()),
        Question::Advice => Answer::Advice(advice::advice(&subject()?)),
        Question::SourceMarks(text) => Answer::SourceMarks(source::marks(&subject()?, text)),
        Question::Diff(question) => Answer::Diff(diff::diff(&subject()?, question)?),
        Question::StoreCounts => Answer::StoreCounts(diff::store_counts(&subject()?)),
        Question::Tables { around } => Answer::Tables(tables::tables_around(&subject()?, *around)?),
        Question::PersonalityComparison => {
            Answer::PersonalityComparison(tables::compare_personalities(&subject()?)?)
        }
        Question::Graph(part) => Answer::Graph(graph::graph(&subject()?, part)?),
        Question::Run(question) => Answer::Run(narration::run(&subject()?, runs, question)?.into()),
        Question::RunSummary(scenario) => {
            Answer::RunSummary(narration::run_summary(&subject()?, scenario)?)
        }
        Question::Quiz((run, quiz)) => Answer::Quiz(narration::quiz(&subject()?, run, quiz)?),
        Question::Exercise => Answer::Exercise(narration::exercise(&subject()?)?),
        Question::Marks(answers) => Answer::Marks(narration::marks(&subject()?, answers)?),
        Question::Homework(question) => Answer::Homework(narration::homework(question)?),
        Question::Export(question) => Answer::Export(export::export(session, options, *question)?),
        Question::Targets(asked) => {
            Answer::Targets(shown.others.targets(&subject()?, shown.source.as_deref(), asked))
        }
        Question::About(asked) => {
            Answer::About(shown.others.answer(options, shown.source.as_deref(), asked)?.into())
        }
    })
}
