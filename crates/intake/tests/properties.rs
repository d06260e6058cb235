//! Seeded properties of reading and printing back.

mod common;

use common::reading::holds_for;
use trylevel_testkit::generate::{Personality, funclet_module, scramble};
use trylevel_testkit::{check_all, pasted, seeds};

fn originals() -> Vec<String> {
    let samples = pasted::names()
        .into_iter()
        .map(|name| String::from_utf8_lossy(&pasted::bytes(&name)).into_owned());
    let random =
        [Personality::Cxx, Personality::Seh3].map(|personality| funclet_module(1, personality));
    samples.chain(random).chain([include_str!("every-instruction.ll").to_owned()]).collect()
}

#[test]
fn the_originals_print_back() {
    originals().iter().for_each(|text| holds_for(text));
    assert_eq!(common::messages(&trylevel_intake::take(include_str!("every-instruction.ll"))), "");
}

#[test]
fn edited_text_prints_back() {
    let originals = originals();
    check_all(seeds(300), |&seed| {
        let original = originals[seed as usize % originals.len()].clone();
        holds_for(&(0..=seed % 3).fold(original, |text, round| scramble(&text, seed * 3 + round)));
        Ok(())
    });
}

#[test]
fn damaged_text_prints_back() {
    const DEBRIS: [&str; 16] = [
        "\"", "{", "}", "(", "[", "<", "%", "@", "!", ";", "\n", "\r", "\0", "é", "\u{A0}",
        "\n```\n",
    ];
    let originals = originals();
    check_all(seeds(300), |&seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut text = originals[seed as usize % originals.len()].clone();
        for _ in 0..rng.u8(1..6) {
            let start = text.floor_char_boundary(rng.u32(..=text.len() as u32) as usize);
            let end = text.ceil_char_boundary(start + rng.choice([0, 0, 1, 30, 3000]).unwrap());
            text.replace_range(start..end, rng.choice(DEBRIS).unwrap());
        }
        holds_for(&text);
        Ok(())
    });
}

/// The other properties would not notice a field that the reader drops.
#[test]
fn fields_hold_all_that_was_written() {
    for text in [
        include_str!("every-instruction.ll").to_owned(),
        pasted::text("debug-info.ll"),
        pasted::text("typed-pointers.ll"),
        pasted::text("rustc.ll"),
        pasted::text("linux.ll"),
    ] {
        let module = trylevel_ir::read(text).module;
        for (_, body) in module.bodies() {
            for (_, inst) in body.walk() {
                assert_eq!(
                    module.spell_inst(body, inst),
                    body.insts[inst].origin.span().of(&module.source)
                );
            }
        }
    }
}
