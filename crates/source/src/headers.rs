//! The headers in `include/`, which stand in for Microsoft's.
//!
//! Every function that they define is in the namespace `std`. That is how the rest of trylevel
//! tells the library's code from the user's.
//!
//! They have include guards, since `#pragma once` would take `<Windows.h>` for another file.

macro_rules! headers {
    ($($name:literal)*) => {
        /// Each file's name and text. The page never names this, and so does not carry it.
        pub static FILES: &[(&str, &str)] =
            &[$(($name, include_str!(concat!("../include/", $name)))),*];

        static NAMES: &[&str] = &[$($name),*];
    };
}

headers! {
    "algorithm" "any" "array" "assert.h" "bits/bind.h" "bits/errors.h" "bits/exception.h"
    "bits/exception_ptr.h" "bits/operators.h" "bits/shared_ptr.h" "bits/stdc++.h" "bits/table.h"
    "bits/uninitialized.h" "bits/unique_ptr.h" "bitset" "cassert" "cctype" "cerrno" "cfloat"
    "chrono" "cinttypes" "climits" "cmath" "compare" "conio.h" "csetjmp" "cstdarg" "cstddef"
    "cstdint" "cstdio" "cstdlib" "cstring" "ctime" "ctype.h" "deque" "eh.h" "errno.h" "exception"
    "excpt.h" "float.h" "fstream" "functional" "initializer_list" "intrin.h" "inttypes.h" "iomanip"
    "ios" "iosfwd" "iostream" "istream" "iterator" "limits" "limits.h" "list" "malloc.h" "map"
    "math.h" "memory" "mutex" "new" "numeric" "optional" "ostream" "pch.h" "queue" "random" "set"
    "setjmp.h" "sstream" "stack" "stdafx.h" "stdarg.h" "stdbool.h" "stddef.h" "stdexcept" "stdint.h"
    "stdio.h" "stdlib.h" "string" "string.h" "string_view" "system_error" "tchar.h" "time.h" "tuple"
    "type_traits" "typeinfo" "unordered_map" "unordered_set" "utility" "variant" "vector"
    "windows.h"
}

/// What a program may include. The files in `bits/` are parts of the others.
pub fn names() -> impl Iterator<Item = &'static str> {
    NAMES.iter().copied().filter(|name| !name.starts_with("bits/"))
}
