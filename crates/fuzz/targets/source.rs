//! Whatever reads C++, bitcode, clang's messages, symbols or a class's links takes any bytes.
#![no_main]

use trylevel_source::{Bitcode, Job, Kind, Settings, bases};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Bitcode::read(bytes);
    let text = &*String::from_utf8_lossy(bytes);
    // Some take two texts.
    let (first, second) = text.split_once('\0').unwrap_or((text, text));

    Kind::of(text);
    let settings = Settings::for_source(first);
    let job = Job { settings, source: first, file: "source.cpp", include: "include" };
    job.arguments("-");
    for problem in job.problems(second) {
        let (line, underlined) = job.quote(problem.place);
        assert!(line.get(underlined).is_some());
    }
    bases::are_missing(first);
    bases::note(first, second);
    trylevel_colouring::colour(text).count();

    for symbol in text.lines().take(4) {
        trylevel_names::short(symbol);
        trylevel_names::signature(symbol);
        trylevel_names::type_name(symbol);
        trylevel_names::structor(symbol);
    }
    let _ = trylevel_homework::Marking::new(text, None);
    trylevel_homework::mistake_in(first, second);
});
