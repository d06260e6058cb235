//! What filtered or partial text leaves out, and what was assumed in its place.

use crate::notice;
use trylevel_ir::{Attrs, Diagnostic, Global, GlobalId, Module, Name, SecondaryMap, Span, closest};
use trylevel_protocol::{Notice, Severity};
use trylevel_win32::Personality;

const NAMES_LISTED: usize = 3;

/// More undeclared names than this are a sign of filtering rather than of slips.
const MOST_MISSPELT: usize = 10;

/// An undeclared name is taken to have been cut away, unless it is a slip of the finger away from
/// one that the text declares. Nobody types mangled names, and names such as `f1` come in series.
pub(crate) fn misspelt_names(module: &Module) -> Vec<Diagnostic> {
    fn typed(global: &Global) -> Option<&str> {
        global
            .name
            .text()
            .filter(|name| !name.starts_with(['?', '\u{1}', '_', '.']) && !global.is_intrinsic())
    }
    let letters = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let undeclared: Vec<&Global> =
        module.globals.values().filter(|global| global.assumed).collect();
    let has_declarations = module.listed_globals().any(|id| {
        module.function(id).is_some_and(|it| it.body.is_none() && it.unreadable.is_none())
    });
    if undeclared.is_empty() || undeclared.len() > MOST_MISSPELT || !has_declarations {
        return Vec::new();
    }
    let used = used_globals(module);
    let misspelt = undeclared.into_iter().filter_map(|global| {
        let (name, span) = (typed(global)?, global.origin.span());
        // A declaration that is in use has its own reason to be there.
        let unused = module.listed_globals().filter(|&id| !used[id] || name.len() > 5);
        let peers = unused.filter_map(|id| typed(&module.globals[id]));
        let meant = closest(name, peers).filter(|&meant| letters(meant) != letters(name))?;
        let error = Diagnostic::error(span, format!("nothing declares `@{}`", global.name));
        let error =
            error.with_help(format!("did you mean `@{}`? If not, declare it", Name::from(meant)));
        Some(Diagnostic { function: definition_at(module, span), ..error })
    });
    misspelt.collect()
}

/// With a misspelt personality a function gets no record, so this slip must not pass for a gap.
pub(crate) fn misspelt_personalities(module: &Module) -> Vec<Diagnostic> {
    let real = Personality::ALL.map(Personality::symbol);
    let declared = || module.listed_globals().filter_map(|id| module.globals[id].name.text());
    let misdeclared = std::cell::LazyCell::new(|| {
        let is_near = |name: &&str| !real.contains(name) && closest(name, real).is_some();
        declared().filter(is_near).take(MOST_MISSPELT).collect::<Vec<_>>()
    });
    let misspelt = module.bodies().filter_map(|(id, _)| {
        let routine = module.function(id)?.personality.as_ref()?.value.as_global()?;
        let routine = Some(&module.globals[routine]).filter(|it| it.assumed)?;
        let name = routine.name.text()?;
        let help = match real.contains(&name) {
            true => format!(
                "the declaration spells it `@{}`",
                Name::from(closest(name, misdeclared.iter().copied())?)
            ),
            false => format!("did you mean `@{}`?", closest(name, real)?),
        };
        // The routine's own span is that of its first use.
        let (header, first_use) = (module.globals[id].origin.span(), routine.origin.span());
        let span =
            if header.range().contains(&(first_use.start as usize)) { first_use } else { header };
        let error = Diagnostic::error(
            span,
            format!("nothing declares the personality `@{}`", routine.name),
        );
        Some(error.with_help(help).in_function(id))
    });
    misspelt.collect()
}

fn used_globals(module: &Module) -> SecondaryMap<GlobalId, bool> {
    let mut used = SecondaryMap::new();
    for (_, body) in module.bodies() {
        for inst in body.insts.values() {
            inst.op.for_each_value(|value| value.for_each_global(&mut |id| used[id] = true));
        }
    }
    used
}

fn extent_of_definition(module: &Module, id: GlobalId) -> Option<Span> {
    let function = module.function(id)?;
    let close = function.body.as_ref().and_then(|body| body.close).or(function.unreadable)?;
    Some(Span::new(module.globals[id].origin.span().start, close.end))
}

fn definition_at(module: &Module, span: Span) -> Option<GlobalId> {
    let holds = |extent: Span| extent.range().contains(&(span.start as usize));
    module.listed_globals().find(|&id| extent_of_definition(module, id).is_some_and(holds))
}

/// One warning for all of it. The diagnostics are in text order.
pub(crate) fn summarise(
    module: &Module,
    diagnostics: &[Diagnostic],
    was_cut: bool,
) -> Option<Notice> {
    let gaps = Gaps::of(module, diagnostics);
    let mut missing = Vec::new();
    if !gaps.globals.is_empty() {
        let spell = |global: &&Global| format!("`{}`", trylevel_names::short(&global.name.plain()));
        missing.push(format!("declarations for {}", some_of(&gaps.globals, spell)));
    }
    if !gaps.types.is_empty() {
        missing.push(format!(
            "the fields of {}",
            some_of(&gaps.types, |&ty| format!("`{}`", module.spell_type(ty)))
        ));
    }
    if gaps.attribute_groups {
        missing.push("its attribute groups".to_owned());
    }
    if gaps.metadata {
        missing.push("its metadata".to_owned());
    }
    if missing.is_empty() && !was_cut {
        return None;
    }

    let mut sentences = Vec::new();
    if was_cut {
        sentences.push("The text was cut off at Compiler Explorer's line limit; functions that are whole still work.".to_owned());
    }
    if !missing.is_empty() {
        sentences.push(format!("This is part of a module: it lacks {}.", missing.join("; ")));
    }
    if module.triple.is_none() {
        sentences.push("It is taken to be for 32-bit Windows.".to_owned());
    }
    let undeclared_function = gaps.globals.iter().any(|global| global.as_function().is_some());
    if gaps.attribute_groups || undeclared_function {
        sentences.push("What is missing may have said that some calls cannot throw (`nounwind`), so extra state stores may appear.".to_owned());
    } else if !missing.is_empty() {
        sentences.push("The state stores are not affected.".to_owned());
    }
    if module.module_flag("eh-asynch").is_none() && trylevel_win32::is_asynchronous(module) {
        sentences.push(
            "The `llvm.seh` markers show that it was built with /EHa, so that is assumed."
                .to_owned(),
        );
    }
    if gaps.attribute_groups && !was_cut {
        sentences.push(
            "In Compiler Explorer, turn off the filter that hides attribute groups.".to_owned(),
        );
    }
    Some(notice(Severity::Warning, sentences.join(" ")))
}

fn some_of<T>(items: &[T], spell: impl Fn(&T) -> String) -> String {
    let listed: Vec<String> = items.iter().take(NAMES_LISTED).map(spell).collect();
    match items.len() - listed.len() {
        0 => listed.join(", "),
        more => format!("{} and {more} more", listed.join(", ")),
    }
}

struct Gaps<'a> {
    globals: Vec<&'a Global>,
    types: Vec<trylevel_ir::TypeId>,
    attribute_groups: bool,
    metadata: bool,
}

impl<'a> Gaps<'a> {
    fn of(module: &'a Module, diagnostics: &[Diagnostic]) -> Gaps<'a> {
        // A name that was first met on a faulty line may be nothing but the fault.
        let lines = (!diagnostics.is_empty()).then(|| trylevel_ir::LineIndex::new(&module.source));
        let line = |span: Span| lines.as_ref().map(|lines| lines.line(span.start));
        let errors = diagnostics.iter().filter(|found| found.is_error());
        let faulty_lines: Vec<_> = errors.map(|error| line(error.span)).collect();
        let is_sound = |span: Span| faulty_lines.binary_search(&line(span)).is_err();

        let is_undeclared = |global: &&Global| global.assumed && is_sound(global.origin.span());
        let is_undefined =
            |&ty: &_| module.types.named(ty).is_some_and(|it| !it.defined && is_sound(it.span));
        let functions = || module.globals.values().filter_map(Global::as_function);
        let lacks_group = |word: &str| {
            let number = word.strip_prefix('#').and_then(|number| number.parse::<u32>().ok());
            number.is_some_and(|number| !module.attribute_groups.contains_key(&number))
        };
        let names_lost_group =
            |attrs: &Attrs| attrs.text.contains('#') && attrs.text.split(' ').any(lacks_group);
        let names_lost_node = |attachments: &str| {
            module.metadata.is_empty() && attachments.ends_with(|c: char| c.is_ascii_digit())
        };
        let in_bodies = module.map_bodies(|_, body| {
            let mut calls = body.insts.values().filter_map(|inst| inst.op.as_call());
            let lacks_groups = calls.any(|call| names_lost_group(&call.attrs));
            (lacks_groups, body.insts.values().any(|inst| names_lost_node(&inst.metadata)))
        });
        Gaps {
            globals: module.globals.values().filter(is_undeclared).collect(),
            types: module.types.iter().map(|(ty, _)| ty).filter(is_undefined).collect(),
            attribute_groups: functions().any(|function| names_lost_group(&function.attrs))
                || in_bodies.iter().any(|&(lacks_groups, _)| lacks_groups),
            metadata: functions().any(|function| names_lost_node(&function.metadata))
                || in_bodies.iter().any(|&(_, lacks_nodes)| lacks_nodes),
        }
    }
}
