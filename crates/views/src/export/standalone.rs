//! Part of a module as a module of its own, which LLVM's tools accept.
//!
//! Much of IR, such as attributes and metadata, is kept only as text. So what a part needs is found
//! in its text too: each `@name`, `%type`, `#group`, `!node` and `$comdat` leads to the item that defines it.

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_ir::lex::{Lexer, Token, TokenKind};
use trylevel_ir::{GlobalId, Item, Linkage, Module, print, unescape};

/// What lines with these words refer to must be defined, and not only declared.
const NEED_BODIES: [&str; 5] = ["blockaddress", "localrecover", "recoverfp", " alias ", " ifunc "];

/// A name with its sigil, however it was quoted.
type Key = Vec<u8>;

/// The definitions among `wanted` and all that they mention. Other public functions are only declared.
pub fn standalone(module: &Module, wanted: &[Item]) -> String {
    let wanted: FxHashSet<_> = wanted.iter().filter_map(global_of).collect();
    let mut without_bodies = module.clone();
    let mut texts: Vec<String> = Vec::new();
    let mut definers: FxHashMap<Key, usize> = FxHashMap::default();
    let mut pending = Vec::new();
    for (index, item) in module.items.iter().enumerate() {
        let is_wanted = global_of(item).is_some_and(|id| wanted.contains(&id));
        let declared = global_of(item).filter(|_| !is_wanted);
        let declared = declared.and_then(|id| declaration(&mut without_bodies, id));
        let text = declared.unwrap_or_else(|| text_of(module, item));
        let key = match global_of(item) {
            Some(id) => Some(key(&format!("@{}", module.globals[id].name))),
            None => defined_by(&text),
        };
        if is_wanted || global_of(item).is_none() && concerns_all(&text) {
            pending.push((index, false));
        }
        definers.extend(key.map(|key| (key, index)));
        texts.push(text);
    }

    let mut visited = FxHashSet::default();
    while let Some((index, needs_body)) = pending.pop() {
        let item = &module.items[index];
        if !visited.insert((index, needs_body)) {
            continue;
        }
        if needs_body {
            texts[index] = text_of(module, item);
        }
        for line in texts[index].lines() {
            let needs_body = NEED_BODIES.iter().any(|word| line.contains(word));
            let implied = global_of(item).filter(|_| line.contains("comdat"));
            let implied = implied.and_then(|id| module.globals[id].comdat.as_ref());
            let mentioned = Lexer::new(line).filter(is_name).map(|token| key(token.span.of(line)));
            let mentioned = mentioned.chain(implied.map(|comdat| key(&format!("${comdat}"))));
            pending.extend(mentioned.filter_map(|key| Some((*definers.get(&key)?, needs_body))));
        }
    }
    let is_needed = |index| visited.contains(&(index, false)) || visited.contains(&(index, true));
    let needed = texts.iter().enumerate().filter(|&(index, _)| is_needed(index));
    needed.map(|(_, text)| text.as_str()).collect()
}

fn global_of(item: &Item) -> Option<GlobalId> {
    if let Item::Global(id) = *item { Some(id) } else { None }
}

fn text_of(module: &Module, item: &Item) -> String {
    let text = print::items(module, std::slice::from_ref(item));
    if text.ends_with('\n') { text } else { text + "\n" }
}

/// Turns a definition that other modules can see into a declaration, and gives its text.
fn declaration(module: &mut Module, id: GlobalId) -> Option<String> {
    let global = &mut module.globals[id];
    let is_local = matches!(global.linkage, Linkage::Internal | Linkage::Private);
    let function = global.as_function_mut()?;
    if function.unreadable.is_none() && (function.body.is_none() || is_local) {
        return None;
    }
    (function.body, function.personality, function.placement, function.metadata) =
        Default::default();
    global.qualifiers = Default::default();
    Some(format!("\n{}\n", module.spell_global(id)))
}

fn first_token(text: &str) -> Option<Token> {
    Lexer::new(text).find(|token| token.kind != TokenKind::Comment)
}

/// The target, and named metadata such as the module's flags.
fn concerns_all(text: &str) -> bool {
    first_token(text).is_some_and(|token| match token.span.of(text).strip_prefix('!') {
        Some(name) => name.parse::<u32>().is_err(),
        None => matches!(token.span.of(text), "target" | "source_filename"),
    })
}

fn defined_by(text: &str) -> Option<Key> {
    let mut tokens = Lexer::new(text).filter(|token| token.kind != TokenKind::Comment);
    let name = tokens.find(|token| token.span.of(text) != "attributes").filter(is_name)?;
    Some(key(name.span.of(text)))
}

fn is_name(token: &Token) -> bool {
    use TokenKind::{Comdat, Global, Hash, Local, Metadata};
    matches!(token.kind, Global | Local | Hash | Metadata | Comdat)
}

fn key(spelled: &str) -> Key {
    let (sigil, name) = spelled.split_at(1);
    [sigil.as_bytes(), &unescape(name.trim_matches('"'))].concat()
}
