//! Any link opens or is refused, and one that opens survives being made again.
#![no_main]

use base64::Engine;
use trylevel_link::{decode, encode};

fn open(url: &str) {
    if let Ok(link) = decode(url) {
        let again = encode(&link.ir, &link.settings).expect("what was opened can be packed");
        assert_eq!(decode(&again), Ok(link));
    }
}

fn fragment(packed: &[u8]) -> String {
    format!("v1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed))
}

// The bytes stand for each layer in turn, as no fuzzer would get past the checksum by itself.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    open(&String::from_utf8_lossy(bytes));
    open(&fragment(bytes));
    let mut packed = vec![0; zlib_rs::compress_bound(bytes.len())];
    let (packed, _) = zlib_rs::compress_slice(&mut packed, bytes, zlib_rs::DeflateConfig::new(0));
    open(&fragment(packed));
});
