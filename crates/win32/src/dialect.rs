//! How a module was compiled, as far as that changes the rules for its exceptions.

use trylevel_ir::{Attrs, Body, Module, Op};

/// Whether the module was built with /EHa, under which C++ handlers see hardware faults too.
/// Compiler Explorer can filter the flag away, but only /EHa brings the marker intrinsics.
pub fn is_asynchronous(module: &Module) -> bool {
    let markers = ["llvm.seh.scope.begin", "llvm.seh.try.begin"];
    match module.module_flag("eh-asynch") {
        Some(flag) => flag != 0,
        None => {
            module.metadata.is_empty() && markers.iter().any(|m| module.global_named(m).is_some())
        }
    }
}

/// Whether the module is written in the 2015 form, to which all of it is then held.
pub fn is_of_2015(module: &Module) -> bool {
    let intrinsics = ["llvm.eh.actions", "llvm.eh.begincatch", "llvm.frameescape"];
    let names_a_parent = |attrs: &Attrs| attrs.text.contains("\"wineh-parent\"");
    let mut functions = module.globals.values().filter_map(|global| global.as_function());
    intrinsics.iter().any(|name| module.global_named(name).is_some())
        || module.attribute_groups.values().any(names_a_parent)
        || functions.any(|function| names_a_parent(&function.attrs))
        || module.bodies().any(|(_, body)| has_chained_pads(body))
}

/// Whether the function uses the syntax that came between landing pads and today's funclets.
pub fn has_chained_pads(body: &Body) -> bool {
    let mut terminators = body.order.iter().map(|&block| body.op(body.terminator(block)));
    terminators.any(|op| matches!(op, Op::ChainedCatchPad { .. } | Op::CatchEndPad { .. }))
}
