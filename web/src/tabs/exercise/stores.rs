//! The exercise "fill in the stores", whose mark for a wrong number is the throw that goes wrong.

use trylevel_protocol::{Answer, Badge, BadgeRole, ExerciseLine, Mark, Question, StateNode};
use yew::prelude::*;

use super::footer::{Footer, check};
use super::sheet::Sheet;
use crate::engine::use_reply;
use crate::state::{answers, hides_solution, use_store};
use crate::widgets::{prose, state_badge, unavailable};

const FORM: &str = "exercise-stores";

#[component]
pub fn FillInStores() -> Html {
    let store = use_store();
    let saved = store.settings().exercise.clone().unwrap_or_default();
    let asked = (saved.checked && !saved.no_solution).then(|| Question::Marks(answers(&saved)));
    let (reply, marks) = (use_reply(Some(Question::Exercise)), use_reply(asked.clone()));
    let exercise = match reply.as_ref().map(|reply| &reply.answer) {
        Some(Answer::Exercise(exercise)) => exercise,
        Some(Answer::Unavailable(why)) => return unavailable(&store, why),
        _ => return Html::default(),
    };
    let marks = match marks
        .as_ref()
        .filter(|marks| Some(&marks.question) == asked.as_ref())
        .map(|it| &it.answer)
    {
        Some(Answer::Marks(marks)) => marks.clone(),
        _ => Vec::new(),
    };

    let blanks =
        exercise.lines.iter().filter(|line| matches!(line, ExerciseLine::Blank(_))).count();
    let missing =
        (0..blanks).filter(|&index| saved.answers.get(index).copied().flatten().is_none()).count();
    let solution =
        if hides_solution(store.settings()) { Vec::new() } else { exercise.solution.clone() };
    html! {
        <div class="exercise">
            <p class="exercise-task">
                {"Which state must each store in "}<code>{&exercise.function}</code>
                {" write? When a call throws, the runtime starts from the number that was stored last."}
            </p>
            <form id={FORM} class="exercise-body" onsubmit={check(&store, blanks)}>
                <Sheet key={format!("{:?}", saved.task)} lines={exercise.lines.clone()} answers={saved.answers} marks={marks.clone()} {solution} />
                <aside aria-label="The states" tabindex="0"><h2>{"The states"}</h2>{tree(&exercise.tree)}</aside>
            </form>
            <Footer form={FORM} result={Html::from(result(&marks, missing))} />
        </div>
    }
}

fn tree(tree: &[StateNode]) -> Html {
    const DEEPEST_INDENT: u32 = 8;
    let node = |node: &StateNode| {
        html! {
            <li aria-level={(node.depth + 1).to_string()}>
                {for (0..node.depth.min(DEEPEST_INDENT)).map(|_| html! { <span class="indent" /> })}
                {state_badge(Badge { state: node.state, role: BadgeRole::Pad })}
                <div><strong>{prose(&node.title)}</strong><p>{prose(&node.unwinding)}</p></div>
            </li>
        }
    };
    html! { <ul class="exercise-tree">{for tree.iter().map(node)}</ul> }
}

fn result(marks: &[Mark], missing: usize) -> String {
    let count = |is_it: fn(&Mark) -> bool| marks.iter().filter(|&mark| is_it(mark)).count();
    let (right, wrong) = (count(Mark::counts_as_right), count(Mark::is_wrong));
    match marks.len() {
        0 if missing > 0 => format!("{missing} to fill in."),
        0 => String::new(),
        all if right == all => "All right. Every throw does what it should.".into(),
        all if right + wrong == all => format!("{right} of {all} right."),
        all => format!("{right} of {all} right, and {} not tested.", all - right - wrong),
    }
}
