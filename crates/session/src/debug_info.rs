//! What the IR's debug information says about the source behind it.

use trylevel_ir::{GlobalId, Inst, Module, Node};
use trylevel_protocol::File;

/// Chains of inlined calls are short, unless the metadata is cyclic.
const DEEPEST_INLINING: usize = 100;

/// The source that `-gembed-source` put in the module.
pub fn embedded_source(module: &Module) -> Option<File> {
    let file = main_file(module)?;
    let text = file.string("source").filter(|text| !text.is_empty())?;
    Some(File { name: file.string("filename").unwrap_or_default(), text })
}

/// Whether the lines that this function's instructions name are lines of the main file.
pub fn is_in_main_file(module: &Module, function: GlobalId) -> bool {
    // The two may spell the same file's directory differently.
    let base_name = |path: String| Some(path.rsplit(['/', '\\']).next()?.to_owned());
    let main = || base_name(main_file(module)?.string("filename")?);
    file_of(module, function).and_then(base_name).is_some_and(|own| main() == Some(own))
}

/// The path of the file that defines the function.
pub(crate) fn file_of(module: &Module, function: GlobalId) -> Option<String> {
    let (_, node) = module.function(function)?.metadata.split_once("!dbg")?;
    let node = node.split_whitespace().next()?.strip_prefix('!')?.parse().ok()?;
    module.metadata_node(module.metadata_node(node)?.reference("file")?)?.string("filename")
}

/// The line of the instruction's own function that it came from. Inlined code has that of its call.
pub fn source_line(module: &Module, inst: &Inst) -> Option<u32> {
    let location = module.metadata_node(inst.attachment("dbg")?);
    let callers = std::iter::successors(location, |inner| {
        module.metadata_node(inner.reference("inlinedAt")?)
    });
    callers.take(DEEPEST_INLINING).last()?.number("line").filter(|&line| line > 0)
}

fn main_file(module: &Module) -> Option<Node<'_>> {
    let units = module.named_metadata(&"llvm.dbg.cu".into())?;
    let unit = units.fields.first()?.1.strip_prefix('!')?.parse().ok()?;
    module.metadata_node(module.metadata_node(unit)?.reference("file")?)
}
