//! Moving through a run: buttons, keys, play and the timeline.

use gloo_timers::callback::Timeout;
use trylevel_protocol::{Landmark, Phase, Run};
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::Shown;
use crate::widgets::{Icon, Select, labels};

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    Start,
    End,
    PreviousEvent,
    NextEvent,
    PreviousStep,
    NextStep,
    PreviousLandmark,
    NextLandmark,
    PlayOrPause,
    /// The next event, while playing.
    Tick,
}

impl Move {
    pub fn of_key(event: &KeyboardEvent) -> Option<Self> {
        let is_in = |selector| {
            event.target_unchecked_into::<Element>().closest(selector).is_ok_and(|it| it.is_some())
        };
        Some(match (event.key().as_str(), event.shift_key()) {
            _ if event.ctrl_key()
                || event.alt_key()
                || event.meta_key()
                || is_in(".popover, select") =>
            {
                return None;
            }
            ("ArrowLeft", false) => Self::PreviousEvent,
            ("ArrowRight", false) => Self::NextEvent,
            ("ArrowLeft", true) => Self::PreviousStep,
            ("ArrowRight", true) => Self::NextStep,
            ("p", _) => Self::PreviousLandmark,
            ("n", _) => Self::NextLandmark,
            ("Home", _) => Self::Start,
            ("End", _) => Self::End,
            (" ", _) if !is_in("button") => Self::PlayOrPause,
            _ => return None,
        })
    }

    /// The step that it leads to. `run` may be of a step a little way off.
    pub fn from(self, step: u32, run: &Run) -> u32 {
        let (last, mut events) = (run.timeline.steps, run.now.log.iter().map(|entry| entry.step));
        let step = step.min(last);
        match self {
            Self::Start => 0,
            Self::End => last,
            Self::PreviousEvent => {
                let has_first_event =
                    run.now.log.iter().filter(|entry| entry.step <= run.now.step).count()
                        == run.now.event as usize;
                events.rfind(|&event| event < step).unwrap_or(if has_first_event {
                    0
                } else {
                    step
                })
            }
            Self::NextEvent | Self::Tick => events.find(|&event| event > step).unwrap_or(step),
            Self::PreviousStep => step.saturating_sub(1),
            Self::NextStep => last.min(step + 1),
            Self::PreviousLandmark => run.now.previous_landmark.unwrap_or(0),
            Self::NextLandmark => run.now.next_landmark.unwrap_or(last),
            Self::PlayOrPause if step == last => 0,
            Self::PlayOrPause => step,
        }
    }
}

const SPEEDS: [(&str, u32); 3] = [("Slow", 3200), ("Steady", 1400), ("Fast", 250)];

#[derive(Properties, PartialEq)]
pub struct TransportProps {
    pub run: Shown,
    pub playing: UseStateHandle<bool>,
    pub onmove: Callback<Move>,
    pub onseek: Callback<u32>,
}

#[component]
pub fn Transport(TransportProps { run, playing, onmove, onseek }: &TransportProps) -> Html {
    let Run { timeline, now, .. } = &*run.0;
    let (speed, at_end) = (use_state_eq(|| 1), now.step == timeline.steps);

    // The timer must not restart at each redraw, nor call a callback that has gone stale.
    let latest = use_mut_ref(|| onmove.clone());
    latest.replace(onmove.clone());
    use_effect_with((**playing, now.step, *speed), move |&(playing, _, speed)| {
        let tick = move || latest.borrow().clone().emit(Move::Tick);
        let timer = playing.then(|| Timeout::new(SPEEDS[speed].1, tick));
        move || drop(timer)
    });
    let stop = playing.setter();
    use_effect_with(at_end, move |&at_end| {
        if at_end {
            stop.set(false);
        }
    });

    let button = |movement, icon, label, key| move_button(run, onmove, movement, icon, label, key);
    let (play_icon, play_label) =
        if **playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
    let oninput = {
        let (onseek, stop) = (onseek.clone(), playing.setter());
        move |event: InputEvent| {
            stop.set(false);
            onseek.emit(event.target_unchecked_into::<HtmlInputElement>().value_as_number() as u32);
        }
    };
    let position = format!("Event {} of {}", now.event, timeline.events);
    html! {
        <div class="run-transport" role="group" aria-label="Stepping">
            <div class="run-buttons">
                {button(Move::Start, Icon::ToStart, "To the start", "Home")}
                {button(Move::PreviousEvent, Icon::Back, "Previous event", "←")}
                {button(Move::NextEvent, Icon::Forward, "Next event", "→")}
                {button(Move::End, Icon::ToEnd, "To the end", "End")}
            </div>
            <div class="run-buttons run-play">
                {button(Move::PlayOrPause, play_icon, play_label, "Space")}
                <Select label="Speed" choices={labels(SPEEDS.map(|speed| speed.0))} chosen={*speed} onchange={move |index| speed.set(index)} />
            </div>
            <div class="run-timeline">
                <div aria-hidden="true">{for timeline.stretches.iter().map(stretch)}</div>
                <input
                    type="range"
                    aria-label="Timeline"
                    aria-valuetext={position.clone()}
                    min="0"
                    max={timeline.events.to_string()}
                    value={now.event.to_string()}
                    {oninput}
                />
            </div>
            <p class="run-position" data-step={now.step.to_string()}>{position}</p>
        </div>
    }
}

pub fn move_button(
    run: &Shown,
    onmove: &Callback<Move>,
    movement: Move,
    icon: Icon,
    label: &'static str,
    key: &str,
) -> Html {
    let (step, is_main) = (run.0.now.step, movement == Move::NextEvent);
    let is_idle = movement != Move::PlayOrPause && movement.from(step, &run.0) == step;
    html! {
        <button class={is_main.then_some("primary")} aria-label={label} title={format!("{label} ({key})")} aria-disabled={is_idle.to_string()} onclick={onmove.reform(move |_| movement)}>
            {icon.html()}
            if is_main { {"Next"} }
        </button>
    }
}

fn stretch(&(phase, landmark): &(Phase, Option<Landmark>)) -> Html {
    html! { <span class={phase.word()}>{landmark.map(landmark_icon)}</span> }
}

pub fn landmark_icon(landmark: Landmark) -> Html {
    let (icon, class) = match landmark {
        Landmark::Throw => (Icon::Bolt, "throw"),
        Landmark::Cleanup => (Icon::Diamond, "cleanup"),
        Landmark::Handler => (Icon::Flag, "handler"),
        Landmark::Trouble => (Icon::Warning, "trouble"),
    };
    html! { <i class={classes!("landmark", class)}>{icon.html()}</i> }
}
