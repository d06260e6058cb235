//! Links that are out in the world must keep opening, and broken ones must say so.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use trylevel_link::*;

const CLEAN: &str = include_str!("clean.ll");
const TINY: &str = "define void @f() {\n  ret void\n}\n";

// Never regenerate these. They were made with Python's zlib, from the format as documented.
const PLAIN_LINK: &str = "v1.ePnh_N5eq66FNQIhWT0N1EVBLbkAz2sK6g";
const FULL_LINK: &str = "v1.ePnh_N5eq8beF0Tq96Vh69Ph7Krh7JVB-pP4-2bFoM4ZqBJQsjICWpqvZGVaqwPvlR2ek1Sal65giOidJcbkJSH30MClVRqokwXp-ECbt5BCDCyOWiYDAH9eUgo";
const RUN_LINK: &str = "v1.ePnh_N5eqwb3vawUqpXAtQ-QpZQGVKEETGKl4JkyoEi0EiiPKwFLPiVQsQARSlM2cjC0BfderPQ8wJLA7kFqUTy4K64ED1MlSL2VCtEFHt-wAuoFawB1koDCxobApiswPFOLkjOLU8GOSQQ2sUABBNQDmoEAVyUg60HTYqD-HDjWa2thDVhIMZUG6l6hlroATjFFew";
const COMPILED_LINK: &str = "v1.ePnh_N5eq4b3bxSUwJk9DdRHqQUqAveoMkH9IYVqJViEgZSBe4YKSvngKCiG9AKBwv5GINHUDBAbNP4NTaYgLmjqWhc-MFmsBGypKmUWxYOKe5B0amJRTiYo6UNcUssFAJeNLyA";
const LINK_WITH_UNKNOWN_FIELD: &str =
    "v1.ePnh_N5eq0bvvmXk54AnOEH9pBRgbyNDySraMLa2FtZWhJQIaaCeDGoBBwCdHRfu";
const LINK_WITH_UNKNOWN_VALUE: &str = "v1.ePnh_N5ew9JBNAV2GaANQ0j2TwN1W1BLMwAS5hHb";

#[test]
fn a_released_link_with_no_settings_opens() {
    assert_eq!(decode(PLAIN_LINK), Ok(Link { ir: TINY.into(), settings: Settings::default() }));
}

#[test]
fn a_released_link_with_settings_opens() {
    let Link { ir, settings } =
        decode(&format!("https://example.org/trylevel/?a=b#{FULL_LINK}")).unwrap();
    assert_eq!(ir, TINY);
    assert_eq!(
        (settings.personality, settings.compare),
        (Some(Personality::Seh4), Some(Personality::Cxx))
    );
    assert_eq!(
        (settings.function.as_deref(), settings.tab.as_deref()),
        (Some("f"), Some("assembly"))
    );
    assert_eq!((settings.placement, settings.syntax), (Placement::EveryCall, Syntax::Att));
    assert_eq!(
        (settings.exact, settings.embed, settings.lines),
        (true, true, Some(Lines { from: 2, to: 5 }))
    );
    assert_eq!(
        [settings.title, settings.note, settings.source],
        ["Übung 1", "a\nb", "void f() {}\n"]
    );
}

#[test]
fn a_released_link_to_the_emscripten_tab_opens() {
    let settings =
        decode("v1.ePnh_N5eq4b2wJCmk3WQOVbgeWfd4qycLGBPAtpehJQKaaDeDGohBwAkzRnd").unwrap().settings;
    assert_eq!(
        (settings.tab.as_deref(), settings.emscripten),
        (Some("emscripten"), Some(Emscripten::WasmSjlj))
    );
}

#[test]
fn a_released_link_with_a_run_and_an_exercise_opens() {
    let Settings { run, exercise, .. } = decode(RUN_LINK).unwrap().settings;
    let expected = Run {
        entry: Some("f".into()),
        arguments: vec!["null".into()],
        calls: Some(vec!["f#2@1=throw:.H".into()]),
        outer_frame: Some(false),
        switches: vec!["store:f#2".into()],
        step: Some(31),
        ..Run::default()
    };
    assert_eq!(run, expected);
    let answers = vec![Some(-1), None];
    assert_eq!(exercise, Some(Exercise { answers, checked: true, ..Exercise::default() }));
}

#[test]
fn a_released_link_with_compile_settings_opens() {
    let Settings { compile, ir_from, .. } = decode(COMPILED_LINK).unwrap().settings;
    let expected = Compile {
        language: Some(Language::Cxx),
        optimisation: Some(Optimisation::O2),
        eh: Some(Eh::A),
        target: Target::WasmExceptions,
    };
    assert_eq!((compile, ir_from), (expected, IrFrom::EarlierSource));
}

#[test]
fn later_fields_are_skipped_but_later_meanings_are_not_guessed() {
    assert_eq!(decode(LINK_WITH_UNKNOWN_FIELD).unwrap().settings.tab.as_deref(), Some("states"));
    assert_eq!(decode(LINK_WITH_UNKNOWN_VALUE), Err(Error::Newer));
    assert_eq!(decode(&PLAIN_LINK.replacen("v1", "v2", 1)), Err(Error::Newer));
}

#[test]
fn a_typical_link_is_short() {
    let fragment = encode(CLEAN, &Settings::default()).unwrap();
    assert!(fragment.len() < 1000, "{} characters", fragment.len());
}

#[test]
fn other_fragments_are_not_links() {
    for url in ["", "https://example.org/", "https://example.org/#usage", "#vx.abc", "#v1"] {
        assert_eq!(decode(url), Err(Error::NotALink), "{url}");
    }
}

#[test]
fn a_file_with_one_link_is_told_from_a_program_and_from_a_list() {
    let url = format!("https://example.org/#{PLAIN_LINK}");
    assert!(is_link(&format!("{url}\r\n")) && is_link(&url[..30]));
    for text in [format!("// {url}\nint main() {{}}"), format!("{url}\n{url}\n"), TINY.into()] {
        assert!(!is_link(&text), "{text}");
    }
}

#[test]
fn every_cut_is_noticed() {
    for length in "v1.".len()..FULL_LINK.len() {
        assert_eq!(decode(&FULL_LINK[..length]), Err(Error::Cut), "at {length}");
    }
}

#[test]
fn no_changed_character_opens_as_something_else() {
    let link = encode(CLEAN, &Settings::default()).unwrap();
    for at in 0..link.len() {
        let other = if &link[at..=at] == "x" { "G" } else { "x" };
        let damaged = [&link[..at], other, &link[at + 1..]].concat();
        // A few bits are padding.
        assert!(decode(&damaged).ok().is_none_or(|opened| opened.ir == CLEAN), "at {at}");
    }
}

#[test]
fn a_link_survives_mail_and_prose() {
    let (head, tail) = FULL_LINK.split_at(40);
    for url in [
        format!(" {head}\r\n {tail}\n"),
        format!("#{head}%20{tail}"),
        format!("(x#{FULL_LINK}), see"),
    ] {
        assert_eq!(decode(&url), decode(FULL_LINK), "{url}");
    }
}

#[test]
fn long_text_is_packed_in_several_steps() {
    let ir: String =
        (0..30_000_u32).map(|n| format!("%v{n} = {}\n", n.wrapping_mul(2_654_435_761))).collect();
    assert_eq!(Packer::new(&ir, &Settings::default()).unwrap().advance(), None);
    assert_eq!(decode(&encode(&ir, &Settings::default()).unwrap()).unwrap().ir, ir);
}

#[test]
fn the_size_limit_holds_both_ways() {
    let text = " ".repeat(MAX_UNPACKED + 1);
    assert_eq!(encode(&text, &Settings::default()), Err(Error::TooLarge));

    let mut buffer = vec![0; 1 << 20];
    let (packed, _) =
        zlib_rs::compress_slice(&mut buffer, text.as_bytes(), zlib_rs::DeflateConfig::new(1));
    assert_eq!(decode(&format!("v1.{}", URL_SAFE_NO_PAD.encode(packed))), Err(Error::TooLarge));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_comes_back(ir in "(?s).{0,300}", source in "(?s).{0,40}", function in any::<Option<String>>(), exact: bool) {
        let settings = Settings { source, function, exact, ..Settings::default() };
        let fragment = encode(&ir, &settings).unwrap();
        prop_assert!(fragment.ends_with(|last: char| last.is_ascii_alphanumeric()));
        prop_assert_eq!(decode(&fragment), Ok(Link { ir, settings }));
    }

    #[test]
    fn noise_behind_a_true_header_is_refused(noise in "[A-Za-z0-9_%é -]{0,200}") {
        let url = format!("{}{noise}", &PLAIN_LINK[..11]);
        prop_assert!(decode(&url).is_err());
    }
}
