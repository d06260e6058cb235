//! Finds a function again in the IR for another target, where its name is mangled differently.

use trylevel_ir::{GlobalId, Module};
use trylevel_protocol::Unavailable;
use trylevel_session::{Subject, debug_info};

use crate::text::readable;

/// The IR name of the subject's function in `other`. It is found only if there is no doubt: the
/// function and its counterpart must each be the only one of their module that fits.
pub(crate) fn counterpart(subject: &Subject, other: &Module) -> Result<String, Unavailable> {
    let (own, name) = (&subject.reading.input.module, subject.name());
    if other.global_named(&name).is_some_and(|id| other.body(id).is_some()) {
        return Ok(name);
    }
    let missing = || {
        format!(
            "No function on this target matches `{}`. The compiler may have made it for one target only, \
             or merged it with another function. Choose another function.",
            readable(&name)
        )
    };
    let function = own.global_named(&name).filter(|&id| own.body(id).is_some());
    let function = function.ok_or_else(missing)?;

    // Without debug information, the readable name has to do.
    let by_place = definition(own, function).is_some();
    let key = |module: &Module, id| match by_place {
        true => definition(module, id),
        false => Some((readable(&symbol(module, id)), 0, false)),
    };
    let wanted = (key(own, function), role(&name));
    let fitting = |module: &Module| {
        let fits =
            |&id: &GlobalId| key(module, id) == wanted.0 && role(&symbol(module, id)) == wanted.1;
        let found: Vec<_> = module.bodies().map(|(id, _)| id).filter(fits).collect();
        found.into_iter().map(|id| symbol(module, id)).collect::<Vec<_>>()
    };
    let (mut rivals, mut found) = (fitting(own), fitting(other));
    // Overloads on one line, and the instances of a template, differ in their full names.
    if rivals.len() > 1 || found.len() > 1 {
        let wanted = full_name(&name);
        let was_found = !found.is_empty();
        rivals.retain(|rival| full_name(rival) == wanted);
        found.retain(|candidate| full_name(candidate) == wanted);
        if was_found && (rivals.len(), found.len()) != (1, 1) {
            return Err(format!(
                "Several functions on this target could be `{}`, and trylevel cannot tell which. \
                 If they share a line of the source, give each a line of its own.",
                readable(&name)
            )
            .into());
        }
    }
    found.pop().ok_or_else(|| missing().into())
}

fn symbol(module: &Module, function: GlobalId) -> String {
    module.globals[function].name.plain().into()
}

/// The bare name and the line that debug information gives a function, and whether that line is the user's.
fn definition(module: &Module, function: GlobalId) -> Option<(String, u32, bool)> {
    let (_, node) = module.function(function)?.metadata.split_once("!dbg")?;
    let node = node.split_whitespace().next()?.strip_prefix('!')?.parse().ok()?;
    let node = module.metadata_node(node)?;
    let is_users = debug_info::is_in_main_file(module, function);
    Some((node.string("name")?, node.number("line")?, is_users))
}

/// The two manglings are spelled out with different spaces, and `const` in different places.
fn full_name(symbol: &str) -> String {
    let spelled = trylevel_names::signature(symbol);
    let constants = spelled.rsplit_once(')').map_or(&*spelled, |(name, _)| name).matches("const");
    format!("{} {}", constants.count(), spelled.replace("const", "").replace(' ', ""))
}

/// A constructor or destructor of the source becomes several functions. One of them holds its body.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Body,
    /// It calls the one with the body, for a whole object.
    Whole,
    /// It destroys the object and frees it.
    Deleting,
}

fn role(symbol: &str) -> Role {
    // Itanium's code for the variant can only be told from a name by what changing it does.
    let is_variant = |code: &str, base: &str| {
        symbol.starts_with("_ZN")
            && symbol.match_indices(code).any(|(at, _)| {
                let changed = [&symbol[..at], base, &symbol[at + code.len()..]].concat();
                trylevel_names::signature(&changed) == trylevel_names::signature(symbol)
            })
    };
    if symbol.starts_with("??_G") || symbol.starts_with("??_E") || is_variant("D0", "D2") {
        Role::Deleting
    } else if symbol.starts_with("??_D") || is_variant("C1", "C2") || is_variant("D1", "D2") {
        Role::Whole
    } else {
        Role::Body
    }
}
