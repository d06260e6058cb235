//! Seeded slips of the kind that someone editing IR makes. Only function bodies are touched.

use trylevel_ir::lex::{Lexer, Token, TokenKind};

const TYPES: [&str; 9] = ["i1", "i8", "i32", "i64", "ptr", "double", "float", "void", "token"];
const VALUES: [&str; 7] = ["0", "1", "null", "none", "undef", "true", "1.5"];
const OPCODE_FAMILIES: [&str; 5] = [
    "add fadd and sdiv",
    "zext trunc bitcast ptrtoint inttoptr sitofp fpext sext",
    "icmp fcmp",
    "catchpad cleanuppad",
    "call invoke",
];

/// One slip in `ir`, and a few words on what it was.
pub fn mutate(ir: &str, seed: u64) -> (String, String) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let bodies: Vec<_> = (ir.match_indices("\ndefine "))
        .filter_map(|(at, _)| Some(at + ir[at..].find("{\n")? + 2..at + ir[at..].find("\n}")? + 1))
        .collect();
    let with_pads: Vec<_> = bodies.iter().filter(|it| ir[(*it).clone()].contains("pad ")).collect();
    let range = rng.choice(with_pads).unwrap_or(&bodies[0]).clone();
    let body = &ir[range.clone()];
    loop {
        let mutant =
            if rng.u8(..3) == 0 { move_line(body, &mut rng) } else { swap_token(body, &mut rng) };
        if let Some((changed, what)) = mutant.filter(|(changed, _)| changed != body) {
            return (format!("{}{changed}{}", &ir[..range.start], &ir[range.end..]), what);
        }
    }
}

fn move_line(body: &str, rng: &mut fastrand::Rng) -> Option<(String, String)> {
    let joined = body.replace("\n          to ", " to ");
    let mut lines: Vec<&str> = joined.lines().filter(|line| !line.is_empty()).collect();
    let from = rng.u32(..lines.len() as u32) as usize;
    let (line, near) = (lines[from], (from + rng.u32(..9) as usize).saturating_sub(4));
    let (is_removed, is_inserted) = rng.choice([(true, false), (true, true), (false, true)])?;
    if is_removed {
        lines.remove(from);
    }
    if is_inserted {
        lines.insert(near.min(lines.len()), line);
    }
    Some((
        lines.join("\n") + "\n",
        format!("`{}` removed: {is_removed}, inserted: {is_inserted}", line.trim()),
    ))
}

fn swap_token(body: &str, rng: &mut fastrand::Rng) -> Option<(String, String)> {
    let tokens: Vec<Token> = Lexer::new(body).collect();
    let spell = |index: usize| tokens[index].span.of(body);
    let index = rng.u32(1..tokens.len() as u32) as usize;
    let (old, mut span) = (spell(index), tokens[index].span.range());
    let follows = |words: &[&str]| {
        let fits =
            |&at: &usize| tokens[at].kind == TokenKind::Local && words.contains(&spell(at - 1));
        (1..tokens.len()).filter(fits).map(spell).collect::<Vec<_>>()
    };
    let token_words = ["within", "from", "token"];
    let unwinding =
        (2..tokens.len()).filter(|&at| spell(at - 2) == "unwind" && spell(at - 1) == "label");
    let new = match (spell(index - 1), old) {
        ("unwind", "to" | "label") => {
            span.end = tokens[index + 1].span.range().end;
            let pad = rng.choice(unwinding.map(spell).collect::<Vec<_>>())?;
            if rng.u8(..4) == 0 { "to caller".to_owned() } else { format!("label {pad}") }
        }
        (_, "[") if spell(index + 1) == "\"funclet\"" => {
            span.end = tokens[index + 6].span.range().end;
            String::new()
        }
        ("label", _) => rng.choice(follows(&["label"]))?.to_owned(),
        (before, _) if token_words.contains(&before) => {
            rng.choice([follows(&token_words), vec!["none"]].concat())?.to_owned()
        }
        _ if tokens[index].kind == TokenKind::Local => {
            let other = rng.choice(&tokens).filter(|it| it.kind == TokenKind::Local);
            other
                .map(|it| it.span.of(body))
                .or(rng.choice(["%nowhere", "0"]).filter(|_| rng.u8(..8) == 0))?
                .to_owned()
        }
        (before, _) if TYPES.contains(&before) && VALUES.contains(&old) => {
            rng.choice(VALUES)?.to_owned()
        }
        _ if TYPES.contains(&old) && rng.bool() => rng.choice(TYPES)?.to_owned(),
        _ => {
            let family =
                OPCODE_FAMILIES.iter().find(|family| family.split(' ').any(|it| it == old))?;
            rng.choice(family.split(' ').collect::<Vec<_>>())?.to_owned()
        }
    };
    let line = body[body[..span.start].rfind('\n').map_or(0, |at| at + 1)..].lines().next()?;
    let what = format!("`{}` became `{new}` in `{}`", &body[span.clone()], line.trim());
    Some((format!("{}{new}{}", &body[..span.start], &body[span.end..]), what))
}
