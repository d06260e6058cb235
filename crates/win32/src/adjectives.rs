//! The flags of a row in a handler map, which Microsoft calls its adjectives.

pub const CONST: u32 = 1;
pub const VOLATILE: u32 = 2;
pub const REFERENCE: u32 = 8;
/// A `catch (...)` that takes C++ exceptions only.
pub const ELLIPSIS: u32 = 64;

/// `catch (const Error&)`, or `catch (...)` for a row that names no type.
pub fn spell_catch(adjectives: u32, type_name: Option<&str>) -> String {
    let Some(type_name) = type_name else { return "catch (...)".into() };
    let word = |adjective, word| if adjectives & adjective == 0 { "" } else { word };
    let (constant, volatile) = (word(CONST, "const "), word(VOLATILE, "volatile "));
    format!("catch ({constant}{volatile}{type_name}{})", word(REFERENCE, "&"))
}
