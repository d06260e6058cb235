//! LLVM IR that remembers the text it came from.
