//! The Exercises menu: setting the program on view as an exercise, and the way to marking.

use trylevel_link::{Exercise, Prediction};
use trylevel_protocol::{Answer, ExerciseLine, Question, RunQuestion, Scenario};
use yew::prelude::*;

use crate::address::TOO_LARGE;
use crate::engine::{use_overview, use_reply};
use crate::state::{Action, Work, is_fixed, saved, scenario, use_store, use_text};
use crate::widgets::{Segmented, copyable, labels, prose, save_as_file, url};

#[component]
pub fn Exercises() -> Html {
    let (store, ir) = (use_store(), use_text());
    let function = use_overview().selected_function().map(|function| function.name.clone());
    let (predicts, has_solution) = (use_state_eq(|| false), use_state_eq(|| true));
    let question = if *predicts {
        // The task is what the source prints, so no store is switched off.
        let scenario = Scenario { switches: Vec::new(), ..scenario(&store.settings().run) };
        Question::Run(RunQuestion { scenario, ..RunQuestion::default() })
    } else {
        Question::Exercise
    };
    let reply = use_reply(Some(question.clone())).filter(|reply| reply.question == question);
    let task = reply.map(|reply| task(&reply.answer));

    let offer = |(task, prediction): &(String, Option<Prediction>)| {
        let exercise = Exercise {
            prediction: prediction.clone(),
            no_solution: !*has_solution,
            fixed: true,
            ..Exercise::default()
        };
        let work = Work { ir: ir.clone(), ..store.work.clone() };
        let work = work
            .with(|it| {
                (it.exercise, it.function, it.size) = (Some(exercise), function.clone(), None)
            })
            .as_exercise();
        let Some(link) = url(&work) else { return html! { <p>{TOO_LARGE}</p> } };
        html! {
            <>
                <p class="lead">{prose(task)}</p>
                {copyable(&store, "Link for the students", "Copy the link for the students", &link)}
                <a href={link} target="_blank" rel="noopener">{"Try it in a new tab"}</a>
                {save_as_file(&store, work)}
            </>
        }
    };
    let choose = {
        let predicts = predicts.setter();
        move |index: usize| predicts.set(index == 1)
    };
    let toggle = {
        let has_solution = has_solution.clone();
        move |_| has_solution.set(!*has_solution)
    };
    let mark = {
        let class = store.class.clone();
        store.on(move |_| Action::Mark(class.clone()))
    };
    html! {
        <div class="form exercises">
            if is_fixed(store.settings()) {
                <p class="lead">{"This program is set as an exercise already."}</p>
            } else {
                <h2>{"Set this program as an exercise"}</h2>
                <Segmented
                    label="Kind of exercise"
                    choices={labels(["Fill in the stores", "Predict the output"])}
                    chosen={usize::from(*predicts)}
                    onchange={choose}
                />
                <label class="switch">
                    <input type="checkbox" role="switch" checked={*has_solution} onchange={toggle} />
                    {"Let students check their answers and see the solution"}
                </label>
                {task.map(|task| task.as_ref().map_or_else(|why| html! { <p class="lead">{prose(why)}</p> }, offer))}
            }
            <p>{"This page cannot keep answers secret. It has no server, and anyone can paste the program into it again and see them. Use it for homework, not for exams."}</p>
            <button class="menu-item" onclick={mark}>{"Mark the links that a class has handed in…"}</button>
        </div>
    }
}

/// What the students will be asked, or why this program will not do.
fn task(answer: &Answer) -> Result<(String, Option<Prediction>), String> {
    match answer {
        Answer::Exercise(exercise) => {
            let function = &exercise.function;
            match exercise.lines.iter().filter(|it| matches!(it, ExerciseLine::Blank(_))).count() {
                0 => Err(format!("`{function}` stores no state. Choose another function.")),
                1 => Ok((format!("Students fill in the one state store of `{function}`."), None)),
                blanks => Ok((
                    format!("Students fill in the {blanks} state stores of `{function}`."),
                    None,
                )),
            }
        }
        Answer::Run(run) if run.timeline.prints => {
            let prediction =
                Prediction { run: saved(run.scenario.clone(), None), answer: String::new() };
            Ok((format!("Students say what this run prints. {}", run.story), Some(prediction)))
        }
        Answer::Run(run) => {
            Err(format!("This run prints nothing, so there is nothing to predict. {}", run.story))
        }
        Answer::Unavailable(why) => Err(why.message.clone()),
        _ => Err(String::new()),
    }
}
