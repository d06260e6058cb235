//! The plainest Itanium symbols, such as the Emscripten examples have: `_ZN5GuardD1Ev`.
//!
//! A full demangler would be a large part of the page's download, for a scheme that is only the
//! contrast. So anything with templates, operators or back-references stays as it is written.

/// The name and, if they are all built-in types, the parameters.
pub(crate) fn split(symbol: &str) -> Option<(String, Option<String>)> {
    let mut rest = symbol.strip_prefix("_Z")?.trim_start_matches('L');
    let mut path: Vec<String> = Vec::new();
    if let Some(nested) = rest.strip_prefix('N') {
        rest = nested.trim_start_matches('K');
        while !rest.starts_with('E') {
            let tilde = match rest.get(..2)? {
                "C1" | "C2" => "",
                "D0" | "D1" | "D2" => "~",
                _ => {
                    path.push(identifier(&mut rest)?.to_owned());
                    continue;
                }
            };
            path.push(format!("{tilde}{}", path.last()?));
            rest = &rest[2..];
        }
        rest = &rest[1..];
    } else {
        path.push(identifier(&mut rest)?.to_owned());
    }
    (!path.is_empty() && !rest.starts_with(['I', 'B'])).then(|| (path.join("::"), parameters(rest)))
}

/// A length, and that many characters.
fn identifier<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let (length, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
    let name;
    (name, *rest) = after.split_at_checked(length.parse().ok()?)?;
    Some(name)
}

fn parameters(codes: &str) -> Option<String> {
    let spell = |code: &str| {
        let base = code.trim_start_matches('P');
        let name = match base {
            "v" if code == base => "",
            "v" => "void",
            "b" => "bool",
            "c" => "char",
            "i" => "int",
            "j" => "unsigned int",
            "l" => "long",
            "m" => "unsigned long",
            "f" => "float",
            "d" => "double",
            _ => return None,
        };
        Some(name.to_owned() + &"*".repeat(code.len() - base.len()))
    };
    let types: Vec<String> =
        codes.split_inclusive(|c| c != 'P').map(spell).collect::<Option<_>>()?;
    (!types.is_empty()).then(|| types.join(", "))
}
