//! The module as one stage left it, and the part of it that concerns one function.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use trylevel_eh::form2015;
use trylevel_ir::{Change, GlobalId, Item, Module, Name, Op, Origin, SecondaryMap, TypeId};
use trylevel_protocol::Side;

pub struct Snapshot {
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

    /// Whether the global prints: it exists at this stage, and has not been deleted.
    pub fn lists(&self, id: GlobalId) -> bool {
        self.index().listed[id]
    }

    /// The functions that have a body, or had one that could not be read, in the order of the text.
    pub fn definitions(&self) -> impl Iterator<Item = GlobalId> {
        self.module.listed_globals().filter(|&id| self.defines(id))
    }

    pub fn defines(&self, id: GlobalId) -> bool {
        self.module.function(id).is_some_and(|it| it.body.is_some() || it.unreadable.is_some())
    }

    /// `name` is spelled without quotes, so `7` may be either `@"7"` or `@7`.
    pub fn find(&self, name: &str) -> Option<GlobalId> {
        self.module.global_named(name).or_else(|| {
            let number = Name::Number(name.parse().ok()?);
            self.module.listed_globals().find(|&id| self.module.globals[id].name == number)
        })
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut index = Index { listed: SecondaryMap::new(), touched: Vec::new() };
            for item in &self.module.items {
                match item {
                    &Item::Global(id) => index.listed[id] = true,
                    _ if self.origin(item).change != Change::Untouched => {
                        index.touched.push(item.clone())
                    }
                    _ => {}
                }
            }
            index
        })
    }

    fn origin<'a>(&'a self, item: &'a Item) -> &'a Origin {
        match item {
            &Item::Global(id) => &self.module.globals[id].origin,
            Item::Type(_, origin) | Item::Other { origin, .. } => origin,
        }
    }

    fn types_addressed(&self, function: GlobalId) -> FxHashSet<TypeId> {
        // A filter that the personality switch made is not in a module that was lowered without the switch.
        let body = self.lists(function).then(|| self.module.body(function)).flatten();
        let Some(body) = body else { return FxHashSet::default() };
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

/// An earlier snapshot and a later one.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub before: &'a Snapshot,
    pub after: &'a Snapshot,
}

impl<'a> Step<'a> {
    pub fn side(self, side: Side) -> &'a Snapshot {
        match side {
            Side::Left => self.before,
            Side::Right => self.after,
        }
    }

    /// What one side has of a function and of all that this step did for its sake.
    pub fn excerpt(self, function: GlobalId, side: Side) -> Vec<Item> {
        let snapshot = self.side(side);
        let globals = self
            .with_companions(function)
            .into_iter()
            .filter(|&id| snapshot.lists(id))
            .map(Item::Global);
        let earlier = &self.before.index().touched;
        let is_news = |item: &&Item| {
            !earlier
                .iter()
                .any(|known| same_reason(self.before.origin(known), self.after.origin(item)))
        };
        let addressed = self.after.types_addressed(function);
        let (mut types, mut others) = (Vec::new(), Vec::new());
        for item in self.after.index().touched.iter().filter(is_news) {
            match (item, side) {
                (Item::Type(ty, _), Side::Right) if addressed.contains(ty) => {
                    types.push(item.clone())
                }
                (Item::Other { .. }, Side::Right) => others.push(item.clone()),
                (Item::Other { text, origin }, Side::Left) if origin.change == Change::Edited => {
                    others.push(Item::Other {
                        text: text.clone(),
                        origin: Origin::written(origin.extent),
                    });
                }
                _ => {}
            }
        }
        types.into_iter().chain(globals).chain(others).collect()
    }

    /// `function`, then what this step added, changed or deleted for its sake: first the
    /// definitions, such as its thunk and its filters, and then the declarations.
    pub fn with_companions(self, function: GlobalId) -> Vec<GlobalId> {
        let mut found = vec![function];
        let mut seen = FxHashSet::from_iter([function]);
        let mut next = 0;
        while let Some(&mentioner) = found.get(next) {
            for snapshot in
                [self.before, self.after].into_iter().filter(|snapshot| snapshot.lists(mentioner))
            {
                snapshot.mentions(mentioner, &mut |id| {
                    if seen.insert(id) && self.is_companion(id, function) {
                        found.push(id);
                    }
                });
            }
            next += 1;
        }
        let is_definition = |&id: &GlobalId| {
            [self.before, self.after]
                .iter()
                .any(|snapshot| snapshot.lists(id) && snapshot.module.body(id).is_some())
        };
        let (definitions, declarations): (Vec<_>, Vec<_>) =
            found.into_iter().partition(is_definition);
        [definitions, declarations].concat()
    }

    fn is_companion(self, id: GlobalId, function: GlobalId) -> bool {
        let (before, after) = (&self.before.module, &self.after.module);
        match (self.before.lists(id), self.after.lists(id)) {
            (true, true) if after.body(id).is_none() => {
                !same_reason(&before.globals[id].origin, &after.globals[id].origin)
            }
            // In the 2015 form, a function's handlers are functions that name it as their parent.
            (true, true) => form2015::parent_of(after, id) == Some(function),
            (was_listed, is_listed) => was_listed != is_listed,
        }
    }
}

/// Every edit brings a new reason, so a line with the same one has not been edited in between.
fn same_reason(a: &Origin, b: &Origin) -> bool {
    let address =
        |origin: &Origin| origin.reason.as_ref().map(|reason| Arc::as_ptr(reason).cast::<()>());
    address(a) == address(b)
}
