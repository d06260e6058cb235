//! Types. Each is stored once, so two types are equal exactly when their ids are.

use crate::layout::{DataLayout, Layout, NoLayout};
use crate::{FloatKind, Name, Span};
use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(u32);
entity_impl!(TypeId, "type");

impl TypeId {
    pub const VOID: TypeId = TypeId(0);
    pub const I1: TypeId = TypeId(1);
    pub const I8: TypeId = TypeId(2);
    pub const I16: TypeId = TypeId(3);
    pub const I32: TypeId = TypeId(4);
    pub const I64: TypeId = TypeId(5);
    /// The opaque `ptr`. Passes use [`Module::pointer_to`](crate::Module::pointer_to) instead,
    /// which also serves modules with typed pointers.
    pub const PTR: TypeId = TypeId(6);
    pub const TOKEN: TypeId = TypeId(7);
    pub const LABEL: TypeId = TypeId(8);
    pub const METADATA: TypeId = TypeId(9);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Int(u32),
    Float(FloatKind),
    /// `ptr`, or `T*` as LLVM wrote it until version 14.
    Pointer {
        pointee: Option<TypeId>,
        space: u32,
    },
    Array {
        length: u64,
        element: TypeId,
    },
    Vector {
        length: u32,
        element: TypeId,
    },
    /// A literal struct. [`Types::struct_body`] looks into these and named ones alike.
    Struct(StructBody),
    /// A named struct; [`Types::named`] has its definition.
    Named(Name),
    Function(Signature),
    Token,
    Label,
    Metadata,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructBody {
    pub fields: Vec<TypeId>,
    pub packed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub result: TypeId,
    pub params: Vec<TypeId>,
    pub variadic: bool,
}

/// What the text says about a named struct.
#[derive(Clone, Debug, Default)]
pub struct NamedType {
    /// `None` if it is `opaque` or was never defined.
    pub body: Option<StructBody>,
    /// The `T` of `%name = type T`, if that is no struct. The reader puts it in place of each use.
    pub alias_of: Option<TypeId>,
    pub defined: bool,
    /// Its definition or, failing that, its first use.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Types {
    pub(crate) all: PrimaryMap<TypeId, Type>,
    ids: FxHashMap<Type, TypeId>,
    pub(crate) named: FxHashMap<TypeId, NamedType>,
    pub(crate) data_layout: DataLayout,
    /// Empty while reading, as a struct may be used before its definition.
    pub(crate) layouts: Vec<Result<Layout, NoLayout>>,
}

impl Types {
    pub(crate) fn new() -> Types {
        let mut types = Types {
            all: PrimaryMap::new(),
            ids: FxHashMap::default(),
            named: FxHashMap::default(),
            data_layout: DataLayout::default(),
            layouts: Vec::new(),
        };
        let integers = [1, 8, 16, 32, 64].map(Type::Int);
        let ptr = Type::Pointer { pointee: None, space: 0 };
        let rest = [ptr, Type::Token, Type::Label, Type::Metadata];
        for ty in [Type::Void].into_iter().chain(integers).chain(rest) {
            types.intern(ty);
        }
        types
    }

    pub fn intern(&mut self, ty: Type) -> TypeId {
        if let Some(&id) = self.ids.get(&ty) {
            return id;
        }
        let id = self.all.push(ty.clone());
        self.ids.insert(ty, id);
        if !self.layouts.is_empty() {
            self.layouts.push(self.compute_layout(id));
        }
        id
    }

    pub fn find(&self, ty: &Type) -> Option<TypeId> {
        self.ids.get(ty).copied()
    }

    pub fn function(&mut self, result: TypeId, params: &[TypeId], variadic: bool) -> TypeId {
        self.intern(Type::Function(Signature { result, params: params.to_vec(), variadic }))
    }

    pub fn iter(&self) -> impl Iterator<Item = (TypeId, &Type)> {
        self.all.iter()
    }

    pub fn named(&self, ty: TypeId) -> Option<&NamedType> {
        self.named.get(&ty)
    }

    pub fn struct_body(&self, ty: TypeId) -> Option<&StructBody> {
        match &self[ty] {
            Type::Struct(body) => Some(body),
            _ => self.named(ty)?.body.as_ref(),
        }
    }

    pub fn signature(&self, ty: TypeId) -> Option<&Signature> {
        match &self[ty] {
            Type::Function(signature) => Some(signature),
            _ => None,
        }
    }

    pub fn int_bits(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Int(bits) => Some(bits),
            _ => None,
        }
    }

    pub fn is_pointer(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Pointer { .. })
    }

    /// The type found at `index` in a struct, array or vector.
    pub fn member(&self, ty: TypeId, index: u64) -> Option<TypeId> {
        match self[ty] {
            Type::Array { element, .. } | Type::Vector { element, .. } => Some(element),
            _ => self.struct_body(ty)?.fields.get(usize::try_from(index).ok()?).copied(),
        }
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.all[id]
    }
}
