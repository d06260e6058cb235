//! Asks the engine everything about a text. The pipeline's fuzz target does the same.

use trylevel_engine::Engine;
use trylevel_narration::Running;
use trylevel_protocol::*;
use trylevel_session::{Session, Stage, Subject};
use trylevel_views::{check, export, overview};

const DIFFS: [DiffKind; 5] = [
    DiffKind::Personality,
    DiffKind::Registration,
    DiffKind::States,
    DiffKind::Assembly,
    DiffKind::Emscripten,
];

/// Tries every personality, and lets the other choices take turns.
pub fn run(text: &str) {
    let (mut engine, session) = (Engine::default(), Session::new(text));
    let mut input = Input::Replace(text.to_owned());
    for (turn, &personality) in (text.len()..).zip(Personality::ALL) {
        let mut options = Options {
            personality,
            placement: Placement::ALL[turn % Placement::ALL.len()],
            syntax: Syntax::ALL[turn % 2],
            detail: Detail::ALL[turn / 2 % 2],
            compare_placement: (turn % 5 == 0).then_some(Placement::Fewest),
            compare_personality: (turn % 7 == 0).then_some(Personality::Seh3),
            emscripten: EmscriptenMode::ALL.get(turn % 5).copied(),
            ..Options::default()
        };
        let functions = overview::functions(&session, &options);
        output_is_sound(&session, &options);
        options.function = functions.get(turn % (functions.len() + 2)).map(|it| it.name.clone());
        let mut questions = questions(turn);
        if turn % 2 == 0 && runs_briefly(&session, &options) {
            questions.push(match turn % 3 {
                0 => Question::Exercise,
                _ => Question::Run(RunQuestion {
                    scenario: scenario(&options),
                    position: Position::Event(turn as u32 % 20),
                    ..RunQuestion::default()
                }),
            });
        }
        let input = std::mem::take(&mut input);
        let response = engine.respond(Request { id: 0, input, options, questions });
        if matches!(&response.answers[0], Answer::Overview(overview) if overview.functions.is_empty())
        {
            break;
        }
    }
}

pub fn questions(turn: usize) -> Vec<Question> {
    let diff = |kind| DiffQuestion {
        window: Window::AroundFirstChange,
        row_limit: 150,
        ..DiffQuestion::whole(kind)
    };
    let mut questions = vec![Question::Overview, Question::EmbeddedSource, Question::Advice];
    questions.extend(DIFFS.map(|kind| Question::Diff(diff(kind))));
    questions.extend([
        Question::StoreCounts,
        Question::SourceMarks("{\n".repeat(200)),
        Question::Tables { around: None },
        Question::Graph(GraphPart::Index(0)),
    ]);
    questions.extend(Target::SCHEMES[1..].iter().map(|&shown| {
        Question::Targets(TargetsQuestion { shown, has_wasm_exceptions: false, others: Vec::new() })
    }));
    questions.push(match turn % 4 {
        0 => Question::PersonalityComparison,
        1 => Question::Export(ExportQuestion::Function(DIFFS[turn % 5], Side::Right)),
        _ => Question::Export(ExportQuestion::Function(DIFFS[turn % 5], Side::Left)),
    });
    questions
}

fn scenario(options: &Options) -> Scenario {
    Scenario { entry: options.function.clone(), ..Scenario::default() }
}

/// Runs the default scenario a little way, narrating it, and says whether it came to an end.
fn runs_briefly(session: &Session, options: &Options) -> bool {
    const STEPS: u32 = 3000;
    let Ok(subject) = Subject::of(session, options) else { return false };
    let Ok(mut running) = Running::prepare(&subject, &scenario(options)) else { return false };
    running.limit_steps(STEPS);
    running.summary(true, |_| {}).0.steps < STEPS
}

fn errors(problems: &[Problem]) -> Vec<&Problem> {
    problems.iter().filter(|problem| problem.severity == Severity::Error).collect()
}

/// If the text has no error, neither has the IR that the pass makes of it, and the checker agrees
/// with every store that the pass has placed.
fn output_is_sound(session: &Session, options: &Options) {
    export::assembly(session, options);
    if session.reading.form != Form::Funclets
        || !errors(&overview::messages(session, options).1).is_empty()
    {
        return;
    }
    let output = export::ir(session, options, Stage::States);
    let reading = trylevel_ir::read(&*output);
    let mut faults = reading.diagnostics;
    faults.extend(trylevel_ir::verify(&reading.module));
    faults.retain(|found| found.is_error());
    assert!(faults.is_empty(), "{faults:?} with {options:?} in\n{output}");

    let checked = check::check(session, options, false).expect("the form is today's");
    let is_our_fault =
        checked.functions.iter().any(|it| !it.passed && it.summary.ends_with("after the pass"));
    assert!(!is_our_fault, "{:?} with {options:?} in\n{output}", errors(&checked.problems));
}
