//! The function's IR, with a blank in each state store and its mark underneath.

use trylevel_protocol::{ExerciseLine, Focus, Mark, Severity, State};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::state::{Action, Store, saved, use_store};
use crate::widgets::{Icon, prose, severity_class, severity_icon, state_badge, tokens};

#[derive(Properties, PartialEq)]
pub struct SheetProps {
    pub lines: Vec<ExerciseLine>,
    pub answers: Vec<Option<i32>>,
    /// Empty until the answers have been checked.
    pub marks: Vec<Mark>,
    /// Empty unless it is on show.
    pub solution: Vec<State>,
}

#[component]
pub fn Sheet(SheetProps { lines, answers, marks, solution }: &SheetProps) -> Html {
    let (store, mut blanks) = (use_store(), 0..);
    let line = |line: &ExerciseLine| match line {
        ExerciseLine::Given(line) => {
            let anchor = line.anchor.clone();
            let onpointerenter =
                store.on(move |_| Action::Point(Some(Focus::Item(anchor.clone()))));
            html! {
                <div class={classes!("exercise-line", store.lights(&line.anchor).then_some("lit"))} {onpointerenter}>
                    <code>{tokens(&line.tokens)}</code>{line.badge.map(state_badge)}
                </div>
            }
        }
        ExerciseLine::Blank(place) => {
            let index = blanks.next().unwrap_or_default();
            let answer = answers.get(index).copied().flatten();
            blank(&store, index, place, answer, marks.get(index), solution.get(index))
        }
    };
    html! {
        <div class="exercise-sheet" onpointerleave={store.on(|_| Action::Point(None))}>{for lines.iter().map(line)}</div>
    }
}

fn blank(
    store: &Store,
    index: usize,
    place: &str,
    answer: Option<i32>,
    mark: Option<&Mark>,
    solution: Option<&State>,
) -> Html {
    let oninput = store.on(move |event: InputEvent| {
        let number = event.target_unchecked_into::<HtmlInputElement>().value().parse().ok();
        Action::Answer { blank: index, number }
    });
    let is_wrong = mark.is_some_and(Mark::is_wrong);
    html! {
        <div>
            <label class="exercise-line exercise-blank">
                <code>{"  "}<span class="t-keyword">{"store"}</span>{" "}<span class="t-type">{"i32"}</span>{" "}</code>
                // The value is set only at first, so that a lone minus sign is not wiped while it is typed.
                <input
                    type="number"
                    required=true
                    min="-999"
                    max="9999"
                    aria-label={format!("State stored {}", place.replace('`', ""))}
                    aria-invalid={is_wrong.to_string()}
                    ~defaultValue={answer.map(|state| state.to_string()).unwrap_or_default()}
                    {oninput}
                />
                <code>{", "}<span class="t-type">{"ptr"}</span>{" record.state"}</code>
                if mark == Some(&Mark::Right) { <span class="exercise-right">{Icon::Tick.html()}{"right"}</span> }
                if let Some(State(number)) = solution {
                    <span class="exercise-solution">{format!("The compiler stores {number}")}</span>
                }
            </label>
            {mark.and_then(|mark| remark(store, mark))}
        </div>
    }
}

fn remark(store: &Store, mark: &Mark) -> Option<Html> {
    let says = |verdict: &str, why: &str| html! { <p><strong>{verdict}{". "}</strong>{why}</p> };
    let (severity, content) = match mark {
        Mark::Right => return None,
        Mark::Harmless => (
            Severity::Note,
            says(
                "Right as well",
                "The compiler stores another number, but no throw from a call can tell the two apart.",
            ),
        ),
        Mark::NoSuchState => {
            (Severity::Error, says("No such state", "This function has no state with that number."))
        }
        Mark::NotTested { is_reached: false } => (
            Severity::Warning,
            says(
                "Not tested",
                "The compiler stores another number, and no way was found to reach this store.",
            ),
        ),
        Mark::NotTested { is_reached: true } => (
            Severity::Warning,
            says(
                "Not tested",
                "The compiler stores another number, and not every throw that could tell them apart could be tried.",
            ),
        ),
        Mark::Wrong { story, verdict, explanation, scenario } => {
            let (store, scenario) = (store.clone(), scenario.clone());
            let onclick = move |_| {
                let run = saved(scenario.clone(), None);
                store.change(|settings| (settings.run, settings.tab) = (run, Some("run".into())));
            };
            let content = html! {
                <>
                    <p><strong>{prose(verdict)}{". "}</strong>{prose(story)}{" "}{prose(explanation)}</p>
                    <button type="button" {onclick}>{Icon::Play.html()}{"Watch it"}</button>
                </>
            };
            (Severity::Error, content)
        }
    };
    Some(
        html! { <div class={classes!("notice", severity_class(severity))}>{severity_icon(severity)}{content}</div> },
    )
}
