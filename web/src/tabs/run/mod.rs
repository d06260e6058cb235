//! The Run tab: throw an exception and watch it travel.
//!
//! The link holds the scenario and the step, and the engine is asked for that one step. Nothing here
//! knows how exceptions work.

mod code;
mod drawing;
mod on_source;
mod panels;
mod presenting;
mod rules;
mod scenario;
mod transport;
mod what_if;

use std::rc::Rc;

use code::CodePanel;
use drawing::StackPanel;
use panels::{Log, Output};
use presenting::Presenting;
pub use presenting::is_presenting;
use scenario::ScenarioForm;
use transport::{Move, Transport};
use trylevel_protocol::{Answer, Now, Position, Question, Run, RunQuestion, Scenario, Severity};
use web_sys::{FocusOptions, HtmlElement};
use what_if::{SwitchForm, Verdict};
use yew::prelude::*;

use crate::engine::use_reply;
use crate::glue;
use crate::state::{Action, Store, answers, saved, scenario, use_store};
use crate::widgets::{Popover, advice, prose, severity_icon, unavailable};

/// An answer of the engine's. Comparing it by identity keeps redrawing cheap.
#[derive(Clone)]
pub struct Shown(Rc<Run>);

impl PartialEq for Shown {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Properties, PartialEq)]
pub struct RunProps {
    pub run: Shown,
}

#[component]
pub fn RunView() -> Html {
    let store = use_store();
    // The timeline asks for an event, and only the answer tells which step that is.
    let sought_event = use_state_eq(|| None);
    let kept = &store.settings().run;
    let position =
        sought_event.map(Position::Event).or(kept.step.map(Position::Step)).unwrap_or_default();
    let answers =
        store.settings().exercise.as_ref().filter(|it| it.prediction.is_none()).map(answers);
    let question = Question::Run(RunQuestion {
        scenario: scenario(kept),
        throw_at: store.throw_at,
        answers,
        position,
        step_name: store.step_sought().filter(|_| sought_event.is_none()),
    });
    let reply = use_reply(Some(question.clone()));

    let current = reply.as_ref().filter(|reply| reply.question == question);
    use_step_name(&store, current.map(|reply| &reply.answer));
    let settled = current.and_then(|reply| match &reply.answer {
        Answer::Run(run) if store.throw_at.is_some() || sought_event.is_some() => {
            Some((run.scenario.clone(), run.now.step))
        }
        _ => None,
    });
    use_effect_with(settled, {
        let (store, sought_event) = (store.clone(), sought_event.setter());
        move |settled| match settled {
            Some((scenario, step)) if store.throw_at.is_some() => {
                store.dispatch(Action::Thrown(saved(scenario.clone(), Some(*step))));
            }
            Some((_, step)) => {
                go_to(&store, *step);
                sought_event.set(None);
            }
            None => {}
        }
    });

    let run = use_memo(reply.as_ref().map(Rc::as_ptr), |_| match &reply.as_ref()?.answer {
        Answer::Run(run) => Some(Shown(Rc::new(Run::clone(run)))),
        _ => None,
    });
    match (&*run, reply.as_ref().map(|reply| &reply.answer)) {
        (Some(run), _) => {
            let onseek = Callback::from(move |event| sought_event.set(Some(event)));
            html! { <Stage run={run.clone()} {onseek} /> }
        }
        (_, Some(Answer::Unavailable(why))) => unavailable(&store, why),
        _ => Html::default(),
    }
}

/// Keeps the step's count and its name in the link equal to those of the step on view.
#[hook]
fn use_step_name(store: &Store, answer: Option<&Answer>) {
    let shown = match answer {
        Some(Answer::Run(run)) => Some((run.now.step, run.step_name.clone())),
        _ => None,
    };
    let store = store.clone();
    use_effect_with(shown, move |shown| {
        shown.clone().map_or((), |(step, name)| store.dispatch(Action::Stepped(step, name)))
    });
}

fn go_to(store: &Store, step: u32) {
    store.change(move |settings| settings.run.step = Some(step));
}

/// Runs another scenario, from wherever it is most worth watching.
fn rerun(store: &Store, scenario: Scenario) {
    store.change(move |settings| settings.run = saved(scenario, None));
}

/// An event handler that changes the scenario on view.
fn on_change<E>(
    store: &Store,
    run: &Shown,
    change: impl Fn(&mut Scenario, E) + 'static,
) -> Callback<E> {
    let (store, run) = (store.clone(), run.clone());
    Callback::from(move |event| {
        let mut scenario = run.0.scenario.clone();
        change(&mut scenario, event);
        rerun(&store, scenario);
    })
}

#[derive(Properties, PartialEq)]
struct StageProps {
    run: Shown,
    onseek: Callback<u32>,
}

#[component]
fn Stage(StageProps { run, onseek }: &StageProps) -> Html {
    let (store, root, playing) = (use_store(), use_node_ref(), use_state_eq(|| false));
    use_effect_with((root.clone(), run.clone()), |(root, _)| take_keys(root));
    on_source::use_run_on_source(&store, &run.0);

    let onmove = {
        let (store, run, playing) = (store.clone(), run.clone(), playing.clone());
        Callback::from(move |movement: Move| {
            playing.set(movement == Move::Tick || movement == Move::PlayOrPause && !*playing);
            let run = run.clone();
            // Keys can come faster than answers, so a move starts from the step in the settings.
            store.change(move |settings| {
                settings.run.step =
                    Some(movement.from(settings.run.step.unwrap_or(run.0.now.step), &run.0));
            });
        })
    };
    let onkeydown = {
        let onmove = onmove.clone();
        move |event: KeyboardEvent| {
            if let Some(movement) = Move::of_key(&event) {
                event.prevent_default();
                onmove.emit(movement);
            }
        }
    };
    let warning = |text: &String| {
        html! {
            <div class="notice warning">{severity_icon(Severity::Warning)}<p>{prose(text)}</p></div>
        }
    };
    let Run { story, warnings, timeline, now, .. } = &*run.0;
    html! {
        <div ref={root} class="run" tabindex="-1" {onkeydown}>
            <div class="run-setup">
                <Popover id="run-scenario" label="Scenario"><ScenarioForm run={run.clone()} /></Popover>
                if store.settings().exercise.is_none() {
                    <Popover id="run-switches" label="What if…"><SwitchForm run={run.clone()} /></Popover>
                }
                <p class="run-story">{prose(story)}</p>
            </div>
            <div class="run-notices">
                {for warnings.iter().map(warning)}
                if let Some(given) = run.0.advice.as_ref().filter(|_| store.settings().exercise.is_none()) { {advice(&store, given)} }
                <Verdict run={run.clone()} />
            </div>
            <div class="run-head">
                <Transport run={run.clone()} {playing} onmove={onmove.clone()} onseek={onseek.clone()} />
                {narration(now, now.step == timeline.steps)}
            </div>
            <div class="run-stage">
                <StackPanel run={run.clone()} />
                <div class="run-side">
                    {panels::fates(&now.fates)}
                    <panels::Tables run={run.clone()} />
                    <Log run={run.clone()} />
                    <CodePanel run={run.clone()} onmove={onmove.clone()} />
                </div>
                if timeline.prints { <Output run={run.clone()} /> }
            </div>
            if is_presenting(store.settings()) { <Presenting {onmove} /> }
        </div>
    }
}

/// After a click on the tab, or on a button that leads here, the arrow keys should step. Someone
/// who is typing, or is going through the tabs by keyboard, keeps the focus where it is.
fn take_keys(root: &NodeRef) {
    const FREE: &str = "[role=tab]:not(:focus-visible), [popovertarget=help], [popovertarget=lessons], .watch, body";
    let focused = glue::document().active_element();
    let is_free = focused.is_none_or(|it| it.matches(FREE) == Ok(true));
    // An embedded page must not take the focus from the one around it.
    if let Some(root) =
        root.cast::<HtmlElement>().filter(|_| is_free && glue::document().has_focus() == Ok(true))
    {
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        let _ = root.focus_with_options(&options);
    }
}

fn narration(now: &Now, has_ended: bool) -> Html {
    html! {
        <div class={classes!("run-narration", now.phase.word())}>
            <div class="run-phase">
                <strong>{if has_ended { "ended" } else { now.phase.word() }}</strong>
                if let Some(exception) = &now.exception { <span>{prose(exception)}</span> }
            </div>
            <p role="status" aria-label="What happens at this step">{prose(&now.sentence)}</p>
        </div>
    }
}
