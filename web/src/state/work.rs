//! The part of the state that a link carries.

use std::rc::Rc;

use trylevel_gallery::{Example, examples};
use trylevel_link::{self as link, IrFrom, Link, Settings};
use trylevel_protocol::{Detail, EmscriptenMode, Options, Personality, Placement, Syntax};

use super::Text;

/// Firefox drops an address of more than 1,048,576 characters, and a link may be opened in any browser.
const LONGEST_FRAGMENT: usize = 1_000_000;
const LONGEST_NAME: usize = 60;

#[derive(Clone, Default, PartialEq)]
pub struct Work {
    pub ir: Text,
    pub settings: Rc<Settings>,
    /// Somebody else's link that this began as.
    pub given: Option<Rc<Work>>,
}

impl From<Link> for Work {
    fn from(link: Link) -> Self {
        Self { ir: Text::new(&link.ir), settings: Rc::new(link.settings), given: None }
    }
}

impl From<&Example> for Work {
    fn from(example: &Example) -> Self {
        Self {
            ir: Text::new(example.files.ir),
            settings: Rc::new(example.about.settings.clone()),
            given: None,
        }
    }
}

impl Work {
    /// Blank, if the gallery could not be fetched.
    pub fn first_example() -> Self {
        examples().first().map(Self::from).unwrap_or_default()
    }

    /// The link's fragment, unless the work is too large for one.
    pub fn fragment(&self) -> Option<String> {
        link::encode(self.ir.as_str(), &self.settings)
            .ok()
            .filter(|fragment| fits_address(fragment))
    }

    pub fn is_empty(&self) -> bool {
        self.ir.is_empty() && self.settings.source.is_empty()
    }

    /// Marks all that it holds now as somebody else's.
    pub fn into_given(self) -> Self {
        Self { given: Some(Rc::new(self.clone())), ..self }
    }

    pub fn with(&self, change: impl FnOnce(&mut Settings)) -> Self {
        let mut work = self.clone();
        change(Rc::make_mut(&mut work.settings));
        work
    }

    /// What to call it in a list: its title, the first telling line of its source, or its first function.
    pub fn name(&self) -> &str {
        let first_function = || {
            let define = self.ir.as_str().lines().find(|line| line.starts_with("define "))?;
            let name = define.split_once('@')?.1.trim_start_matches(['"', '?']);
            name.split(['@', '(', '"']).next()
        };
        let title = Some(self.settings.title.as_str()).filter(|title| !title.is_empty());
        let first_line = || {
            let is_telling =
                |line: &&str| !["#", "using ", "extern "].iter().any(|it| line.starts_with(it));
            let lines = self.settings.source.lines().map(str::trim).filter(is_telling);
            lines.map(|line| line.trim_matches(['/', '*', '{', ' '])).find(|line| !line.is_empty())
        };
        let is_of_source = self.settings.ir_from != IrFrom::Elsewhere || self.ir.is_empty();
        let name = title
            .or_else(|| first_line().filter(|_| is_of_source))
            .or_else(first_function)
            .unwrap_or("Untitled");
        &name[..name.floor_char_boundary(LONGEST_NAME)]
    }
}

pub fn fits_address(fragment: &str) -> bool {
    fragment.len() <= LONGEST_FRAGMENT
}

/// The link's personalities, in the order of [`Personality::ALL`].
pub const PERSONALITIES: [Option<link::Personality>; 4] = [
    None,
    Some(link::Personality::Cxx),
    Some(link::Personality::Seh3),
    Some(link::Personality::Seh4),
];

/// The link's placements, in the order of [`Placement::ALL`].
pub const PLACEMENTS: [link::Placement; 4] = [
    link::Placement::EveryCall,
    link::Placement::Llvm,
    link::Placement::Fewest,
    link::Placement::Scopes,
];

/// The link's syntaxes, in the order of [`Syntax::ALL`].
pub const SYNTAXES: [link::Syntax; 2] = [link::Syntax::Intel, link::Syntax::Att];

/// The link's modes, in the order of [`EmscriptenMode::ALL`].
pub const MODES: [link::Emscripten; 4] = [
    link::Emscripten::Exceptions,
    link::Emscripten::Sjlj,
    link::Emscripten::Both,
    link::Emscripten::WasmSjlj,
];

pub fn index_of<T: PartialEq>(choices: &[T], chosen: T) -> usize {
    choices.iter().position(|choice| *choice == chosen).unwrap_or_default()
}

/// What the engine needs to know of `settings`.
pub fn options(settings: &Settings) -> Options {
    let personality = |chosen| Personality::ALL[index_of(&PERSONALITIES, chosen)];
    let placement = |chosen| Placement::ALL[index_of(&PLACEMENTS, chosen)];
    Options {
        personality: personality(settings.personality),
        placement: placement(settings.placement),
        function: settings.function.clone(),
        library: settings.library,
        syntax: Syntax::ALL[index_of(&SYNTAXES, settings.syntax)],
        detail: if settings.exact { Detail::Exact } else { Detail::Compact },
        compare_placement: settings.compare_placement.map(placement),
        compare_personality: settings.compare.map(|chosen| personality(Some(chosen))),
        emscripten: settings.emscripten.map(|mode| EmscriptenMode::ALL[index_of(&MODES, mode)]),
        source: None,
    }
}
