//! The tab for other targets: the function on view under x64, Linux or Emscripten, beside Win32.

mod builds;
mod calls;
mod costs;
mod lowering;
mod progress;

use std::rc::Rc;

use trylevel_link::{self as link, Settings};
use trylevel_protocol::{Answer, Form, OtherFunction, Question, Target, Targets, TargetsQuestion};
use yew::prelude::*;

use crate::engine::{use_overview, use_reply};
use crate::state::{index_of, use_store};
use crate::widgets::{Segmented, labels, prose};
use builds::{Builds, use_builds};
use calls::Calls;
use lowering::Lowering;

/// The tab's name in links.
pub const TAB: &str = "targets";
/// Its name in older links, when it showed only Emscripten.
pub const EMSCRIPTEN_TAB: &str = "emscripten";

const CHOICES: [(Target, link::Scheme); 3] = [
    (Target::Win64, link::Scheme::Win64),
    (Target::Linux, link::Scheme::Linux),
    (Target::Emscripten, link::Scheme::Emscripten),
];

#[component]
pub fn TargetsView() -> Html {
    let (store, form) = (use_store(), use_overview().form);
    let settings = store.settings();
    let has_source =
        !settings.source.trim().is_empty() && settings.ir_from != link::IrFrom::Elsewhere;
    let own = own_target(settings, form, has_source);
    let offered: Vec<Target> = (CHOICES.iter().map(|choice| choice.0))
        .filter(|&it| has_source || it == own || it == Target::Emscripten && form.can_be_lowered())
        .collect();
    let chosen = chosen_target(settings, form, &offered);
    let shown = chosen.map_or(own, |chosen| text_for(chosen, own, settings, has_source));

    let wanted = [shown].into_iter().chain(Target::SCHEMES.iter().copied());
    let builds = use_builds(&store, wanted.filter(|&it| has_source && it != own).collect());
    let question = use_memo((builds.texts.clone(), own, shown), |(texts, own, shown)| {
        let others = texts.iter().filter(|(target, _)| target != own);
        let others = others.map(|(target, ir)| (*target, ir.to_string())).collect();
        TargetsQuestion {
            shown: *shown,
            has_wasm_exceptions: *own == Target::WasmExceptions,
            others,
        }
    });
    let is_current = !has_source || !store.is_behind_source() && !builds.awaits(shown);

    let choose = {
        let offered = offered.clone();
        store
            .setter(|settings, target| {
                settings.target = CHOICES.iter().find(|it| it.0 == target).map(|it| it.1);
                settings.tab = Some(TAB.into());
            })
            .reform(move |index: usize| offered[index])
    };
    html! {
        <>
            if let Some(chosen) = chosen {
                <div class="pane-bar targets-bar">
                    <Segmented
                        label="Target"
                        choices={labels(offered.iter().map(|target| target.label()))}
                        chosen={index_of(&offered, chosen)}
                        onchange={choose}
                    />
                </div>
            }
            <div class="targets" role="region" aria-label="Other targets" tabindex="0">
                <p class="scheme">{prose(introduction(chosen.map(|_| shown)))}</p>
                {progress::notice(&store, &builds, shown)}
                <Asker {question} {is_current} builds={builds.clone()} />
                if !has_source && chosen.is_some() {
                    <p class="caption">{"To see one function under every scheme, type its C or C++ under Source."}</p>
                }
            </div>
        </>
    }
}

/// What the IR in the editor is for.
fn own_target(settings: &Settings, form: Form, has_source: bool) -> Target {
    match form.target().unwrap_or(Target::Emscripten) {
        _ if form == Form::Unusable => crate::clang::target(settings),
        Target::Emscripten
            if has_source && settings.compile.target == link::Target::WasmExceptions =>
        {
            Target::WasmExceptions
        }
        target => target,
    }
}

/// With no choice made, IR for another target opens on its own side.
fn chosen_target(settings: &Settings, form: Form, offered: &[Target]) -> Option<Target> {
    let named = CHOICES.iter().find(|it| Some(it.1) == settings.target).map(|it| it.0);
    let of_old_link =
        (settings.tab.as_deref() == Some(EMSCRIPTEN_TAB)).then_some(Target::Emscripten);
    let preferred = [named, of_old_link, form.target(), offered.first().copied()];
    preferred.into_iter().flatten().find(|target| offered.contains(target))
}

/// One of Emscripten's modes needs the source to be compiled in a way of its own.
fn text_for(chosen: Target, own: Target, settings: &Settings, has_source: bool) -> Target {
    match (chosen, own) {
        (Target::Emscripten, Target::Emscripten | Target::WasmExceptions) => own,
        (Target::Emscripten, _)
            if has_source && settings.emscripten == Some(link::Emscripten::WasmSjlj) =>
        {
            Target::WasmExceptions
        }
        _ => chosen,
    }
}

fn introduction(target: Option<Target>) -> &'static str {
    match target {
        Some(Target::Win64) => {
            "x64 Windows has the same states as Win32, but no record and no state stores. \
             After a throw, the runtime looks up the return address to find the state or, for a `__try`, the handlers."
        }
        Some(Target::Linux) => {
            "Linux and macOS have no states. After a throw, the runtime looks up the return address \
             to find a landing pad: code in the function that runs the destructors and picks the catch block."
        }
        Some(Target::Emscripten) => {
            "Emscripten compiles for the browser, where code cannot walk its own stack. A call that \
             may need a handler goes through JavaScript, which catches the exception and sets a flag."
        }
        Some(Target::WasmExceptions) => {
            "With `-fwasm-exceptions`, Emscripten uses WebAssembly's own `try` and `throw`, \
             so no call goes through JavaScript."
        }
        Some(Target::Win32) | None => {
            "This tab sets a function beside its forms for x64 Windows, Linux and Emscripten. \
             For that it needs the C or C++: type it under Source, or paste IR for one of those targets."
        }
    }
}

#[derive(Properties, PartialEq)]
struct AskerProps {
    question: Rc<TargetsQuestion>,
    /// The texts belong with the IR in the editor. Until they do, the last answer stays on view.
    is_current: bool,
    builds: Builds,
}

/// Holds no store, so that the texts are not copied whenever the pointer moves.
#[component]
fn Asker(AskerProps { question, is_current, builds }: &AskerProps) -> Html {
    let asked = is_current.then(|| Question::Targets(TargetsQuestion::clone(question)));
    let reply = use_reply(asked.clone()).filter(|reply| Some(&reply.question) == asked.as_ref());
    let last = use_mut_ref(|| None::<(Rc<TargetsQuestion>, Result<Rc<Targets>, String>)>);
    match reply.as_ref().map(|reply| &reply.answer) {
        Some(Answer::Targets(it)) => {
            _ = last.replace(Some((question.clone(), Ok(it.clone().into()))))
        }
        Some(Answer::Unavailable(why)) => {
            _ = last.replace(Some((question.clone(), Err(why.message.clone()))))
        }
        _ => {}
    }
    let (answered, targets) = match last.borrow().clone() {
        Some((answered, Ok(targets))) => (answered, targets),
        Some((_, Err(why))) => return html! { <p class="missing">{prose(&why)}</p> },
        None => return Html::default(),
    };
    let is_on_topic = answered.shown == question.shown && question.shown != Target::Win32;
    let costs = costs::table(&targets.costs, question.shown, builds);
    let content = match targets.shown.as_ref().filter(|_| is_on_topic) {
        Some(Ok(contrast)) => {
            let lowering = contrast.mode.map(|mode| {
                let ir = answered.others.iter().find(|it| it.0 == answered.shown);
                let function = ir.map(|(_, ir)| OtherFunction {
                    ir: ir.clone(),
                    name: contrast.function.clone(),
                });
                html! { <Lowering function={function.map(Rc::new)} {mode} /> }
            });
            // With nothing to set the calls beside, the diff is the main thing.
            let (first, last) =
                if contrast.beside_win32 { (None, lowering) } else { (lowering, None) };
            html! { <>{first}<Calls contrast={Rc::new(contrast.clone())} {costs} />{last}</> }
        }
        Some(Err(why)) => html! { <><p class="missing">{prose(why)}</p>{costs}</> },
        None => costs,
    };
    html! { <div aria-busy={reply.is_none().to_string()}>{content}</div> }
}
