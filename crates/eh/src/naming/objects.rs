//! Names for the objects that cleanups destroy, from the way that clang makes their addresses.

use super::Subject;
use super::variables::in_source;
use rustc_hash::FxHashMap;
use trylevel_ir::{CallConv, LocalDef, LocalId, MAX_NESTING, Op, Type, TypeId, Value};
use trylevel_names::{Structor, printable, without_library_arguments};

pub(super) struct Object {
    /// "`inner`", "a temporary `std::string`".
    pub name: String,
    /// Where it is declared or made.
    pub line: Option<u32>,
}

pub(super) struct Objects<'a> {
    subject: Subject<'a>,
    /// The first line on which each variable is used.
    first_uses: FxHashMap<LocalId, u32>,
    /// The line on which an object of each class is constructed at each address.
    constructions: FxHashMap<(LocalId, String), u32>,
}

/// What an address lies in.
enum Root {
    Variable(LocalId),
    This,
    Parameter(LocalId),
    /// The part of an array that has been built so far.
    Elements,
    Unknown,
}

impl<'a> Objects<'a> {
    pub fn of(subject: Subject<'a>) -> Objects<'a> {
        let Subject { module, body, .. } = subject;
        let (first_uses, constructions) = Default::default();
        let mut objects = Objects { subject, first_uses, constructions };
        for (_, inst) in body.walk().take_while(|_| subject.lines.are_known()) {
            body.op(inst).for_each_value(|value| {
                let ty = body.definition(value).and_then(|it| match body.op(it) {
                    Op::Alloca { ty, .. } => Some(&module.types[*ty]),
                    _ => None,
                });
                if let (Some(local), Some(Type::Named(..) | Type::Array { .. })) =
                    (value.as_local(), ty)
                    && let Some(line) = subject.line_of(inst)
                {
                    let first = objects.first_uses.entry(local).or_insert(line);
                    *first = line.min(*first);
                }
            });
            if let Some(call) = body.op(inst).as_call()
                && let Some(this) = call.args.first().and_then(|it| it.operand.value.as_local())
                && let Some((Structor::Constructor, class)) =
                    module.callee_name(call).and_then(trylevel_names::structor)
                && let Some(line) = subject.line_of(inst)
            {
                objects.constructions.entry((this, class)).or_insert(line);
            }
        }
        objects
    }

    /// The object of this class at this address, whose scope ends on the line `end`.
    pub fn find(&self, address: Option<&Value>, class: &str, end: Option<u32>) -> Object {
        let Subject { body, lines, .. } = self.subject;
        let local = address.and_then(Value::as_local);
        let made = local.and_then(|it| self.constructions.get(&(it, class.into())).copied());
        let class = format!("`{}`", printable(without_library_arguments(class)));
        let (root, member) = address.map_or((Root::Unknown, None), |it| self.root(it));
        // A virtual destructor is not always given the object's own address, as a constructor is.
        let offset = made.and(member).and_then(|it| self.offset(it));
        let member = member.and_then(|it| self.name(it, None));
        let (name, line) = match (root, member) {
            (Root::Variable(variable), member) => {
                return self.variable(variable, member, &class, made, end);
            }
            (Root::This, Some(member)) => (format!("the member `{member}`"), made),
            (Root::This, None) => {
                let at = offset.map_or(String::new(), |offset| format!(" at offset {offset}"));
                (format!("the {class} part of `*this`{at}"), made)
            }
            (Root::Parameter(it), _) if body.locals[it].name.text() == Some("agg.result") => {
                (format!("the {class} to be returned"), made)
            }
            (Root::Parameter(_), Some(name)) => (format!("the parameter `{name}`"), lines.first),
            (Root::Elements, _) => (format!("each finished {class} of an array"), end),
            _ => (format!("an object of type {class}"), made),
        };
        Object { name, line }
    }

    fn variable(
        &self,
        variable: LocalId,
        member: Option<String>,
        class: &str,
        made: Option<u32>,
        end: Option<u32>,
    ) -> Object {
        let Subject { module, body, lines, .. } = self.subject;
        let used = self.first_uses.get(&variable).copied();
        let name = match (self.name(variable, end), body.locals[variable].name.text()) {
            (Some(name), _) => name,
            (None, written) => {
                let line = made.or(used);
                let name = match (written, line.map(|line| lines.spell(line))) {
                    (Some(it), _) if it.starts_with("argmem") => format!("a {class} argument"),
                    (Some(_), _) => format!("a temporary {class}"),
                    (None, Some(line)) => format!("the {class} made on {line}"),
                    (None, None) => format!("an object of type {class}"),
                };
                return Object { name, line };
            }
        };
        // With no constructor and no other use, only the destructor's call mentions it.
        let mention = || lines.text(module)?.first_mention(&name, lines.first?..=end?);
        let line = if made.is_none() && used == end { mention() } else { used };
        let member = member.map_or(String::new(), |member| format!(".{member}"));
        Object { name: format!("`{name}{member}`"), line }
    }

    /// Clang reaches a base, or a member that holds no data, by a count of bytes and with no name.
    fn offset(&self, step: LocalId) -> Option<i64> {
        let body = self.subject.body;
        match body.op(body.definition(&Value::Local(step))?) {
            Op::Gep { source: TypeId::I8, indices, .. } => indices.first()?.value.as_int(),
            _ => None,
        }
    }

    /// The source's name for a value, unless the compiler has made the value up.
    fn name(&self, local: LocalId, end: Option<u32>) -> Option<String> {
        let Subject { module, body, lines, .. } = self.subject;
        in_source(module, lines, body.locals[local].name.text()?, end)
    }

    /// Follows an address back. Also gives the last step that was taken into a structure, as clang
    /// names that after the member.
    fn root(&self, mut address: &'a Value) -> (Root, Option<LocalId>) {
        let Subject { module, id, body, .. } = self.subject;
        let is_method = module.function(id).is_some_and(|it| it.conv == CallConv::ThisCall);
        let (mut member, mut cursor) = (None, None);
        // Bounded, as unreachable code may hold a cycle.
        for _ in 0..MAX_NESTING {
            let Some(local) = address.as_local() else { break };
            let inst = match body.locals[local].def {
                LocalDef::Param(0) if is_method => return (Root::This, member),
                LocalDef::Param(_) => return (Root::Parameter(local), member),
                LocalDef::Inst(inst) => inst,
            };
            address = match body.op(inst) {
                Op::Alloca { .. } => return (Root::Variable(local), member),
                Op::Cast { value, .. } => &value.value,
                Op::Gep { base, .. } => {
                    member = member.or(Some(local));
                    &base.value
                }
                // The loop that destroys an array. What came before is no member.
                Op::Phi { incoming, .. } if !incoming.is_empty() => {
                    // It starts from wherever the loop that builds the array had got to.
                    if cursor.replace(local).is_some_and(|destroying| destroying != local) {
                        return (Root::Elements, None);
                    }
                    member = None;
                    &incoming[0].0
                }
                Op::Load { address, .. } => {
                    let slot = address.value.as_local().and_then(|it| body.locals[it].name.text());
                    return match slot.unwrap_or("") {
                        "this.addr" => (Root::This, member),
                        slot if slot.starts_with("arrayinit.") => (Root::Elements, None),
                        _ => (Root::Unknown, None),
                    };
                }
                _ => break,
            };
        }
        (Root::Unknown, None)
    }
}
