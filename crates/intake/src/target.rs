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

    let is_x64_windows = match architecture {
        Some(architecture) => is_windows && matches!(architecture, "x86_64" | "amd64"),
        None => has_x64_names(module) || names("__C_specific_handler") && !has_win32_personality,
    };
    let has_windows_personality = has_win32_personality || names("__C_specific_handler");
    let has_known_tables = architecture.is_none_or(uses_itanium_tables)
        && !["__gxx_personality_sj0", "__gcc_personality_sj0"].into_iter().any(names);

    if says(&["wasm32", "wasm64"]) || (triple.is_none() && names("__gxx_wasm_personality_v0")) {
        (Form::Wasm, None)
    } else if !is_msvc && !has_win32_personality && is_itanium(module) {
        if module.bodies().next().is_none() && module.source.contains("define ") {
            return refuse(
                "This IR uses the Itanium scheme, but none of its functions can be read. If it comes \
                 from Compiler Explorer, turn off \"Demangle identifiers\" there and copy it again."
                    .into(),
            );
        }
        if has_known_tables {
            return (Form::Itanium, None);
        }
        let message = format!(
            "This IR is for {target}, which has landing pads as Linux does, but finds them in another \
             way: through ARM's own tables, or with `setjmp`. trylevel does not know that scheme, and \
             can only show how Emscripten would lower the code.{RECOMPILE}"
        );
        (Form::LandingPads, Some(recipe::for_any_source(notice(Severity::Warning, message))))
    } else if is_x64_windows && (is_msvc || triple.is_none() || has_windows_personality) {
        (Form::Win64, None)
    } else if (!is_windows || is_x64_windows) && has_known_tables && !has_windows_personality {
        (Form::Itanium, None)
    } else if !is_x86 || !is_windows {
        refuse(format!(
            "This IR is for {target}, and trylevel does not know how that target handles such code. It \
             knows 32-bit and 64-bit x86 Windows, the Itanium scheme of Linux and macOS, and Emscripten."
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

/// 32-bit ARM is missing, as it has tables of its own.
fn uses_itanium_tables(architecture: &str) -> bool {
    let families =
        "x86 amd64 i386 i486 i586 i686 aarch64 arm64 riscv powerpc ppc mips s390x sparc loongarch";
    families.split(' ').any(|family| architecture.starts_with(family))
}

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
