//! The names that a unit mentions, spelled as the Windows tools spell them.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use smol_str::{SmolStr, SmolStrBuilder, format_smolstr};
use trylevel_ir::{
    BlockId, CallConv, Constant, EntityRef, Global, GlobalId, GlobalKind, Linkage, Module, Name,
};

use crate::abi::Convention;
use crate::machine::{Comdat, ParameterKind, Symbol, SymbolId, Unit};

pub struct Symbols<'a> {
    module: &'a Module,
    own: GlobalId,
    list: Vec<Symbol>,
    globals: FxHashMap<GlobalId, SymbolId>,
    named: FxHashMap<SmolStr, SymbolId>,
    needs: Vec<GlobalId>,
    numbered: usize,
}

impl<'a> Symbols<'a> {
    pub fn new(module: &'a Module, own: GlobalId) -> Symbols<'a> {
        let mut symbols = Symbols {
            module,
            own,
            list: Vec::new(),
            globals: Default::default(),
            named: Default::default(),
            needs: Vec::new(),
            numbered: 0,
        };
        symbols.global(own);
        symbols
    }

    pub fn global(&mut self, id: GlobalId) -> SymbolId {
        *self.globals.entry(id).or_insert_with(|| {
            let global = &self.module.globals[id];
            let name = decorated(self.module, global);
            self.needs.extend(is_unseen_by_linker(global).then_some(id));
            self.list.push(Symbol {
                name,
                ir_name: Some(global.name.plain()),
                note: text_of(global),
            });
            SymbolId(self.list.len() as u32 - 1)
        })
    }

    /// A symbol that is asked for by name, perhaps more than once. The name must be safe already.
    pub fn named(&mut self, name: &str) -> SymbolId {
        if let Some(&symbol) = self.named.get(name) {
            return symbol;
        }
        let symbol = self.label(name.into(), None);
        self.named.insert(name.into(), symbol);
        symbol
    }

    /// A new symbol of the unit's own. The name must be safe already.
    pub fn label(&mut self, name: SmolStr, note: Option<SmolStr>) -> SymbolId {
        self.list.push(Symbol { name, ir_name: None, note });
        SymbolId(self.list.len() as u32 - 1)
    }

    /// A new label such as `Ltmp2_5`.
    pub fn numbered(&mut self, prefix: &str) -> SymbolId {
        self.numbered += 1;
        self.label(local_label(prefix, self.own, self.numbered), None)
    }

    pub fn annotate(&mut self, symbol: SymbolId, note: SmolStr) {
        self.list[symbol.0 as usize].note = Some(note);
    }

    /// The cell of the import table that holds the address of a `dllimport` global.
    pub fn import_cell(&mut self, id: GlobalId) -> SymbolId {
        self.named(&format!("__imp_{}", decorated(self.module, &self.module.globals[id])))
    }

    /// What `llvm.x86.seh.lsda` gives the address of.
    pub fn exception_table(&mut self, function: GlobalId) -> SymbolId {
        self.needs.push(function);
        self.named(&format!("L__ehtable${}", self.stem(function)))
    }

    /// The offset from EBP of the function's `llvm.localescape` operand with this index.
    pub fn escaped_offset(&mut self, function: GlobalId, index: i64) -> SymbolId {
        self.needs.push(function);
        self.named(&format!("L{}$frame_escape_{index}", self.stem(function)))
    }

    /// What a `blockaddress` stands for. `None` if the function has no such block.
    pub fn block_address(&mut self, function: GlobalId, block: &Name) -> Option<SymbolId> {
        self.needs.push(function);
        if self.module.body(function).is_none() {
            // Any symbol will do for a unit that is left out with its function.
            return Some(self.global(function));
        }
        let &block = self.module.addressed_blocks.get(&function)?.get(block)?;
        Some(self.named(&block_label(function, block)))
    }

    /// A global's name without decoration, as it is embedded in those of tables and funclets.
    pub fn stem(&self, id: GlobalId) -> SmolStr {
        let name = self.module.globals[id].name.plain();
        safe(name.strip_prefix('\u{1}').unwrap_or(&name))
    }

    /// Starts the unit, with its name, visibility and symbols.
    pub fn into_unit(mut self) -> Unit {
        let global = &self.module.globals[self.own];
        let exported =
            !matches!(global.linkage, Linkage::Private | Linkage::Internal | Linkage::Appending);
        let comdat = self.comdat(global);
        Unit {
            name: global.name.plain(),
            symbols: self.list,
            needs: self.needs,
            exported,
            comdat,
            ..Unit::default()
        }
    }

    fn comdat(&mut self, global: &Global) -> Option<Comdat> {
        use Linkage::*;
        let own = Comdat { key: SymbolId::OWN, leads: true };
        let key = global.comdat.as_ref().and_then(|name| self.module.global_named(name.text()?));
        let Some(key) = key.filter(|&key| key != self.own) else {
            let may_be_repeated =
                matches!(global.linkage, LinkOnce | LinkOnceOdr | Weak | WeakOdr | Common);
            return (may_be_repeated || key.is_some() && global.linkage != Private).then_some(own);
        };
        // A vftable's comdat is named after an alias that points into it.
        let leads = match &self.module.globals[key].kind {
            GlobalKind::Alias { target, .. } => {
                let mut points_here = false;
                target.value.for_each_global(&mut |id| points_here |= id == self.own);
                points_here
            }
            _ => false,
        };
        is_defined(&self.module.globals[key]).then(|| {
            self.needs.push(key);
            Comdat { key: self.global(key), leads }
        })
    }
}

/// Whether the module itself must supply the global.
pub fn is_defined(global: &Global) -> bool {
    let has_contents = match &global.kind {
        GlobalKind::Function(function) => function.body.is_some(),
        GlobalKind::Variable(variable) => variable.initializer.is_some(),
        GlobalKind::Alias { .. } => true,
    };
    has_contents && global.linkage != Linkage::AvailableExternally
}

/// A private variable's name starts with L, which the assembler keeps out of the object file.
fn is_unseen_by_linker(global: &Global) -> bool {
    global.linkage == Linkage::Private && global.as_function().is_none()
}

/// The local label of a block.
pub fn block_label(function: GlobalId, block: BlockId) -> SmolStr {
    local_label("LBB", function, block.index())
}

pub fn local_label(prefix: &str, function: GlobalId, number: usize) -> SmolStr {
    format_smolstr!("{prefix}{}_{number}", function.index())
}

/// C names gain an underscore, and stdcall and fastcall ones the size of their arguments.
fn decorated(module: &Module, global: &Global) -> SmolStr {
    let name = global.name.plain();
    if let Some(verbatim) = name.strip_prefix('\u{1}') {
        return safe(verbatim);
    }
    if name.starts_with('?') {
        return safe(&name);
    }
    let name = safe(&name);
    match global.as_function() {
        Some(function) if matches!(function.conv, CallConv::StdCall | CallConv::FastCall) => {
            let params = function.params.iter().map(|param| (param.ty, &param.attrs));
            let args = Convention::new(&module.types, &function.conv, function.signature, params)
                .map(|plan| plan.args);
            let counted = args.iter().flatten().filter(|arg| arg.kind != ParameterKind::Result);
            let bytes: u32 = counted.map(|arg| arg.size()).sum();
            format_smolstr!(
                "{}{name}@{bytes}",
                if function.conv == CallConv::FastCall { '@' } else { '_' }
            )
        }
        None if is_unseen_by_linker(global) => format_smolstr!("L_{name}"),
        _ => format_smolstr!("_{name}"),
    }
}

/// Replaces whatever could end a quoted symbol, end the line or steer a terminal by `$uXX$`.
fn safe(name: &str) -> SmolStr {
    let is_safe = |character: char| {
        matches!(character, ' ' | '!' | '#'..='[' | ']'..='~') || character.is_alphanumeric()
    };
    // Even in quotes, these mean nothing or "here".
    let is_reserved = matches!(name, "" | "." | "$");
    if name.chars().all(is_safe) && !is_reserved {
        return name.into();
    }
    let mut spelled = SmolStrBuilder::new();
    for character in name.chars().chain(is_reserved.then_some('\0')) {
        if is_safe(character) {
            spelled.push(character);
        } else {
            _ = write!(spelled, "$u{:X}$", u32::from(character));
        }
    }
    spelled.finish()
}

/// The start of a string constant, in quotes.
fn text_of(global: &Global) -> Option<SmolStr> {
    const SHOWN: usize = 24;
    let variable = global.as_variable().filter(|variable| variable.constant)?;
    let Constant::Bytes(bytes) = variable.initializer.as_ref()?.as_constant()? else { return None };
    let text = bytes.strip_suffix(&[0]).unwrap_or(bytes);
    let more = if text.len() > SHOWN { "..." } else { "" };
    Some(format_smolstr!("\"{}\"{more}", text[..text.len().min(SHOWN)].escape_ascii()))
}
