//! The generators give what their users count on.

use trylevel_testkit::generate::{
    Personality, bench_module, cxx_program, funclet_module, seh_program,
};

#[test]
fn the_benchmark_module_has_the_size_asked_for() {
    for (lines, functions) in [(300, 1), (5_000, 17), (60_000, 200)] {
        let text = bench_module(lines);
        assert_eq!(text.matches("\ndefine ").count(), functions);
        assert!(text.lines().count().abs_diff(lines) < 25 + lines / 40, "{}", text.lines().count());
    }
}

#[test]
fn a_seed_decides_the_text() {
    assert_eq!(cxx_program(1).source, cxx_program(1).source);
    assert_ne!(cxx_program(1).source, cxx_program(2).source);
    assert_eq!(funclet_module(1, Personality::Cxx), funclet_module(1, Personality::Cxx));
    assert_ne!(funclet_module(1, Personality::Cxx), funclet_module(2, Personality::Cxx));
}

#[test]
fn a_few_seeds_cover_every_construct() {
    let check = |generate: fn(u64) -> String, constructs: &[&str]| {
        let text: String = (0..20).map(generate).collect();
        for construct in constructs {
            assert!(text.contains(construct), "no {construct}");
        }
    };
    check(
        |seed| funclet_module(seed, Personality::Cxx),
        &["catchswitch within %", "cleanuppad within %", "musttail", "alloca i8", "%jump, i32 0)"],
    );
    check(|seed| cxx_program(seed).source, &["throw;", "continue;", "Guard g", "catch (u64 e)"]);
    check(|seed| seh_program(seed).source, &["__leave;", "__finally", "__except (wants"]);
}
