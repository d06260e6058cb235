//! One side of the assembly diff: the listing of a function and of its companions.

use std::hash::BuildHasher;
use std::mem::discriminant;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use trylevel_ir::{GlobalId, InstId, Module};
use trylevel_protocol::{Anchor, Badge, BadgeRole, Detail, Line, State, Token, TokenKind};
use trylevel_x86::listing::{self, LineKind, ListingLine, Piece, Syntax};
use trylevel_x86::machine::{Item, Op, Role, Size, SymbolId, Unit};

use super::sheet::Pane;
use super::tokens::Tokens;
use crate::explain::Explainer;
use crate::text::string_literal;

pub struct AsmPane<'a> {
    explainer: Explainer<'a>,
    detail: Detail,
    parts: Vec<Rc<Part>>,
    pub entries: Vec<Entry>,
}

struct Part {
    function: GlobalId,
    unit: Rc<Unit>,
    /// For an IR instruction with code, those that have none because they became its operands.
    folded: FxHashMap<InstId, Vec<InstId>>,
}

#[derive(Clone)]
pub struct Entry {
    part: usize,
    /// Its index in the whole listing, whatever is taken out of that.
    pub number: usize,
    pub line: ListingLine,
}

impl<'a> AsmPane<'a> {
    pub fn new(
        explainer: Explainer<'a>,
        units: &[(GlobalId, Rc<Unit>)],
        syntax: Syntax,
        detail: Detail,
    ) -> Self {
        let mut pane = AsmPane { explainer, detail, parts: Vec::new(), entries: Vec::new() };
        for (part, (function, unit)) in units.iter().cloned().enumerate() {
            let mut folded: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for &(operand, user) in &unit.folded {
                folded.entry(user).or_default().push(operand);
            }
            let lines = (pane.entries.len()..).zip(listing::lines(&unit, syntax));
            pane.entries.extend(lines.map(|(number, line)| Entry { part, number, line }));
            pane.parts.push(Rc::new(Part { function, unit, folded }));
        }
        pane
    }

    pub fn without_exception_code(&self) -> Self {
        let entries = self.entries.iter().filter(|entry| !entry.line.facts.exception_code);
        let (explainer, parts) = (self.explainer.clone(), self.parts.clone());
        AsmPane { explainer, detail: self.detail, parts, entries: entries.cloned().collect() }
    }

    /// A key for each line, which its counterpart in another compilation of `input` has too: the
    /// instruction of the input that it is for, the job that it does, and how many like it came before.
    pub fn kinship(&self, input: &Module) -> impl Iterator<Item = (u64, u32)> {
        let mut seen: FxHashMap<u64, u32> = FxHashMap::default();
        self.entries.iter().map(move |entry| {
            let (function, facts) = (self.parts[entry.part].function, entry.line.facts);
            let written = input.globals.is_valid(function).then(|| input.body(function)).flatten();
            let served = |inst| {
                self.explainer.module.body(function)?.insts[inst].origin.reason.as_ref()?.serves()
            };
            let origin = facts.origin.map(|inst| served(inst).unwrap_or(inst));
            let origin =
                origin.filter(|&inst| written.is_some_and(|body| body.insts.is_valid(inst)));
            let opcode = entry.line.opcode();
            let job =
                (written.map(|_| function), origin, facts.role.as_ref().map(discriminant), opcode);
            let job = FxBuildHasher.hash_one(job);
            let count = seen.entry(job).or_default();
            *count += 1;
            (job, *count)
        })
    }

    /// Whether the line is the machine's half of a call in the IR.
    pub fn is_call(&self, entry: &Entry) -> bool {
        let Part { function, unit, .. } = &*self.parts[entry.part];
        let facts = entry.line.facts;
        let jumps_out = facts.index.is_some_and(
            |index| matches!(unit.code[index].item, Item::Inst(inst) if inst.op == Op::Call),
        );
        let origin = self.explainer.module.body(*function).zip(facts.origin);
        jumps_out && origin.is_some_and(|(body, inst)| body.op(inst).as_call().is_some())
    }

    /// The compact view has readable names in place of symbols, and so needs no remark that gives them.
    fn tokens(&self, line: &ListingLine, unit: &Unit) -> Vec<Token> {
        let compact = self.detail == Detail::Compact;
        let mut out = Tokens::default();
        out.push(
            TokenKind::Plain,
            if compact { line.indent().get(..2).unwrap_or("") } else { line.indent() },
        );
        for (piece, text) in line.pieces() {
            let kind = colour(piece, unit);
            match piece {
                Piece::Symbol(symbol) if compact => out.push(kind, &self.readable(symbol, unit)),
                Piece::Padding if compact => out.push(kind, " "),
                // On this machine an operand is four bytes unless it says otherwise.
                Piece::Width(Size::Dword) if compact => {}
                _ => out.push(kind, text),
            }
        }
        let is_in_code = |symbol| compact && unit.symbol(symbol).ir_name.is_some();
        let remarks = line.remarks().filter(|(about, _)| !about.is_some_and(is_in_code));
        let comment = remarks.map(|(_, remark)| remark).collect::<Vec<_>>().join(", ");
        if !comment.is_empty() {
            out.push(
                TokenKind::Comment,
                &format!("{} # {comment}", if compact { " " } else { line.gap() }),
            );
        }
        out.finish()
    }

    fn readable(&self, symbol: SymbolId, unit: &Unit) -> String {
        let symbol = unit.symbol(symbol);
        let Some(name) = &symbol.ir_name else {
            // The names of tables and funclets hold that of their function.
            let parent = unit.name.strip_prefix("__ehhandler$").unwrap_or(&unit.name);
            return symbol.name.replace(parent, &trylevel_names::short(parent));
        };
        string_literal(self.explainer.module, name).unwrap_or_else(|| {
            match trylevel_names::short(name) {
                short if short == name.as_str() => symbol.name.to_string(),
                short => short.into_owned(),
            }
        })
    }
}

fn colour(piece: Piece, unit: &Unit) -> TokenKind {
    match piece {
        Piece::Mnemonic => TokenKind::Keyword,
        Piece::Directive => TokenKind::Attribute,
        Piece::Register => TokenKind::Local,
        Piece::Symbol(symbol) if unit.symbol(symbol).ir_name.is_none() => TokenKind::Label,
        Piece::Symbol(_) | Piece::Segment => TokenKind::Global,
        Piece::Width(_) | Piece::AddressOf => TokenKind::Type,
        Piece::Number => TokenKind::Number,
        Piece::String => TokenKind::String,
        Piece::Padding | Piece::Punctuation => TokenKind::Plain,
    }
}

impl Pane for AsmPane<'_> {
    fn anchor(&self, index: usize) -> Anchor {
        let entry = &self.entries[index];
        let Part { function, folded, .. } = &*self.parts[entry.part];
        let facts = entry.line.facts;
        let mut anchor =
            facts.origin.map(|inst| self.explainer.anchor(*function, inst)).unwrap_or_default();
        let operands = facts.origin.and_then(|inst| folded.get(&inst)).into_iter().flatten();
        anchor.insts.extend(operands.filter_map(|&inst| self.explainer.key(*function, inst)));
        let shows_state = self.is_call(entry) || facts.role == Some(Role::HandlerEntry);
        anchor.state = facts.state.map(State).or(anchor.state.filter(|_| shows_state));
        anchor
    }

    fn line(&self, index: usize) -> Line {
        let entry = &self.entries[index];
        let part = &self.parts[entry.part];
        let facts = entry.line.facts;
        let is_call = self.is_call(entry);
        let anchor = self.anchor(index);
        let role = match facts.kind {
            _ if is_call => BadgeRole::Call,
            LineKind::Instruction => BadgeRole::Store,
            _ => BadgeRole::Pad,
        };
        // The pass knows which call a store is for; the back end knows only that it is a store.
        let from_ir =
            facts.origin.filter(|_| is_call || matches!(facts.role, Some(Role::StoreState(_))));
        let reason = from_ir.and_then(|inst| self.explainer.reason(part.function, inst));
        Line {
            tokens: self.tokens(&entry.line, &part.unit),
            badge: anchor.state.map(|state| Badge { state, role }),
            reason: reason.or_else(|| general_reason(&entry.line)),
            notes: Vec::new(),
            anchor,
            is_call,
        }
    }
}

fn general_reason(line: &ListingLine) -> Option<String> {
    let facts = line.facts;
    let reason = match facts.kind {
        _ if !facts.exception_code => facts.role?.explanation()?,
        _ if facts.role.is_some() => facts.role?.explanation().unwrap_or(
            "Part of a handler. It runs only when the runtime enters that handler, during an exception.",
        ),
        LineKind::Directive if line.opcode() == Some(".safeseh") => {
            "Lists the handler in the image's table of safe handlers. Windows refuses to call one that is not there."
        }
        LineKind::Directive => "Tells the assembler and linker where the exception code or its tables belong.",
        _ if line.opcode() == Some(".set") => "A frame offset by which a filter or `__finally` body finds this function's locals.",
        _ => "Part of the tables from which the runtime learns what each state means. The Tables tab decodes them.",
    };
    Some(reason.to_owned())
}
