//! Which classes a caught class derives from.
//!
//! A class's bases are in the tables that its `throw` makes, so the IR of code that only catches it
//! does not hold them. Full debug information does, but it would bury the IR that the user reads.
//! So where the bases [`are_missing`], clang runs a second time with [`FLAGS`], and a [`note`] at
//! the end of the first IR says what that showed. Classes go by the names in their type descriptors.

use std::collections::{BTreeSet, HashMap};

/// What follows a job's arguments in that second run. For CodeView, local classes get names too.
pub const FLAGS: [&str; 4] =
    ["-debug-info-kind=unused-types", "-gcodeview", "-O0", "-disable-llvm-passes"];

const NOTE: &str = "; bases of ";

/// A class with more ancestors than this is taken to have unknown ones.
const MOST_BASES: usize = 256;

/// Each base of the standard exceptions, with the classes that derive from it.
const STANDARD: [(&str, &str); 6] = [
    (
        "exception",
        "logic_error runtime_error bad_alloc bad_cast bad_typeid bad_exception bad_function_call \
         bad_optional_access bad_variant_access bad_weak_ptr",
    ),
    ("logic_error", "domain_error invalid_argument length_error out_of_range future_error"),
    ("runtime_error", "range_error overflow_error underflow_error system_error regex_error"),
    ("system_error", "failure@ios_base filesystem_error@filesystem"),
    ("bad_alloc", "bad_array_new_length"),
    ("bad_cast", "bad_any_cast"),
];

/// A class, and where it lies in the one that derives from it.
pub type Base = (String, u32);

/// Whether the IR catches several classes, and cannot show the bases of one of them.
pub fn are_missing(ir: &str) -> bool {
    let caught = caught_types(ir);
    let thrown: BTreeSet<&str> = symbols(ir, "_TI")
        .map(|name| name.trim_start_matches(['C', 'V', 'U']).trim_start_matches(char::is_numeric))
        .collect();
    let is_missing = |caught: &&str| {
        !thrown.contains(caught) && class_of(caught).is_some_and(|it| standard(&it).is_none())
    };
    caught.len() > 1 && caught.iter().any(is_missing)
}

/// The comment to add to `ir`, from the IR of the second run.
pub fn note(ir: &str, with_types: &str) -> String {
    let hierarchy = Hierarchy::of(with_types);
    let classes: BTreeSet<String> = caught_types(ir).into_iter().filter_map(class_of).collect();
    let line = |class: &String| {
        let bases = hierarchy.bases(class)?.into_iter().map(|(base, at)| format!(" {base}+{at}"));
        Some(format!("{NOTE}{class}:{}\n", bases.collect::<String>()))
    };
    let lines: String = classes.iter().filter_map(line).collect();
    if lines.is_empty() {
        return lines;
    }
    format!(
        "\n; The public bases of the classes that are caught here, with their offsets.\n{lines}"
    )
}

/// The class that a type descriptor's name is, or points at: `.?AUError@@` for `.PAUError@@`.
pub fn class_of(name: &str) -> Option<String> {
    let name = name.trim_start_matches('.');
    let class = name.strip_prefix("?A").or(name.strip_prefix("PA"))?;
    class.starts_with(['U', 'V']).then(|| format!(".?A{class}"))
}

fn caught_types(ir: &str) -> BTreeSet<&str> {
    let pads = ir.lines().filter(|line| line.contains("= catchpad "));
    let names = pads.flat_map(|pad| symbols(pad, "??_R0")).filter_map(|it| it.strip_suffix("@8"));
    names.filter(|name| class_of(name).is_some()).collect()
}

/// The rest of each quoted symbol that starts with `prefix`.
fn symbols<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    // A class's name ends in `@` too, so the text cannot simply be split at each `@"`.
    let starts = text.match_indices("@\"").map(|(at, opening)| &text[at + opening.len()..]);
    starts.filter_map(move |rest| rest.strip_prefix(prefix)?.split('"').next())
}

fn standard(class: &str) -> Option<Vec<Base>> {
    let name = class.strip_prefix(".?AV")?.strip_suffix("@std@@")?;
    let parent = |name: &&str| {
        let family = STANDARD.iter().find(|it| it.1.split(' ').any(|child| child == *name))?;
        Some(family.0)
    };
    let bases: Vec<_> = std::iter::successors(parent(&name), parent).collect();
    let spell = |base| (format!(".?AV{base}@std@@"), 0);
    (name == "exception" || !bases.is_empty()).then(|| bases.into_iter().map(spell).collect())
}

/// What a text of IR says about classes: in a note, or in its debug information.
#[derive(Default)]
pub struct Hierarchy<'a> {
    notes: HashMap<&'a str, &'a str>,
    /// The lines that describe types, by their numbers.
    types: HashMap<&'a str, &'a str>,
    /// The number of each class that has a definition.
    classes: HashMap<&'a str, &'a str>,
    /// The lines that give each class a base.
    parents: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Hierarchy<'a> {
    pub fn of(ir: &'a str) -> Self {
        let mut all = Self::default();
        for line in ir.lines() {
            all.notes.extend(line.strip_prefix(NOTE).and_then(|note| note.split_once(':')));
            let Some((number, node)) = line.split_once(" = ").filter(|it| it.0.starts_with('!'))
            else {
                continue;
            };
            if field(node, "tag") == Some("DW_TAG_inheritance") {
                // CodeView repeats the virtual bases of a class's bases.
                let class = field(node, "scope").filter(|_| !node.contains("IndirectVirtualBase"));
                class
                    .into_iter()
                    .for_each(|class| all.parents.entry(class).or_default().push(node));
            } else if node.contains("Type(") {
                all.types.insert(number, node);
                let class = field(node, "identifier").filter(|_| !node.contains("DIFlagFwdDecl"));
                all.classes.extend(class.map(|class| (class, number)));
            }
        }
        all
    }

    /// The bases that the class can be caught as: the public ones, direct or not, that it has only
    /// once. `None` if they are not known.
    pub fn bases(&self, class: &str) -> Option<Vec<Base>> {
        let noted = |base: &str| {
            let (name, offset) = base.rsplit_once('+')?;
            Some((name.to_owned(), offset.parse().ok()?))
        };
        match self.notes.get(class) {
            Some(note) => note.split_whitespace().map(noted).collect(),
            None => standard(class).or_else(|| self.described_bases(class)),
        }
    }

    fn described_bases(&self, class: &str) -> Option<Vec<Base>> {
        let whole = Part { class: class.into(), offset: 0, is_public: true, within: None };
        let (mut parts, mut next) = (vec![whole], 0);
        while let Some(part) = parts.get(next).cloned() {
            parts.extend(self.parts_of(&part)?);
            next = Some(next + 1).filter(|_| parts.len() <= MOST_BASES)?;
        }
        let is_catchable = |part: &&Part| {
            let mut twins = parts.iter().filter(|other| other.class == part.class);
            part.is_public && twins.all(|it| (&it.within, it.offset) == (&part.within, part.offset))
        };
        let bases = parts[1..].iter().filter(is_catchable).map(|it| (it.class.clone(), it.offset));
        Some(bases.collect::<BTreeSet<_>>().into_iter().collect())
    }

    /// The direct bases of a part.
    fn parts_of(&self, part: &Part) -> Option<Vec<Part>> {
        let Some(&number) = self.classes.get(part.class.as_str()) else {
            let bases = standard(&part.class)?.into_iter().take(1);
            return Some(bases.map(|(class, _)| Part { class, ..part.clone() }).collect());
        };
        let is_struct = field(self.types[number], "tag") == Some("DW_TAG_structure_type");
        let base = |&node: &&'a str| {
            let named = |node: &&'a str| self.types.get(field(node, "baseType")?).copied();
            let mut aliases = std::iter::successors(named(&node), named).take(MOST_BASES);
            let class = aliases.find_map(|node| field(node, "identifier"))?.to_owned();
            let is_hidden = node.contains("DIFlagPrivate") || node.contains("DIFlagProtected");
            let is_public =
                part.is_public && (node.contains("DIFlagPublic") || is_struct && !is_hidden);
            let bits: u32 = field(node, "offset").map_or(Some(0), |it| it.parse().ok())?;
            Some(if node.contains("DIFlagVirtual") {
                Part { within: Some(class.clone()), class, offset: 0, is_public }
            } else {
                let offset = part.offset.saturating_add(bits / 8);
                Part { class, offset, is_public, within: part.within.clone() }
            })
        };
        self.parents.get(number).into_iter().flatten().map(base).collect()
    }
}

/// One base within an object.
#[derive(Clone)]
struct Part {
    class: String,
    offset: u32,
    is_public: bool,
    /// The virtual base that it lies in, which the offset is then counted from.
    within: Option<String>,
}

/// The value of `name: value` in a node, without its quotes.
fn field<'a>(node: &'a str, name: &str) -> Option<&'a str> {
    let is_label = |&(at, _): &(usize, &str)| {
        node[..at].ends_with(['(', ' ']) && node[at + name.len()..].starts_with(": ")
    };
    let value = &node[node.match_indices(name).find(is_label)?.0 + name.len() + 2..];
    value.trim_start_matches('"').split(['"', ',', ')']).next()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_class_that_is_thrown_needs_no_second_run() {
        let catches = r#"%1 = catchpad within %0 [ptr @"??_R0?AVOverdrawn@@@8", i32 8, ptr %e]
            %3 = catchpad within %2 [ptr @"??_R0?AVexception@std@@@8", i32 8, ptr %e]
        "#;
        let throw = r#"call void @_CxxThrowException(ptr %tmp, ptr @"_TI3?AVOverdrawn@@")"#;
        assert!(super::are_missing(catches));
        assert!(!super::are_missing(&format!("{catches}{throw}")));
    }
}
