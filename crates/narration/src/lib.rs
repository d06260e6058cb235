//! Runs: from a scenario as people spell it, through the simulator, to sentences and pictures.

mod advice;
mod bases;
mod choices;
mod code;
mod ending;
mod exercise;
mod headless;
mod last_store;
mod library;
mod lineup;
mod objects;
mod quiz;
mod raised;
mod reads;
mod rules;
mod scenario;
mod sentence;
mod sites;
mod stack;
mod step_names;
mod story;
mod tables;
mod timeline;
mod what_if;
mod words;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use trylevel_ir::{GlobalId, Module};
use trylevel_names::without_outer_scopes;
use trylevel_protocol::{
    Advice, Choices, Now, Personality, Placement, Register, Run, RunQuestion, Scenario, Timeline,
    Unavailable, WhatIf,
};
use trylevel_session::Subject;
pub use trylevel_sim::limits::DEFAULT_STEPS;
use trylevel_sim::limits::GLOBAL_BYTES;
use trylevel_sim::{self as sim, Image, LoadError, Process, Recording};
use trylevel_views::text::printable;
use trylevel_x86::machine::{Reg, Size};

use advice::Course;
use bases::NamedBase;
pub use exercise::{exercise, homework, marks};
pub use headless::{Running, Transcript, run_summary};
use objects::Objects;
pub use quiz::quiz;
use scenario::Resolved;

/// The last program that was loaded, and the last run of it. Each text needs its own.
#[derive(Default)]
pub struct RunCache {
    image: RefCell<Option<(Personality, Placement, Rc<Image>)>>,
    resolved: RefCell<Option<(Asked, Resolved)>>,
    recorded: RefCell<Option<Rc<Recorded>>>,
}

/// A scenario, the function on view, and a student's numbers.
type Asked = (Scenario, Option<String>, Option<Vec<i32>>);

/// A run, with all that is the same at each of its steps.
struct Recorded {
    recording: Recording,
    keeps_answers: bool,
    hides_library: bool,
    named_bases: Vec<NamedBase>,
    surprises: Vec<String>,
    advice: Option<Advice>,
    choices: Choices,
    what_if: Option<WhatIf>,
    timeline: Timeline,
    objects: Objects,
}

impl Recorded {
    fn parts_at(&self) -> Option<u32> {
        self.what_if.as_ref()?.parts_at
    }
}

/// A loaded program, beside the IR that it was compiled from.
pub(crate) struct Loaded<'a> {
    subject: Subject<'a>,
    module: &'a Module,
    image: Rc<Image>,
    /// It is set as an exercise, so nothing may tell which states the compiler stores.
    keeps_answers: bool,
    hides_library: bool,
    /// For each unit, whether it is the library's.
    of_library: Vec<OnceCell<bool>>,
    named_bases: Vec<NamedBase>,
    known_bases: OnceCell<Vec<Option<Vec<sim::Base>>>>,
}

/// One step of a run, as the Run tab shows it.
pub fn run(
    subject: &Subject,
    cache: &RunCache,
    question: &RunQuestion,
) -> Result<Run, Unavailable> {
    let mut loaded =
        Loaded { keeps_answers: question.answers.is_some(), ..Loaded::cached(subject, cache)? };
    let mut warnings = loaded.name_bases(&question.scenario.bases);
    let mut resolved = loaded.resolve_again(cache, question)?;
    if let Some(call) = question.throw_at {
        // The default's rules were chosen for another throw, and would only clutter this one.
        resolved.scenario.rules.retain(|_| question.scenario.calls.is_some());
        loaded.throw_at(call, &mut resolved);
    }
    let Resolved { scenario, watched, .. } = resolved;
    warnings.extend(resolved.warnings);
    loaded.hide_library(scenario.entry);
    let recorded = loaded.record(cache, &scenario);
    warnings.extend_from_slice(&recorded.surprises);
    let spelled = loaded.spell(&scenario);
    let named =
        question.step_name.as_ref().and_then(|it| loaded.step_named(&recorded.recording, it));
    let step = named.unwrap_or_else(|| recorded.step_at(question.position));
    Ok(Run {
        scenario: Scenario { switches: watched.unwrap_or(spelled.switches), ..spelled },
        story: loaded.story(&scenario),
        warnings,
        advice: recorded.advice.clone(),
        choices: recorded.choices.clone(),
        what_if: recorded.what_if.clone(),
        timeline: recorded.timeline.clone(),
        now: loaded.now(&recorded, step),
        step_name: loaded.step_name(&recorded.recording, step),
    })
}

fn refusal(error: LoadError) -> Unavailable {
    Unavailable::from(match error {
        LoadError::TooLarge => format!(
            "This module has more than {} MiB of code and variables, which is the simulator's limit.",
            GLOBAL_BYTES >> 20
        ),
        LoadError::TooManyUndefined => {
            "This module uses more undefined symbols than the simulator's limit of 32,768.".into()
        }
    })
}

impl<'a> Loaded<'a> {
    fn new(subject: &Subject<'a>) -> Result<Self, Unavailable> {
        Loaded::cached(subject, &RunCache::default())
    }

    fn cached(subject: &Subject<'a>, cache: &RunCache) -> Result<Self, Unavailable> {
        let Subject { options, pipeline, .. } = subject;
        let (module, key) = (&subject.stored().module, (options.personality, options.placement));
        let loaded = cache.image.borrow().clone().filter(|loaded| (loaded.0, loaded.1) == key);
        let image = match loaded {
            Some((_, _, image)) => image,
            None => {
                let defined =
                    module.listed_globals().filter(|&id| trylevel_x86::has_unit(module, id));
                let units = defined.filter_map(|id| pipeline.unit(id, options.placement).ok());
                let image = Rc::new(Image::load(units.collect()).map_err(refusal)?);
                cache.image.replace(Some((key.0, key.1, image.clone())));
                cache.resolved.take();
                cache.recorded.take();
                image
            }
        };
        let of_library = vec![OnceCell::new(); image.units().len()];
        Ok(Loaded {
            subject: subject.clone(),
            module,
            image,
            keeps_answers: false,
            hides_library: false,
            of_library,
            named_bases: Vec::new(),
            known_bases: OnceCell::new(),
        })
    }

    /// Choosing a scenario can take many trial runs, so the choice is kept.
    fn resolve_again(
        &self,
        cache: &RunCache,
        question: &RunQuestion,
    ) -> Result<Resolved, Unavailable> {
        let RunQuestion { scenario, answers, .. } = question;
        let asked = (scenario.clone(), self.subject.options.function.clone(), answers.clone());
        if let Some((_, known)) = cache.resolved.borrow().as_ref().filter(|it| it.0 == asked) {
            return Ok(known.clone());
        }
        let mut resolved = self.resolve(scenario)?;
        if let Some(answers) = answers {
            self.put_in(answers, &mut resolved)?;
        }
        cache.resolved.replace(Some((asked, resolved.clone())));
        Ok(resolved)
    }

    fn record(&self, cache: &RunCache, scenario: &sim::Scenario) -> Rc<Recorded> {
        let cache = &cache.recorded;
        let known = cache.take().filter(|known| {
            known.recording.last().scenario() == scenario
                && known.keeps_answers == self.keeps_answers
                && known.hides_library == self.hides_library
                && known.named_bases == self.named_bases
        });
        let recorded = known.unwrap_or_else(|| {
            let mut recording = self.record_plainly(scenario);
            let what_if = self.what_if(scenario, &recording);
            let mut course = Course::default();
            recording.moments().iter().for_each(|&moment| self.follow(&mut course, moment));
            let parts_at = what_if.as_ref().and_then(|it| it.parts_at);
            recording.retain(|moment| self.tells(moment.event) || Some(moment.step) == parts_at);
            let timeline = timeline::overview(&recording, parts_at);
            Rc::new(Recorded {
                surprises: self.surprises(scenario, &recording),
                advice: self.advice(scenario, &course),
                choices: self.choices(scenario),
                objects: self.follow_objects(scenario, recording.steps()),
                what_if,
                timeline,
                recording,
                keeps_answers: self.keeps_answers,
                hides_library: self.hides_library,
                named_bases: self.named_bases.clone(),
            })
        });
        cache.replace(Some(recorded.clone()));
        recorded
    }

    fn record_plainly(&self, scenario: &sim::Scenario) -> Recording {
        Recording::of(Process::new(self.image.clone(), scenario.clone()))
    }

    fn now(&self, recorded: &Recorded, step: u32) -> Now {
        let recording = &recorded.recording;
        let past = recording.moments_until(step);
        let moment = past.last().filter(|moment| moment.step == step);
        let before = recording.at(step.saturating_sub(1));
        let process = recording.at(step);
        // At an event, what stands out is all that has changed since the event before.
        let since = moment.map(|_| past.iter().rev().nth(1).map_or(0, |earlier| earlier.step));
        let earlier = since.map(|step| recording.at(step));
        let (previous_landmark, next_landmark) = recorded.landmarks_around(step);
        let (output, just_printed) = output_until(recording, step);
        Now {
            step,
            event: past.len() as u32,
            phase: timeline::phase(process.phase()),
            exception: process.exception().map(|thrown| {
                const ROOM: usize = 16;
                without_outer_scopes(&self.exception(thrown, process.memory()), ROOM)
            }),
            sentence: match moment {
                Some(_) => self.sentence_at(recording, past.len() - 1),
                None => self.between_events(&before, &process),
            },
            log: self.log(recorded, past.len()),
            previous_landmark,
            next_landmark,
            stack: self.stack(
                &process,
                earlier.as_ref().unwrap_or(&before),
                past,
                &recorded.objects,
            ),
            tables: self.tables(&process, past),
            code: self
                .code(recording, &before, &process, moment.map(|moment| moment.event))
                .filter(|_| !self.keeps_answers),
            last_store: self.last_store(past).filter(|_| !self.keeps_answers),
            switched_off: self.switched_off(process.scenario()),
            registers: registers(&before, &process),
            output,
            just_printed,
            fates: process.end().map_or(Vec::new(), |_| self.fates(&recorded.objects)),
        }
    }

    fn function_of(&self, unit: u32) -> Option<GlobalId> {
        self.module.global_named(&self.image.unit(unit).name)
    }
}

fn registers(before: &Process, now: &Process) -> Vec<Register> {
    use Reg::*;
    let register = |register: Reg| {
        let (name, value) = (register.name(Size::Dword).into(), now.cpu().get(register));
        Register { name, value, changed: value != before.cpu().get(register) }
    };
    [Eax, Ecx, Edx, Ebx, Esi, Edi, Ebp, Esp].map(register).into()
}

/// The end of the output after `step`, and how much of it that step printed.
fn output_until(recording: &Recording, step: u32) -> (String, u32) {
    const SHOWN: usize = 8000;
    let printed =
        |step| recording.moments_until(step).last().map_or(0, |last| last.printed as usize);
    let end = printed(step);
    let start = end.saturating_sub(SHOWN);
    let fresh = printed(step.saturating_sub(1)).max(start);
    let text = |bytes: &[u8]| {
        let text = String::from_utf8_lossy(bytes);
        text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
    };
    let (old, new) =
        (text(&recording.output()[start..fresh]), text(&recording.output()[fresh..end]));
    (format!("{}{old}{new}", if start > 0 { "…" } else { "" }), new.len() as u32)
}
