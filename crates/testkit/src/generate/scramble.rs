//! Small edits to IR that often leave it valid, and so reach further than random bytes do.

use super::Dice;

const TYPES: &str = "i1|i8|i16|i24|i32|i64|i65|i128|float|double|half|x86_fp80|ptr|i8*|{}|{ i32, i8 }|<2 x i32>|[0 x i8]|[9 x i64]";
const NUMBERS: &str = "0 1 -1 2 31 32 64 255 65536 2147483647 -2147483648 4294967295 9223372036854775807 undef poison zeroinitializer";
const ALIKE: [&str; 7] = [
    "add sub mul udiv sdiv urem srem shl lshr ashr and or xor",
    "zext sext trunc bitcast ptrtoint inttoptr sitofp uitofp fptosi fptoui",
    "__CxxFrameHandler3 _except_handler3 _except_handler4",
    "x86_stdcallcc x86_thiscallcc x86_fastcallcc fastcc",
    "noundef inreg signext zeroext byval(i64) sret(i32) inalloca(i32) nonnull",
    "dso_local internal weak available_externally dllimport thread_local",
    "null undef poison zeroinitializer",
];

/// `text` with one line moved, copied or dropped, or one word changed for another of its kind.
pub fn scramble(text: &str, seed: u64) -> String {
    let mut dice = Dice::new(seed);
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    if lines.len() > 1 && dice.one_in(3) {
        let from = dice.below(lines.len() as u32) as usize;
        let line = if dice.one_in(3) { lines[from] } else { lines.remove(from) };
        if !dice.one_in(3) {
            lines
                .insert((from + dice.below(21) as usize).saturating_sub(10).min(lines.len()), line);
        }
        return lines.concat();
    }
    let is_boundary = |c: char| c.is_whitespace() || ",()[]{}<>@".contains(c);
    let words: Vec<&str> = text.split(is_boundary).filter(|word| !word.is_empty()).collect();
    let changed = (0..words.len().min(20)).find_map(|_| {
        let index = dice.below(words.len() as u32) as usize;
        let (old, nearby) =
            (words[index], &words[index.saturating_sub(150)..words.len().min(index + 150)]);
        let choices: Vec<&str> = match old.as_bytes()[0] {
            b'%' | b'#' | b'"' => {
                nearby.iter().copied().filter(|it| it.as_bytes()[0] == old.as_bytes()[0]).collect()
            }
            b'0'..=b'9' | b'-' => NUMBERS.split(' ').collect(),
            _ if TYPES.split('|').any(|it| it == old) => TYPES.split('|').collect(),
            _ => {
                ALIKE.iter().find(|kind| kind.split(' ').any(|it| it == old))?.split(' ').collect()
            }
        };
        let new = dice.pick(&choices);
        // A type changed everywhere at once still agrees with itself.
        if !old.starts_with('%') && dice.one_in(3) {
            let pieces = text.split_inclusive(is_boundary);
            let swap = |piece: &str| match piece.trim_end_matches(is_boundary) == old {
                true => format!("{new}{}", &piece[old.len()..]),
                false => piece.to_owned(),
            };
            return Some(pieces.map(swap).collect());
        }
        let start = old.as_ptr().addr() - text.as_ptr().addr();
        Some(format!("{}{new}{}", &text[..start], &text[start + old.len()..]))
    });
    changed.unwrap_or_else(|| text.to_owned())
}
