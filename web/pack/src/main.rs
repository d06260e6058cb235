//! Packs standard input with xz, for `web/scripts/bundle.ts`. Node.js has no xz of its own.

use std::io;

use lzma_rust2::{CheckType, XzOptions, XzWriter};

fn main() -> io::Result<()> {
    let mut options = XzOptions::with_preset(9);
    // The page's unpacker knows this check.
    options.set_check_sum_type(CheckType::Crc32);
    let lzma = &mut options.lzma_options;
    // The unpacker allocates the whole dictionary, so it is no larger than the input needs.
    lzma.dict_size = 8 << 20;
    // Wasm is a stream of bytes with no alignment, in which each byte says much about the next.
    (lzma.pb, lzma.lc, lzma.nice_len) = (0, 4, 273);

    let mut writer = XzWriter::new(io::stdout().lock(), options)?;
    io::copy(&mut io::stdin().lock(), &mut writer)?;
    writer.finish().map(drop)
}
