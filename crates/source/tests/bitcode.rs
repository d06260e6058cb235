//! What is read of bitcode without clang.

use trylevel_source::Bitcode;

const X86: &[u8] = include_bytes!("bitcode/x86-22.bc");

#[test]
fn the_version_and_the_true_target_are_read() {
    let samples: [(&[u8], _, _); 5] = [
        (X86, 22, Some("i686-pc-windows-msvc19.33.0")),
        (include_bytes!("bitcode/x86-14.bc"), 14, Some("i686-pc-windows-msvc19.20.0")),
        (include_bytes!("bitcode/x64-19.bc"), 19, Some("x86_64-pc-windows-msvc19.33.0")),
        (include_bytes!("bitcode/apple-22.bc"), 22, Some("x86_64-apple-macosx10.4.0")),
        (include_bytes!("bitcode/no-triple.bc"), 22, None),
    ];
    for (bytes, version, triple) in samples {
        assert!(Bitcode::starts(bytes));
        let bitcode = Bitcode::read(bytes).unwrap();
        assert_eq!((bitcode.version, bitcode.triple.as_deref()), (Some(version), triple));
    }
    assert!(!Bitcode::starts(b"BC is how this text starts"));
}

#[test]
fn a_file_that_was_cut_off_or_copied_as_text_is_called_damaged() {
    let as_text = [&X86[..4], String::from_utf8_lossy(&X86[4..]).as_bytes()].concat();
    for bytes in (0..X86.len() / 2).map(|length| &X86[..length]).chain([&as_text[..]]) {
        assert!(Bitcode::read(bytes).unwrap_err().contains("damaged or cut off"));
    }
}

#[test]
fn no_wrong_byte_makes_the_reader_panic_or_hang() {
    let bare = include_bytes!("bitcode/no-triple.bc");
    let mut refused = 0;
    for (at, flipped) in (0..bare.len()).flat_map(|at| [0x01, 0x18, 0xFF].map(|bits| (at, bits))) {
        let mut bytes = *bare;
        bytes[at] ^= flipped;
        refused += usize::from(Bitcode::read(&bytes).is_err());
    }
    assert!(refused > 100, "only {refused} were refused");
}

#[test]
fn clangs_failure_is_explained() {
    let bitcode = Bitcode::read(X86).unwrap();
    for (clang, stderr, words) in [
        (19, "error: Invalid record\n", "from LLVM 22, which is too new for clang 19"),
        (22, "error: Invalid record\n1 error generated.\n", "cannot read (Invalid record)"),
        (22, "", "cannot read (clang crashed)"),
        (22, "error: unknown target triple 'x'\n", "a target that clang does not know"),
    ] {
        let message = bitcode.failure(Some(clang), stderr);
        assert!(message.contains(words), "{message}");
    }
}
