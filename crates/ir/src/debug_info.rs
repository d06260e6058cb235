//! What the IR's debug information says about the source behind it.

use crate::{GlobalId, Inst, Module, Name, Node};

/// Chains of inlined calls are short, unless the metadata is cyclic.
const DEEPEST_INLINING: usize = 100;

/// The name and the text of the source that `-gembed-source` put in the module.
pub fn embedded_source(module: &Module) -> Option<(String, String)> {
    let file = main_file(module)?;
    let text = file.string("source").filter(|text| !text.is_empty())?;
    Some((file.string("filename").unwrap_or_default(), text))
}

/// Whether the lines that this function's instructions name are lines of the main file.
pub fn is_in_main_file(module: &Module, function: GlobalId) -> bool {
    // The two may spell the same file's directory differently.
    let main = || main_file(module)?.string("filename");
    file_of(module, function)
        .is_some_and(|own| main().is_some_and(|main| base_name(&main) == base_name(&own)))
}

pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The path of the file that defines the function.
pub fn file_of(module: &Module, function: GlobalId) -> Option<String> {
    module.metadata_node(subprogram(module, function)?.reference("file")?)?.string("filename")
}

/// The line of that file on which the function is defined.
pub fn function_line(module: &Module, function: GlobalId) -> Option<u32> {
    let subprogram = subprogram(module, function)?;
    subprogram.number("line").or(subprogram.number("scopeLine"))
}

pub fn subprogram(module: &Module, function: GlobalId) -> Option<Node<'_>> {
    let (_, node) = module.function(function)?.metadata.split_once("!dbg")?;
    module.metadata_node(node.split_whitespace().next()?.strip_prefix('!')?.parse().ok()?)
}

/// The line of the instruction's own function that it came from. Inlined code has that of its call.
pub fn source_line(module: &Module, inst: &Inst) -> Option<u32> {
    let location = locations(module, inst).last()?;
    let is_included = location.reference("scope").is_some_and(|scope| is_included(module, scope));
    location.number("line").filter(|&line| line > 0 && !is_included)
}

/// Whether the scope is a piece of its function that an `#include` brought in from another file.
fn is_included(module: &Module, scope: u32) -> bool {
    // Nearly every scope is of another kind, and is not worth parsing.
    let text = module.metadata.get(&Name::Number(scope)).map(|span| span.of(&module.source));
    if !text
        .is_some_and(|text| text.trim_start_matches("distinct ").starts_with("!DILexicalBlockFile"))
    {
        return false;
    }
    let scopes = std::iter::successors(module.metadata_node(scope), |it| {
        module.metadata_node(it.reference("scope")?)
    });
    let function = scopes.take(DEEPEST_INLINING).find(|it| it.kind == "DISubprogram");
    let file =
        |node: Option<Node>| module.metadata_node(node?.reference("file")?)?.string("filename");
    file(module.metadata_node(scope)) != file(function)
}

/// For inlined code, the name of the function whose call it has replaced.
pub fn inlined_function(module: &Module, inst: &Inst) -> Option<String> {
    let location = locations(module, inst).filter(|it| it.field("inlinedAt").is_some()).last();
    let scopes = std::iter::successors(location, |it| module.metadata_node(it.reference("scope")?));
    scopes.take(DEEPEST_INLINING).find(|it| it.kind == "DISubprogram")?.string("name")
}

/// Where the instruction is, then the call that it was inlined at, and so on outwards.
fn locations<'a>(module: &'a Module, inst: &Inst) -> impl Iterator<Item = Node<'a>> {
    let location = inst.attachment("dbg").and_then(|it| module.metadata_node(it));
    std::iter::successors(location, |inner| module.metadata_node(inner.reference("inlinedAt")?))
        .take(DEEPEST_INLINING)
}

fn main_file(module: &Module) -> Option<Node<'_>> {
    let units = module.named_metadata(&"llvm.dbg.cu".into())?;
    let unit = units.fields.first()?.1.strip_prefix('!')?.parse().ok()?;
    module.metadata_node(module.metadata_node(unit)?.reference("file")?)
}
