//! Our lowering against `opt-22`'s, on random programs and on the corners that those miss.

mod common;

use common::{BOTH, EXCEPTIONS, Flags, SJLJ, WASM_SJLJ};
use trylevel_testkit::generate::setjmp_program;
use trylevel_testkit::{Language, Level, check_all, llvm, seeds};

const TARGET: [&str; 2] = ["-target", "wasm32-unknown-emscripten"];

fn check_random_programs(language: Language, modes: &[Flags]) {
    check_all(seeds(3).map(|seed| setjmp_program(seed, language)), |program| {
        for level in [Level::O0, Level::O2] {
            let ir = program.ir_with("clang-22", level, &TARGET);
            for flags in modes {
                common::agree(&ir, flags).map_err(|error| format!("{level} {flags:?}: {error}"))?;
            }
        }
        Ok(())
    });
}

#[test]
#[ignore = "needs LLVM 22"]
fn random_c() {
    check_random_programs(Language::C, &[SJLJ, WASM_SJLJ]);
}

#[test]
#[ignore = "needs LLVM 22"]
fn random_cxx_with_landing_pads() {
    check_random_programs(Language::Cxx, &[EXCEPTIONS, BOTH]);
}

#[test]
#[ignore = "needs LLVM 22"]
fn random_cxx_with_wasm_exceptions() {
    check_all(seeds(3).map(|seed| setjmp_program(seed, Language::Cxx)), |program| {
        let ir = |level| {
            program.ir_with("clang-22", level, &[TARGET[0], TARGET[1], "-fwasm-exceptions"])
        };
        common::agree(&ir(Level::O0), WASM_SJLJ)?;
        // When several pads have phis and gain edges, LLVM's phis differ from one run to the next,
        // so there is nothing to compare ours with. `corners/pad-phis.ll` has a case that is stable.
        common::agree_after(&ir(Level::O2), WASM_SJLJ, |lines| {
            let phis = lines.iter().filter_map(|line| common::as_phi(line));
            let names = phis.map(|(result, _)| (result, "%phi".to_owned())).collect();
            let others = lines.iter().filter(|line| common::as_phi(line).is_none());
            others.map(|line| common::rename(line, &names)).collect()
        })
    });
}

#[test]
#[ignore = "needs LLVM 22"]
fn random_programs_with_debug_information_stay_valid() {
    for (language, modes) in [(Language::C, [SJLJ, WASM_SJLJ]), (Language::Cxx, [EXCEPTIONS, BOTH])]
    {
        let flags = [TARGET[0], TARGET[1], "-g"];
        check_all(seeds(1), |&seed| {
            let ir = setjmp_program(seed, language).ir_with("clang-22", Level::O1, &flags);
            modes.iter().try_for_each(|flags| llvm::verify(&common::ours(&ir, flags)?))
        });
    }
}

#[test]
#[ignore = "needs LLVM 14"]
fn older_llvm_accepts_our_typed_pointers() {
    for (language, flags) in [(Language::C, SJLJ), (Language::C, WASM_SJLJ), (Language::Cxx, BOTH)]
    {
        let ir = setjmp_program(0, language).ir_with("clang-14", Level::O1, &TARGET);
        assert_eq!(llvm::verify_with("llvm-as-14", &common::ours(&ir, flags).unwrap()), Ok(()));
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn corners() {
    let cases: [(&str, &[Flags]); 4] = [
        (include_str!("corners/calls.ll"), &[EXCEPTIONS, BOTH]),
        (include_str!("corners/needless-invokes.ll"), &[EXCEPTIONS, BOTH]),
        (include_str!("corners/jumps.ll"), &[EXCEPTIONS, SJLJ, BOTH, WASM_SJLJ]),
        (include_str!("corners/pad-phis.ll"), &[WASM_SJLJ]),
    ];
    for (ir, modes) in cases {
        for flags in modes {
            common::agree(ir, flags).unwrap_or_else(|error| panic!("{flags:?}: {error}"));
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn what_we_refuse_is_fatal_to_llvm() {
    let ir = include_str!("filetests/refused.ll");
    let (declarations, _) = ir.split_once("\ndefine").unwrap();
    for (function, flags) in
        [("address", SJLJ), ("invoke", SJLJ), ("javascript", WASM_SJLJ), ("in_catch", WASM_SJLJ)]
    {
        let (_, rest) = ir.split_once(&format!("define void @{function}(")).unwrap();
        let alone =
            format!("{declarations}define void @f({}\n}}\n", rest.split_once("\n}").unwrap().0);
        assert_eq!(llvm::verify(&alone), Ok(()));
        assert!(common::ours(&alone, flags).is_err(), "{function}");
        assert!(common::theirs(&alone, flags).unwrap_err().contains("LLVM ERROR"), "{function}");
    }
}
