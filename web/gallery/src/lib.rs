//! The examples on the page's menu. Each is a folder of `entries/`, and they are listed by name:
//!
//! | File | Holds |
//! | --- | --- |
//! | `about.json` | An [`About`] |
//! | `source.cpp` or `source.c` | The source |
//! | `ir.ll` | Its IR |
//!
//! `UPDATE_EXPECT=1 cargo test -p trylevel-gallery -- --ignored` regenerates the IR with clang 22.

#[cfg(not(target_family = "wasm"))]
mod checkout;
mod lesson;

use std::sync::OnceLock;

pub use lesson::{Lesson, Question, lessons};
use serde::Deserialize;
use trylevel_link::{Compile, Eh, IrFrom, Language, Optimisation, Settings};

static EXAMPLES: OnceLock<Vec<Example>> = OnceLock::new();

/// The first is the one that the page opens on. In the page there are none before [`load`].
pub fn examples() -> &'static [Example] {
    #[cfg(not(target_family = "wasm"))]
    EXAMPLES.get_or_init(|| parse(checkout::entries()));
    EXAMPLES.get().map_or(&[], Vec::as_slice)
}

/// Takes the file that `web/scripts/bundle.ts` makes of `entries/`: the fields of [`Files`] for one
/// folder after another, with a NUL between every two.
pub fn load(file: &str) {
    EXAMPLES.get_or_init(|| parse(file.split('\0').map(String::from).collect()));
}

fn parse(fields: Vec<String>) -> Vec<Example> {
    let example = |[folder, about, source_name, source, ir]: &'static [String; 5]| {
        Example::new(Files { folder, about, source_name, source, ir })
    };
    fields.leak().as_chunks().0.iter().map(example).collect()
}

pub struct Example {
    pub files: Files,
    pub about: About,
}

pub struct Files {
    pub folder: &'static str,
    about: &'static str,
    pub source_name: &'static str,
    pub source: &'static str,
    pub ir: &'static str,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct About {
    /// The heading that it is listed under.
    pub group: String,
    /// No current compiler emits this IR, so it is not regenerated.
    #[serde(default)]
    pub handwritten: bool,
    /// As in a link: the title, the note, and the tab or options to open with. The source is filled
    /// in, and so is what every example is compiled with.
    pub settings: Settings,
    /// A lesson is listed on a menu of its own. Its `settings.lesson` names it in links.
    pub lesson: Option<Lesson>,
}

impl Example {
    fn new(files: Files) -> Self {
        let mut about: About = serde_json::from_str(files.about)
            .unwrap_or_else(|error| panic!("{}/about.json: {error}", files.folder));
        let settings = &mut about.settings;
        settings.source = files.source.trim_end().to_owned();
        settings.ir_from = if about.handwritten { IrFrom::Author } else { IrFrom::Source };
        settings.compile = Compile {
            language: Some(if files.source_name == "source.c" {
                Language::C
            } else {
                Language::Cxx
            }),
            optimisation: Some(Optimisation::O1),
            eh: settings.compile.eh.or(Some(Eh::S)),
            ..settings.compile
        };
        Self { files, about }
    }
}
