//! The machine's side of a run: the assembly, the registers, and stepping by instructions.

use trylevel_protocol::{CodeLine, Focus, Register};
use yew::prelude::*;

use super::panels::use_centred;
use super::transport::{Move, move_button};
use super::what_if::{is_switched, toggle};
use super::{Shown, on_change};
use crate::state::{Action, use_store};
use crate::widgets::{Icon, ThrowHere, call_of, state_badge, tokens};

#[derive(Properties, PartialEq)]
pub struct CodeProps {
    pub run: Shown,
    pub onmove: Callback<Move>,
}

#[component]
pub fn CodePanel(CodeProps { run, onmove }: &CodeProps) -> Html {
    let (store, now) = (use_store(), &run.0.now);
    let code = now.code.as_ref();
    // Without a source to follow, or between two events, only the assembly says where the run is.
    let is_between = (1..run.0.timeline.steps).contains(&now.step)
        && now.log.iter().all(|entry| entry.step != now.step);
    let is_open = use_state_eq(|| store.settings().source.is_empty() || !store.source_matches());
    let (scroller, has_registers) = (use_centred(run, *is_open), use_state_eq(|| false));
    let open = is_open.setter();
    use_effect_with(is_between, move |&is_between| {
        if is_between {
            open.set(true);
        }
    });
    // The editor and the source pane follow the run.
    let anchor =
        code.and_then(|code| Some(code.lines.get(code.marked as usize)?.line.anchor.clone()));
    let follow = store.on(|anchor: Option<_>| Action::Follow(anchor.map(Focus::Item)));
    use_effect_with(anchor, move |anchor| follow.emit(anchor.clone()));

    let Some(code) = code else { return Html::default() };
    let line = |(index, CodeLine { line, switch }): (usize, &CodeLine)| {
        let is_off = switch.as_ref().is_some_and(|target| is_switched(&run.0.scenario, target));
        let is_current = index == code.marked as usize;
        html! {
            <div class={classes!("run-line", is_current.then_some("current"), is_off.then_some("off"))} aria-current={is_current.then_some("step")}>
                <code>{tokens(&line.tokens)}</code>
                if let Some(target) = switch.clone() {
                    <button class="on-line" tabindex="-1" onclick={on_change(&store, run, move |scenario, _| toggle(scenario, &target))}>
                        {if is_off { "Switch on" } else { "Switch off" }}
                    </button>
                }
                if let Some(call) = call_of(line) { <ThrowHere {call} on_line=true /> }
                {line.badge.map(state_badge)}
            </div>
        }
    };
    html! {
        <section class={classes!("run-code", is_open.then_some("open"))} aria-label="Current instruction">
            <div class="run-code-bar">
                {disclosure("Assembly", &is_open)}
                if *is_open {
                    {disclosure("Registers", &has_registers)}
                    <div class="run-buttons">
                        {move_button(run, onmove, Move::PreviousStep, Icon::StepUp, "Previous instruction", "Shift+←")}
                        {move_button(run, onmove, Move::NextStep, Icon::StepDown, "Next instruction", "Shift+→")}
                    </div>
                }
            </div>
            if *is_open {
                if *has_registers { {registers(&now.registers)} }
                <h2>{&code.status}{", in "}<code>{&code.function}</code></h2>
                <div ref={scroller} class="run-scroller" tabindex="0" role="group" aria-label="Assembly">{for code.lines.iter().enumerate().map(line)}</div>
                <p class="run-ir">
                    <small>{"IR"}</small>
                    if let Some(ir) = &code.ir {
                        <code title={ir.text()}>{tokens(&ir.tokens)}</code>
                    } else {
                        <span>{"No line of IR stands for this instruction."}</span>
                    }
                </p>
            }
        </section>
    }
}

fn disclosure(label: &'static str, is_open: &UseStateHandle<bool>) -> Html {
    let (was_open, setter) = (**is_open, is_open.setter());
    html! {
        <button class="quiet disclosure" aria-expanded={was_open.to_string()} onclick={move |_| setter.set(!was_open)}>
            {Icon::Forward.html()}{label}
        </button>
    }
}

fn registers(registers: &[Register]) -> Html {
    let register = |register: &Register| {
        html! {
            <div class={register.changed.then_some("changed")}><dt>{&register.name}</dt><dd>{format!("{:08X}", register.value)}</dd></div>
        }
    };
    html! { <section aria-label="Registers"><dl class="run-registers">{for registers.iter().map(register)}</dl></section> }
}
