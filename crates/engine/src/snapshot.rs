//! The module as one stage left it, and the part of it that concerns one function.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use trylevel_ir::{Change, GlobalId, Item, Module, Op, SecondaryMap, TypeId};

pub(crate) struct Snapshot {
    pub module: Module,
    index: OnceCell<Index>,
}

/// Saves searching the whole module for each function that is shown.
struct Index {
    listed: SecondaryMap<GlobalId, bool>,
    /// What passes did to items other than globals: the record's types, and module flags.
    touched: Vec<Item>,
}

impl Snapshot {
    pub fn new(module: Module) -> Snapshot {
        Snapshot { module, index: OnceCell::new() }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut index = Index { listed: SecondaryMap::new(), touched: Vec::new() };
            for item in &self.module.items {
                match item {
                    &Item::Global(id) => index.listed[id] = true,
                    Item::Type(_, origin) | Item::Other { origin, .. }
                        if origin.change != Change::Untouched =>
                    {
                        index.touched.push(item.clone());
                    }
                    Item::Type(..) | Item::Other { .. } => {}
                }
            }
            index
        })
    }

    /// Whether the global prints: it exists at this stage, and has not been deleted.
    pub fn lists(&self, id: GlobalId) -> bool {
        self.index().listed[id]
    }

    /// Whether a pass has edited the body of a function that both snapshots have.
    pub fn differs_from(&self, earlier: &Snapshot, function: GlobalId) -> bool {
        let address = |snapshot: &Snapshot| snapshot.module.body(function).map(std::ptr::from_ref);
        address(self) != address(earlier)
    }

    /// The items that show `globals`, of which the first is a function, and the types inserted for it.
    pub fn excerpt(&self, globals: &[GlobalId]) -> Vec<Item> {
        let types =
            globals.first().map(|&function| self.types_addressed(function)).unwrap_or_default();
        let touched = &self.index().touched;
        let types =
            touched.iter().filter(|item| matches!(item, Item::Type(ty, _) if types.contains(ty)));
        let globals = globals.iter().filter(|&&id| self.lists(id)).map(|&id| Item::Global(id));
        let others = touched.iter().filter(|item| matches!(item, Item::Other { .. }));
        types.cloned().chain(globals).chain(others.cloned()).collect()
    }

    fn types_addressed(&self, function: GlobalId) -> FxHashSet<TypeId> {
        let Some(body) = self.module.body(function) else { return FxHashSet::default() };
        let addressed = body.walk().filter_map(|(_, inst)| match *body.op(inst) {
            Op::Alloca { ty, .. } | Op::Gep { source: ty, .. } => Some(ty),
            _ => None,
        });
        addressed.collect()
    }

    /// The globals that a function mentions, once for each mention.
    fn mentions(&self, function: GlobalId, visit: &mut impl FnMut(GlobalId)) {
        if let Some(personality) =
            self.module.function(function).and_then(|f| f.personality.as_ref())
        {
            personality.value.for_each_global(visit);
        }
        let Some(body) = self.module.body(function) else { return };
        for (_, inst) in body.walk() {
            body.op(inst).for_each_value(|value| value.for_each_global(visit));
        }
    }
}

/// `function`, then what passes added, changed or deleted for its sake between two snapshots: first
/// the definitions, such as its thunk and its filters, and then the declarations.
pub(crate) fn with_companions(
    function: GlobalId,
    before: &Snapshot,
    after: &Snapshot,
) -> Vec<GlobalId> {
    let module = &after.module;
    let parent = module.globals[function].name.plain();
    let is_companion = |id: GlobalId| {
        let Some(global) = module.globals.get(id) else { return false };
        let outlined_from =
            || module.string_attribute(&global.as_function()?.attrs, "wineh-parent");
        match module.body(id) {
            _ if before.lists(id) != after.lists(id) => true,
            Some(_) => {
                global.origin.change == Change::Inserted
                    || outlined_from().is_some_and(|name| name == parent)
            }
            None => global.origin.change != Change::Untouched,
        }
    };

    let mut found = vec![function];
    let mut seen = FxHashSet::from_iter([function]);
    let mut next = 0;
    while let Some(&mentioner) = found.get(next) {
        for snapshot in [before, after].into_iter().filter(|snapshot| snapshot.lists(mentioner)) {
            snapshot.mentions(mentioner, &mut |id| {
                if seen.insert(id) && is_companion(id) {
                    found.push(id);
                }
            });
        }
        next += 1;
    }
    let (mut definitions, declarations): (Vec<_>, Vec<_>) =
        found.iter().partition(|&&id| module.body(id).is_some());
    definitions.extend(declarations);
    definitions
}
