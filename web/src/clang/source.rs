//! Compiling the source.

use trylevel_link as link;
use trylevel_source::{Exceptions, Job, Language, Optimisation, Settings, Target};

use super::{Clang, Output, bases};
use crate::state::{Failure, News, Problems, Text, index_of};

/// The link's choices, in the order of [`Language::ALL`], [`Optimisation::ALL`] and [`Exceptions::ALL`].
pub const LANGUAGES: [link::Language; 2] = [link::Language::C, link::Language::Cxx];
pub const OPTIMISATIONS: [link::Optimisation; 3] =
    [link::Optimisation::O0, link::Optimisation::O1, link::Optimisation::O2];
pub const EH: [link::Eh; 2] = [link::Eh::S, link::Eh::A];

/// What the user has chosen, and for the rest what suits the source.
pub fn settings(link: &link::Settings) -> Settings {
    let (chosen, suited) = (link.compile, Settings::for_source(&link.source));
    Settings {
        language: chosen
            .language
            .map_or(suited.language, |it| Language::ALL[index_of(&LANGUAGES, it)]),
        optimisation: chosen
            .optimisation
            .map_or(suited.optimisation, |it| Optimisation::ALL[index_of(&OPTIMISATIONS, it)]),
        exceptions: chosen.eh.map_or(suited.exceptions, |it| Exceptions::ALL[index_of(&EH, it)]),
    }
}

fn job(settings: Settings, source: &str) -> Job<'_> {
    let file = if settings.language == Language::C { "main.c" } else { "main.cpp" };
    Job { settings, source, file, include: "include" }
}

/// What the IR in the editor is compiled for.
pub fn target(link: &link::Settings) -> Target {
    match link.compile.target {
        link::Target::Win32 => Target::Win32,
        link::Target::Win64 => Target::Win64,
        link::Target::Linux => Target::Linux,
        link::Target::Emscripten => Target::Emscripten,
        link::Target::WasmExceptions => Target::WasmExceptions,
    }
}

pub(super) fn compile(clang: &Clang, link: &link::Settings, target: Target) {
    // A link's source may have other line ends than the editor, whose offsets the problems must have.
    let (settings, source) = (settings(link), Text::new(&link.source));
    let asked = job(settings, source.as_str());

    let (this, compiled) = (clang.clone(), source.clone());
    clang.run(
        asked.arguments_for(target, "-"),
        asked.file,
        asked.source.as_bytes(),
        move |output| {
            let Output { succeeded, stdout, stderr, crash } = output;
            let problems = Problems(job(settings, compiled.as_str()).problems(&stderr).into());
            match crash {
                _ if succeeded && target == Target::Win32 => {
                    bases::complete(&this, job(settings, compiled.as_str()), stdout, problems)
                }
                _ if succeeded => this.tell.emit(News::Compiled(stdout, problems)),
                _ if problems.has_errors() => this.tell.emit(News::Rejected(problems)),
                Some(crash) => this.fail(Failure::Crashed(crash)),
                None => {
                    this.fail(Failure::Crashed(stderr.lines().next().unwrap_or_default().into()))
                }
            }
        },
    );
}
