//! The names of one function. Blocks and values share them, and either may be used before it is
//! defined.

use super::Result;
use crate::name::NameInText;
use crate::{
    Block, BlockId, Body, Diagnostic, Extent, Local, LocalDef, LocalId, Name, Origin, Span, TypeId,
    closest,
};
use rustc_hash::FxHashMap;

/// LLVM's own limit. Explanations repeat a block's name for each call in it.
const LONGEST_NAME: usize = 1024;

#[derive(Default)]
pub(super) struct Scope<'a> {
    pub body: Body,
    pub errors: Vec<Diagnostic>,
    /// A terminator, a pad or a label could not be read, so the control flow is not known.
    pub lost_edges: bool,
    /// The missing words that are errors only in today's syntax.
    pub omissions: Vec<Diagnostic>,
    /// Some pad is `within` another or `none`, as today.
    pub has_nested_pads: bool,
    /// Some `catchpad` names the next one, as in 2015.
    pub has_chained_pads: bool,
    /// False outside functions, where there are no local values.
    pub open: bool,
    names: FxHashMap<NameInText<'a>, Entry>,
    /// The number that the next unnamed value or block takes.
    next_number: u32,
}

#[derive(Clone, Copy)]
struct Entry {
    meaning: Meaning,
    defined: bool,
    /// Its definition or, until that is met, its first use.
    span: Span,
}

#[derive(Clone, Copy)]
enum Meaning {
    Value(LocalId),
    Block(BlockId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Value,
    Block,
}

impl Kind {
    fn word(self) -> &'static str {
        if self == Kind::Value { "value" } else { "block" }
    }
}

impl Meaning {
    /// A value has the type `void` until its definition has been read.
    fn new(body: &mut Body, name: &NameInText, kind: Kind) -> Meaning {
        let name = name.to_name();
        let origin = Origin::written(Extent::default());
        match kind {
            Kind::Block => {
                Meaning::Block(body.blocks.push(Block { name, insts: Vec::new(), origin }))
            }
            Kind::Value => Meaning::Value(body.locals.push(Local {
                name,
                ty: TypeId::VOID,
                def: LocalDef::Param(0),
            })),
        }
    }

    fn kind(self) -> Kind {
        if let Meaning::Value(_) = self { Kind::Value } else { Kind::Block }
    }
}

impl<'a> Scope<'a> {
    pub fn open() -> Self {
        Scope { open: true, ..Scope::default() }
    }

    fn entry(&mut self, name: &NameInText<'a>, span: Span, kind: Kind) -> &mut Entry {
        let body = &mut self.body;
        self.names.entry(name.clone()).or_insert_with(|| Entry {
            meaning: Meaning::new(body, name, kind),
            defined: false,
            span,
        })
    }

    pub fn value(&mut self, name: NameInText<'a>, span: Span) -> Result<LocalId> {
        match *self.entry(&name, span, Kind::Value) {
            Entry { meaning: Meaning::Value(local), .. } => Ok(local),
            other => Err(Box::new(other.clash(&name, span))),
        }
    }

    pub fn block(&mut self, name: NameInText<'a>, span: Span) -> Result<BlockId> {
        match *self.entry(&name, span, Kind::Block) {
            Entry { meaning: Meaning::Block(block), .. } => Ok(block),
            other => Err(Box::new(other.clash(&name, span))),
        }
    }

    /// The type of the value with this name, which is `void` if it has only been used so far.
    pub fn type_of(&self, name: &NameInText<'a>) -> Option<TypeId> {
        match self.names.get(name)?.meaning {
            Meaning::Value(local) => Some(self.body.locals[local].ty),
            Meaning::Block(_) => None,
        }
    }

    /// Something without a name takes the next number. If the name is taken, that is reported, and
    /// what is defined goes by no name.
    fn define(&mut self, name: Option<NameInText<'a>>, span: Span, kind: Kind) -> Meaning {
        let name = name.unwrap_or(NameInText::Number(self.next_number));
        if name.text().is_some_and(|text| text.len() > LONGEST_NAME) {
            let message =
                format!("this name is past the limit of {LONGEST_NAME} bytes, as in LLVM");
            self.errors.push(Diagnostic::error(span, message).with_help("shorten it"));
        }
        let least = self.next_number;
        let entry = self.entry(&name, span, kind);
        if entry.defined || entry.meaning.kind() != kind {
            let error = if entry.defined {
                entry.repeat(&name, span, least)
            } else {
                entry.clash(&name, span)
            };
            entry.defined = true;
            self.lost_edges |= [entry.meaning.kind(), kind].contains(&Kind::Block);
            self.errors.push(error);
            return Meaning::new(&mut self.body, &name, kind);
        }
        (entry.defined, entry.span) = (true, span);
        let meaning = entry.meaning;
        if let NameInText::Number(number) = name {
            if number < least {
                let message = format!("numbers must rise, so this must be {least} or more");
                self.errors.push(
                    Diagnostic::error(span, message).with_help("or give it a name, such as `%x`"),
                );
            }
            self.next_number = least.max(number.saturating_add(1));
        }
        meaning
    }

    pub fn define_value(
        &mut self,
        name: Option<NameInText<'a>>,
        span: Span,
        ty: TypeId,
        def: LocalDef,
    ) -> LocalId {
        let Meaning::Value(local) = self.define(name, span, Kind::Value) else { unreachable!() };
        (self.body.locals[local].ty, self.body.locals[local].def) = (ty, def);
        local
    }

    pub fn define_block(&mut self, name: Option<NameInText<'a>>, span: Span) -> BlockId {
        let Meaning::Block(block) = self.define(name, span, Kind::Block) else { unreachable!() };
        block
    }

    /// Reports the first `most` of the names that were used but never defined.
    pub fn report_undefined(&mut self, most: usize) {
        let undefined = || self.names.iter().filter(|(_, entry)| !entry.defined);
        self.lost_edges |= undefined().any(|(_, entry)| entry.meaning.kind() == Kind::Block);
        let mut starts: Vec<u32> = undefined().map(|(_, entry)| entry.span.start).collect();
        starts.sort_unstable();
        let too_late = starts.get(most).copied().unwrap_or(u32::MAX);
        for (name, entry) in undefined().filter(|(_, entry)| entry.span.start < too_late) {
            let kind = entry.meaning.kind();
            let peers = self.names.iter().filter(|(_, it)| it.defined && it.meaning.kind() == kind);
            let meant =
                name.text().and_then(|typed| closest(typed, peers.filter_map(|(it, _)| it.text())));
            let help = match (meant, kind) {
                (Some(meant), _) => format!("did you mean `%{}`?", Name::from(meant)),
                (None, Kind::Block) => format!("start a block with the line `{name}:`"),
                (None, Kind::Value) => {
                    format!("define it with `%{name} = ...`, or make it a parameter")
                }
            };
            let message = format!("this function has no {} called `%{name}`", kind.word());
            self.errors.push(Diagnostic::error(entry.span, message).with_help(help));
        }
    }
}

impl Entry {
    #[cold]
    fn clash(&self, name: &NameInText, span: Span) -> Diagnostic {
        let kind = self.meaning.kind();
        let other = if kind == Kind::Value { Kind::Block } else { Kind::Value };
        let (kind, other) = (kind.word(), other.word());
        Diagnostic::error(
            span,
            format!("`%{name}` names a {kind}, so it cannot also name a {other}"),
        )
        .with_help("blocks and values share their names, so rename one of them")
        .with_related(self.span, format!("a {kind} here"))
    }

    #[cold]
    fn repeat(&self, name: &NameInText, span: Span, next_number: u32) -> Diagnostic {
        let help = match name {
            NameInText::Number(_) => format!(
                "a parameter, block or result without a name takes a number too; the next free one is {next_number}"
            ),
            NameInText::Text(_) if self.meaning.kind() == Kind::Block => {
                "rename one of them".to_owned()
            }
            NameInText::Text(_) => {
                "a value is set only once, so give this one a new name".to_owned()
            }
        };
        Diagnostic::error(span, format!("`%{name}` is defined twice"))
            .with_help(help)
            .with_related(self.span, "first defined here")
    }
}
