//! Turning bitcode into text.

use trylevel_source::Bitcode;

use super::{Clang, Output};
use crate::state::News;

const FILE: &str = "input.bc";
/// That of `@yowasp/clang` in `package.json`.
const CLANG_VERSION: u32 = 22;

pub(super) fn read(clang: &Clang, bytes: &[u8]) {
    let tell = clang.tell.clone();
    let bitcode = match Bitcode::read(bytes) {
        Ok(bitcode) => bitcode,
        Err(why) => return tell.emit(News::Read(Err(why))),
    };
    clang.run(
        bitcode.arguments(FILE, "-"),
        FILE,
        bytes,
        move |Output { succeeded, stdout, stderr, .. }| {
            let text = if succeeded {
                Ok(stdout)
            } else {
                Err(bitcode.failure(Some(CLANG_VERSION), &stderr))
            };
            tell.emit(News::Read(text));
        },
    );
}
