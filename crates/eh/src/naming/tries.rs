//! Names for `try` statements and their handlers.

use super::{Place, StateName, Subject};
use crate::{Action, Code, Handler, StateRow};
use rustc_hash::FxHashMap;
use trylevel_ir::{BlockId, Constant, GlobalId, Module, Op, TryStatement};
use trylevel_names::printable;
use trylevel_win32::adjectives;

impl<'a> Subject<'a> {
    pub(super) fn inside_try(self, row: &StateRow) -> StateName {
        let scope = self.try_block(row.pad, self.is_seh_in_source(row));
        StateName { meaning: format!("inside {}", scope.name), scope, deed: None }
    }

    /// The handlers of a `try` share one state.
    pub(super) fn inside_catch(
        self,
        row: &StateRow,
        handlers: &FxHashMap<BlockId, Place>,
    ) -> StateName {
        let places: Vec<&Place> =
            self.catchpads(row.pad).iter().filter_map(|pad| handlers.get(pad)).collect();
        let scope = match places[..] {
            [only] => only.clone(),
            _ => Place {
                name: format!("a catch block of {}", self.try_block(row.pad, false).name),
                first_line: places.first().and_then(|first| first.first_line),
                last_line: places.last().and_then(|last| last.last_line),
            },
        };
        StateName { meaning: format!("inside {}", scope.name), scope, deed: None }
    }

    /// Each catchpad, with its name.
    pub(super) fn handlers(self) -> impl Iterator<Item = (BlockId, Place)> {
        let catches = self.numbering.tries.iter().flat_map(move |block| {
            let switch = self.numbering.row(block.low).map(|row| row.pad);
            block.handlers.iter().enumerate().filter_map(move |(index, handler)| {
                let Code::Funclet(pad) = handler.code else { return None };
                Some((pad, self.catch(switch?, index, handler)))
            })
        });
        let excepts = self.numbering.states.iter().filter_map(move |row| match row.action {
            Action::Except { handler, .. } => Some((handler, self.except(row, handler))),
            _ => None,
        });
        catches.chain(excepts)
    }

    /// The `try` or `__try` whose catchswitch, or whose `__finally`'s cleanuppad, this is.
    pub(super) fn try_block(self, pad: BlockId, is_seh: bool) -> Place {
        let statement = self.statement(pad);
        let is_seh = statement.map_or(is_seh, |it| it.keyword != "catch");
        let keyword = if is_seh { "__try" } else { "try" };
        let (first, head) = (statement.map(|it| it.line), self.body.head(pad));
        let name = match first {
            Some(line) => format!("the `{keyword}` on {}", self.lines.spell(line)),
            None => format!("the `{keyword}` {}", self.whereabouts(pad)),
        };
        self.place(name, first, self.line_of(head).filter(|_| !self.is_inlined(head)))
    }

    /// The statement in the source, unless several could be meant.
    pub(super) fn statement(self, pad: BlockId) -> Option<&'a TryStatement> {
        let head = self.body.head(pad);
        let line = self.line_of(head).filter(|_| !self.is_inlined(head))?;
        let is_finally = matches!(self.body.op(head), Op::CleanupPad { .. });
        let ending_here = self.lines.text(self.module)?.tries_ending_on(line);
        // More than a few on one line are not told apart.
        let mut fitting =
            ending_here.iter().take(8).filter(|it| (it.keyword == "__finally") == is_finally);
        let first = fitting.next().filter(|_| ending_here.len() <= 8)?;
        fitting.all(|other| other == first).then_some(first)
    }

    /// One clause of a statement that has `count` of them.
    pub(super) fn clause(
        self,
        pad: BlockId,
        index: usize,
        count: usize,
        text: &str,
    ) -> Option<Place> {
        let lines =
            self.statement(pad).filter(|it| it.clauses.len() == count)?.clauses.get(index)?;
        let name = format!("the `{text}` on {}", self.lines.spell(*lines.start()));
        Some(self.place(name, Some(*lines.start()), Some(*lines.end())))
    }

    fn catch(self, switch: BlockId, index: usize, handler: &Handler) -> Place {
        // The personality switch makes a `catch (...)` of an `__except`.
        let text = match self.statement(switch) {
            Some(statement) if statement.keyword != "catch" => statement.keyword.into(),
            Some(statement) if statement.const_clauses.binary_search(&index).is_ok() => {
                let adjectives = handler.adjectives | adjectives::CONST;
                catch_clause(self.module, &Handler { adjectives, ..*handler })
            }
            _ => catch_clause(self.module, handler),
        };
        self.clause(switch, index, self.catchpads(switch).len(), &text).unwrap_or_else(|| {
            let name = format!("the `{text}` of {}", self.try_block(switch, false).name);
            Place { name, ..Place::default() }
        })
    }

    fn except(self, row: &StateRow, handler: BlockId) -> Place {
        let is_seh = self.is_seh_in_source(row);
        let keyword = if is_seh { "__except" } else { "catch" };
        let keyword = self.statement(row.pad).map_or(keyword, |it| it.keyword);
        self.clause(row.pad, 0, 1, keyword).unwrap_or_else(|| {
            let name = match self.lines.are_known() {
                true => format!("the `{keyword}` of {}", self.try_block(row.pad, is_seh).name),
                false => format!("the `{keyword}` {}", self.whereabouts(handler)),
            };
            Place { name, ..Place::default() }
        })
    }

    /// The personality switch names the filters that it makes of catches `__filter0$f` and so on.
    fn is_seh_in_source(self, row: &StateRow) -> bool {
        let Action::Except { filter, .. } = row.action else { return false };
        filter.is_none_or(|it| !self.module.globals[it].name.plain().starts_with("__filter"))
    }

    fn catchpads(self, switch: BlockId) -> &'a [BlockId] {
        match self.body.op(self.body.head(switch)) {
            Op::CatchSwitch { handlers, .. } => handlers,
            _ => &[],
        }
    }
}

/// `catch (const Error&)`.
pub fn catch_clause(module: &Module, handler: &Handler) -> String {
    let caught = handler.type_descriptor.map(|descriptor| type_name(module, descriptor));
    adjectives::spell_catch(handler.adjectives, caught.as_deref())
}

/// The runtime compares the names stored in descriptors, so that name wins over the symbol's.
fn type_name(module: &Module, descriptor: GlobalId) -> String {
    // A text spells the name once but may mention it often. No compiler's is longer than this.
    const LONGEST: usize = 4096;
    let global = &module.globals[descriptor];
    let stored = || {
        let Constant::Aggregate(fields) =
            global.as_variable()?.initializer.as_ref()?.as_constant()?
        else {
            return None;
        };
        let Constant::Bytes(name) = fields.get(2)?.value.as_constant()? else { return None };
        let name = name.strip_suffix(&[0])?;
        Some(String::from_utf8_lossy(&name[..name.len().min(LONGEST)]).into())
    };
    let name = stored().unwrap_or_else(|| global.name.plain());
    printable(&trylevel_names::type_name(&name[..name.floor_char_boundary(LONGEST)])).into()
}
