//! The module that the benchmarks measure: many functions in the style of clang's `-O0` output.

/// Each function has about this many lines.
const FUNCTION_LINES: usize = 300;
const SCOPES_PER_FUNCTION: usize = 4;

/// A C++ module of about `lines` lines, in functions of about 300. At 60,000 it has 200.
///
/// A function is a row of loops, each around a `try` with two handlers that holds two objects
/// with destructors. Constants differ from scope to scope.
pub fn bench_module(lines: usize) -> String {
    let functions = ((lines + FUNCTION_LINES / 2) / FUNCTION_LINES).max(1);
    let part = |name| include_str!("bench.ll").split("; --- ").find_map(|p| p.strip_prefix(name));
    let [head, entry, scope, exit, tail] = ["head\n", "entry\n", "scope\n", "exit\n", "tail\n"]
        .map(|name| part(name).expect("the template has this part"));
    let mut text = head.to_owned();
    for function in 0..functions {
        text += &entry.replace("{function}", &function.to_string());
        for index in 0..SCOPES_PER_FUNCTION {
            text += &scope
                .replace("{scope}", &index.to_string())
                .replace("{next}", &(index + 1).to_string())
                .replace("{constant}", &(function * SCOPES_PER_FUNCTION + index + 3).to_string());
        }
        text += &exit.replace("{scope}", &SCOPES_PER_FUNCTION.to_string());
    }
    text + tail
}
