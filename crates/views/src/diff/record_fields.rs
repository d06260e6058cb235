//! Names the inserted addresses of the record's fields, so that the compact view can show
//! `store i32 1, ptr record.state` in place of a `getelementptr` and a `store`.

use rustc_hash::FxHashMap;
use trylevel_ir::{Body, CastOp, Change, InstId, LocalId, Module, Op, Type, TypeId, Value};

#[derive(Default)]
pub struct RecordFields {
    addresses: FxHashMap<LocalId, Address>,
    /// By the local's spelling: `%eh.state`.
    spelled: FxHashMap<String, LocalId>,
    hidden: FxHashMap<InstId, LocalId>,
}

struct Address {
    /// `record.Next`.
    path: String,
    /// The instructions that compute it, none of which is shown.
    steps: Vec<InstId>,
}

impl RecordFields {
    pub fn new(module: &Module, body: &Body) -> RecordFields {
        let mut fields = RecordFields::default();
        for (_, id) in body.walk() {
            let inst = &body.insts[id];
            let Some(result) = inst.result.filter(|_| inst.origin.change == Change::Inserted)
            else {
                continue;
            };
            let Some(address) = fields.address(module, id, &inst.op) else { continue };
            if !address.steps.is_empty() {
                fields.hidden.insert(id, result);
            }
            fields.spelled.insert(format!("%{}", body.locals[result].name), result);
            fields.addresses.insert(result, address);
        }
        fields
    }

    fn address(&self, module: &Module, id: InstId, op: &Op) -> Option<Address> {
        let known = |value: &Value| self.addresses.get(&value.as_local()?);
        let (base, field) = match op {
            Op::Alloca { ty, .. } => {
                return field_names(module, *ty)
                    .map(|_| Address { path: RECORD.into(), steps: Vec::new() });
            }
            Op::Gep { source, base, indices } => {
                let index = indices.get(1)?.value.as_int()?;
                (known(&base.value), Some(*field_names(module, *source)?.get(index as usize)?))
            }
            Op::Cast { op: CastOp::Bitcast, value, .. } => (Some(known(&value.value)?), None),
            _ => return None,
        };
        let path = match field {
            Some(field) => format!("{RECORD}.{field}"),
            None => base.map_or(RECORD, |base| &base.path).into(),
        };
        let steps = base.iter().flat_map(|base| &base.steps).copied().chain([id]).collect();
        Some(Address { path, steps })
    }

    pub fn hides(&self, inst: InstId) -> bool {
        self.hidden.contains_key(&inst)
    }

    pub fn path(&self, spelled: &str) -> Option<&str> {
        Some(&self.addresses[self.spelled.get(spelled)?].path)
    }

    /// The hidden instructions that the row of `op` stands for.
    pub fn folded_into(&self, op: &Op) -> impl Iterator<Item = InstId> {
        let mut steps = Vec::new();
        op.for_each_value(|value| {
            let address = value.as_local().and_then(|local| self.addresses.get(&local));
            steps.extend(address.iter().flat_map(|address| &address.steps));
        });
        steps.into_iter()
    }
}

const RECORD: &str = "record";

fn field_names(module: &Module, ty: TypeId) -> Option<Vec<&'static str>> {
    let Type::Named(name) = &module.types[ty] else { return None };
    // A clash with one of the module's own types adds a suffix such as `.0`.
    trylevel_eh::member_names(name.text()?.split('.').next()?)
}
