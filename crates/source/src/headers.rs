//! The headers in `include/`, which stand in for Microsoft's.
//!
//! Every function that they define is in the namespace `std`. That is how the rest of trylevel
//! tells the library's code from the user's.

macro_rules! headers {
    ($($name:literal)*) => {
        /// Each file's name and text. The page never names this, and so does not carry it.
        pub static FILES: &[(&str, &str)] =
            &[$(($name, include_str!(concat!("../include/", $name)))),*];

        static NAMES: &[&str] = &[$($name),*];
    };
}

headers! {
    "assert.h" "cassert" "cctype" "cerrno" "cfloat" "cinttypes" "climits" "cmath" "conio.h"
    "csetjmp" "cstdarg" "cstddef" "cstdint" "cstdio" "cstdlib" "cstring" "ctime" "ctype.h" "eh.h"
    "errno.h" "excpt.h" "float.h" "intrin.h" "inttypes.h" "limits.h" "malloc.h" "math.h" "pch.h"
    "setjmp.h" "stdafx.h" "stdarg.h" "stdbool.h" "stddef.h" "stdint.h" "stdio.h" "stdlib.h"
    "string.h" "tchar.h" "time.h" "windows.h"
}

/// What a program may include. The files in `bits/` are parts of the others.
pub fn names() -> impl Iterator<Item = &'static str> {
    NAMES.iter().copied().filter(|name| !name.starts_with("bits/"))
}
