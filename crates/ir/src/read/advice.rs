//! What to suggest when the text breaks the grammar. None of this runs on good input.

use super::Reader;
use crate::lex::{Lexer, Token, TokenKind};
use crate::{BinaryOp, CastOp, Diagnostic, Tail, Type, TypeId, closest};

/// One example of each instruction. The arithmetic and the casts follow `add` and `zext`.
const EXAMPLES: &[&str] = &[
    "%r = add i32 %a, 1",
    "%slot = alloca i32",
    "%old = atomicrmw add ptr %p, i32 1 seq_cst",
    "br i1 %c, label %yes, label %no` or `br label %next",
    "call void @f(i32 1)` or, inside a pad, `call void @f() [ \"funclet\"(token %pad) ]",
    "callbr void asm \"\", \"!i\"() to label %next [label %other]",
    "catchendpad unwind to caller",
    "%pad = catchpad within %switch [ptr null, i32 64, ptr null]",
    "catchret from %pad to label %next",
    "%switch = catchswitch within none [label %handler] unwind to caller",
    "%pad = cleanuppad within none []",
    "cleanupret from %pad unwind to caller` or `cleanupret from %pad unwind label %outer",
    "%r = cmpxchg ptr %p, i32 %old, i32 %new seq_cst seq_cst",
    "%r = extractelement <4 x i32> %v, i32 0",
    "%r = extractvalue { i32, i1 } %pair, 0",
    "%c = fcmp olt double %a, 1.0",
    "fence seq_cst",
    "%r = fneg double %a",
    "%r = freeze i32 %a",
    "%field = getelementptr %Pair, ptr %p, i32 0, i32 1",
    "%c = icmp slt i32 %a, 1",
    "indirectbr ptr %address, [label %a, label %b]",
    "%r = insertelement <4 x i32> %v, i32 %a, i32 0",
    "%r = insertvalue { i32, i1 } %pair, i32 %a, 0",
    "invoke void @f(i32 1) to label %next unwind label %pad",
    "%e = landingpad { ptr, i32 } cleanup",
    "%r = load i32, ptr %p",
    "%r = phi i32 [ 0, %entry ], [ %next, %loop ]",
    "resume { ptr, i32 } %e",
    "ret i32 0` or `ret void",
    "%r = select i1 %c, i32 1, i32 2",
    "%r = shufflevector <2 x i32> %a, <2 x i32> %b, <2 x i32> <i32 0, i32 2>",
    "store i32 1, ptr %p",
    "switch i32 %n, label %default [ i32 0, label %zero ]",
    "unreachable",
    "%r = va_arg ptr %list, i32",
    "%r = zext i8 %a to i32",
];

/// Words from other languages, and what IR has in their place.
const FALSE_FRIENDS: &[(&str, &str)] = &[
    ("return", "write `ret`"),
    ("goto jmp jump branch if", "write `br`"),
    ("cmp", "write `icmp`"),
    ("div", "write `sdiv` or `udiv`"),
    ("mod rem", "write `srem` or `urem`"),
    ("shr", "write `ashr` or `lshr`"),
    ("mov move", "values are never copied; use the value itself, or `load` and `store`"),
    ("throw", "a throw is a call of `@_CxxThrowException`"),
    ("try", "a try block is a set of `invoke`s that unwind to one `catchswitch`"),
    ("catch", "write `catchswitch`, with a `catchpad` for each handler"),
    ("cleanup finally", "write `cleanuppad`"),
    ("terminatepad cleanupendpad", "LLVM dropped it in 2015; use a `cleanuppad`"),
];

/// The C types that people write out of habit, and their names in IR.
pub(super) fn c_type(word: &str) -> Option<&'static str> {
    match word {
        "int" | "unsigned" | "long" => Some("i32"),
        "short" => Some("i16"),
        "char" => Some("i8"),
        "bool" => Some("i1"),
        _ => None,
    }
}

fn opcode_of(example: &str) -> &str {
    let operation = example.split_once(" = ").map_or(example, |(_, operation)| operation);
    operation.split_once(' ').map_or(operation, |(opcode, _)| opcode)
}

fn example(opcode: &str) -> Option<String> {
    let model = match opcode {
        _ if BinaryOp::from_keyword(opcode).is_some() => "add",
        _ if CastOp::from_keyword(opcode).is_some() => "zext",
        _ if Tail::from_keyword(opcode).is_some() => "call",
        _ => opcode,
    };
    let example = EXAMPLES.iter().find(|example| opcode_of(example) == model)?;
    Some(format!("it is written like `{example}`"))
}

fn instead_of(word: &str) -> Option<String> {
    let friend = FALSE_FRIENDS.iter().find(|(words, _)| words.split(' ').any(|it| it == word));
    let opcodes = EXAMPLES.iter().map(|example| opcode_of(example));
    let meant =
        closest(word, opcodes.chain(["sub", "mul", "bitcast", "trunc", "ptrtoint", "inttoptr"]));
    friend
        .map(|(_, help)| help.to_string())
        .or(meant.map(|meant| format!("did you mean `{meant}`?")))
}

impl Reader<'_> {
    /// The tokens from `start` up to the one at which reading stopped.
    fn tokens_since(&self, start: u32) -> impl Iterator<Item = Token> {
        Lexer::starting_at(&self.text[..self.token.span.end.max(start) as usize], start)
    }

    fn opcode_since(&self, start: u32) -> Option<Token> {
        self.tokens_since(start)
            .find(|it| !matches!(it.kind, TokenKind::Local | TokenKind::Punct(b'=')))
    }

    /// Whether the faulty instruction at `start` may have been meant as a terminator or a pad.
    pub(super) fn may_shape_control_flow(&self, start: u32) -> bool {
        let opcode = self.opcode_since(start).map_or("", |token| token.span.of(self.text));
        let is_plain = BinaryOp::from_keyword(opcode).is_some()
            || CastOp::from_keyword(opcode).is_some()
            || matches!(opcode, "call" | "load" | "store" | "alloca" | "icmp" | "getelementptr");
        !is_plain
    }

    pub(super) fn advise_on_instruction(&self, error: Diagnostic, start: u32) -> Diagnostic {
        if error.help.is_some() {
            return error;
        }
        if let Some(better) = self.tokens_since(start).skip(1).find_map(|it| self.untyped_value(it))
        {
            return better;
        }
        let opcode = self.opcode_since(start);
        let word = opcode.map_or("", |token| token.span.of(self.text));
        let help = self.advice_on_token().or_else(|| example(word)).or_else(|| instead_of(word));
        let help = help.unwrap_or_else(|| match opcode.map(|token| token.kind) {
            Some(TokenKind::Punct(b':')) => "a label is written without its `%`: `next:`".into(),
            Some(TokenKind::Int | TokenKind::Global) => {
                "there is no plain assignment; write the value itself where it is needed".into()
            }
            _ => "a line holds a label such as `next:`, or an instruction such as `call void @f()`"
                .into(),
        });
        error.with_help(help)
    }

    /// `%x` where a type belongs was taken for the name of a struct.
    fn untyped_value(&self, token: Token) -> Option<Diagnostic> {
        let name = (token.kind == TokenKind::Local).then(|| self.name_in_text(token).ok())??;
        let types = &self.module.types;
        types
            .named(types.find(&Type::Named(name.to_name()))?)
            .filter(|it| it.span == token.span && !it.defined)?;
        let ty = Some(self.scope.type_of(&name)?).filter(|&ty| ty != TypeId::VOID)?;
        let error =
            Diagnostic::error(token.span, format!("`%{name}` needs its type in front of it"));
        Some(error.with_help(format!("write `{} %{name}`", self.module.spell_type(ty))))
    }

    pub(super) fn advise_on_top_level(&self, error: Diagnostic, first: Token) -> Diagnostic {
        if error.help.is_some() {
            return error;
        }
        let word = first.span.of(self.text);
        let like = |example: &str| format!("it is written like `{example}`");
        let help = self.advice_on_token().unwrap_or_else(|| match (first.kind, word) {
            (_, "define") => like("define i32 @f(i32 %n) personality ptr @__CxxFrameHandler3 {"),
            (_, "declare") => like("declare void @f(i32)"),
            (_, "attributes") => like("attributes #0 = { nounwind }"),
            (_, "target") => like("target triple = \"i686-pc-windows-msvc\""),
            (TokenKind::Global, _) => like("@g = global i32 0` or `@g = external global i32"),
            (TokenKind::Local, _) => like("%Pair = type { i32, i32 }"),
            (TokenKind::Comdat, _) => like("$f = comdat any"),
            (TokenKind::Metadata, _) => like("!0 = !{i32 1}"),
            (TokenKind::Punct(b'{'), _) => "a function with a body starts with `define`".into(),
            (kind, _) if kind == TokenKind::Label || example(word).is_some() => {
                OUTSIDE_FUNCTION.into()
            }
            _ => match closest(word, ["define", "declare", "attributes", "target"]) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "remove it, or make it a comment by putting `;` in front".into(),
            },
        });
        error.with_help(help)
    }

    /// For the slips that can be told from the offending token alone.
    fn advice_on_token(&self) -> Option<String> {
        let rest = &self.text[self.token.span.start as usize..];
        let starts = |openings: &[&str]| openings.iter().any(|opening| rest.starts_with(opening));
        let help = match self.token.kind {
            TokenKind::UnclosedString => "close it on the same line; a quote inside it is `\\22`",
            _ if starts(&["//", "# "]) => "comments start with `;`",
            _ if starts(&["&quot;", "&lt;", "&gt;", "&amp;"]) => {
                "this is HTML; copy the text from the page as it is shown, not from its source"
            }
            _ if starts(&["\u{1B}"]) => {
                "this is a terminal's colour code; print the IR without colours"
            }
            _ if starts(&["…"]) => "write three full stops: `...`",
            TokenKind::Ellipsis => {
                "if this marks something left out, remove it or put `;` in front"
            }
            TokenKind::Stray if starts(&["?", "@?", "%?", "~"]) => {
                "such a name needs quotes: `@\"?f@@YAXXZ\"`"
            }
            _ => return None,
        };
        Some(help.to_owned())
    }
}

pub(super) const OUTSIDE_FUNCTION: &str = "put it between `define void @f() {` and `}`";
