//! Decides which machine, and which age of LLVM, the IR was written for.
//!
//! Filtered text has no triple, so personalities and mangled names are evidence too.

use crate::{notice, recipe};
use trylevel_ir::Module;
use trylevel_protocol::{Form, Notice, Severity};
use trylevel_win32::Personality;

pub(crate) fn classify(module: &Module) -> (Form, Option<Notice>) {
    let triple =
        module.triple.as_ref().map(|triple| triple.value.as_str()).filter(|it| !it.is_empty());
    let architecture = triple.and_then(|triple| triple.split('-').next());
    let says = |words: &[&str]| triple.is_some_and(|it| words.iter().any(|word| it.contains(word)));
    let names = |name: &str| module.global_named(name).is_some();
    let is_x86 =
        matches!(architecture, None | Some("i386" | "i486" | "i586" | "i686" | "i786" | "x86"));
    let is_windows = triple.is_none() || says(&["windows", "win32", "mingw"]);
    let is_msvc = triple.is_some() && is_windows && !says(&["gnu", "mingw", "cygnus", "itanium"]);
    let has_win32_personality = Personality::ALL.iter().any(|it| names(it.symbol()));
    let target = triple.map_or("another target".to_owned(), |it| {
        format!("`{}`", it.chars().take(60).collect::<String>())
    });
    let refuse = |message: String| {
        (Form::Unusable, Some(recipe::for_any_source(notice(Severity::Error, message + RECOMPILE))))
    };

    if says(&["wasm32", "wasm64"]) || (triple.is_none() && names("__gxx_wasm_personality_v0")) {
        (Form::Wasm, None)
    } else if !is_msvc && !has_win32_personality && is_itanium(module) {
        let message = format!(
            "This IR is for {target} and uses the Itanium scheme: landing pads, which the unwinder finds \
             through tables, with no `fs:[0]` chain and no state to store."
        );
        // Compiler Explorer's demangling leaves text that nothing can read.
        if module.bodies().next().is_none() {
            return refuse(message);
        }
        (
            Form::Itanium,
            Some(recipe::for_any_source(notice(Severity::Warning, message + RECOMPILE))),
        )
    } else if is_windows
        && (matches!(architecture, Some("x86_64" | "amd64"))
            || triple.is_none() && has_x64_names(module))
    {
        refuse("This IR is for 64-bit Windows. On x64 the unwinder finds handlers through tables of code addresses, so there is no `fs:[0]` chain and no state to store.".into())
    } else if !is_x86 || !is_windows {
        refuse(format!(
            "This IR is for {target}, and only 32-bit x86 Windows keeps a chain of handlers at `fs:[0]`."
        ))
    } else if module.types.data_layout().pointer_bits(0) != 32 {
        let bits = module.types.data_layout().pointer_bits(0);
        refuse(format!(
            "The `target datalayout` of this IR has {bits}-bit pointers, where 32-bit Windows needs `p:32:32`."
        ))
    } else if trylevel_win32::is_of_2015(module) {
        (Form::Of2015, None)
    } else {
        (Form::Funclets, None)
    }
}

const RECOMPILE: &str = " For 32-bit MSVC, compile with this command.";

fn is_itanium(module: &Module) -> bool {
    let is_personality = |name: &str| {
        ["__gxx_personality_", "__gcc_personality_", "__objc_personality_", "rust_eh_personality"]
            .iter()
            .any(|stem| name.starts_with(stem))
    };
    module.globals.values().any(|global| global.name.text().is_some_and(is_personality))
        || (module.bodies().next().is_none() && module.source.contains("@__gxx_personality_"))
}

/// MSVC mangles a 64-bit pointer, `this` included, with an `E`.
fn has_x64_names(module: &Module) -> bool {
    module.globals.values().filter_map(|global| global.name.text()).any(|name| {
        name == "__ImageBase"
            || name.starts_with('?')
                && ["@@QEAA", "@@QEBA", "@@UEAA", "@YAXPEA"].iter().any(|it| name.contains(it))
    })
}
