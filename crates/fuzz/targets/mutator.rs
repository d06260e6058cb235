//! Mixes edits of whole words and lines with libFuzzer's edits of bytes, few of which leave IR valid.

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match std::str::from_utf8(&data[..size]) {
        Ok(text) if seed % 3 != 0 => {
            let edited = trylevel_testkit::generate::scramble(text, seed.into());
            let size = edited.len().min(max_size);
            data[..size].copy_from_slice(&edited.as_bytes()[..size]);
            size
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
});
