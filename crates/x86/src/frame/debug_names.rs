//! The source names of variables, for IR whose values are only numbered but which has debug information.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use trylevel_ir::{Body, GlobalId, Module, Name};

/// Reads `#dbg_declare(ptr %3, !14, ...)`, and the call of `llvm.dbg.declare` that older LLVM wrote.
pub fn of_numbered_allocas(
    module: &Module,
    function: GlobalId,
    body: &Body,
) -> FxHashMap<Name, SmolStr> {
    let text = body.close.filter(|_| module.metadata.contains_key(&"llvm.dbg.cu".into())).and_then(
        |close| {
            module
                .source
                .get(module.globals[function].origin.span().end as usize..close.span.start as usize)
        },
    );
    let named = |declaration: &str| {
        let mut operands = declaration.split(',');
        let (_, alloca) = operands.next()?.rsplit_once('%')?;
        let (_, variable) = operands.next()?.rsplit_once('!')?;
        let name = module.metadata_node(variable.parse().ok()?)?.string("name")?;
        Some((Name::Number(alloca.parse().ok()?), name.into()))
    };
    text.unwrap_or_default().split("declare(").skip(1).filter_map(named).collect()
}
