//! The types that a scenario can throw.
//!
//! A snippet often catches a type that nothing in it throws. It then has a TypeDescriptor but no
//! ThrowInfo, and the simulator makes one up, as the compiler of the missing thrower would have.

use rustc_hash::{FxHashMap, FxHashSet};

use trylevel_win32::Personality;

use super::Tables;
use super::link::{LoadError, Space};
use crate::memory::{Memory, Violation};
use crate::tables::{Catchable, FuncInfo, ThrowInfo, type_name};

pub struct Throwable {
    /// As in its TypeDescriptor: `.H` for `int`.
    pub mangled: String,
    /// The address of its ThrowInfo.
    pub info: u32,
    /// The program has no ThrowInfo for it.
    pub invented: bool,
}

const UNRELATED: &[u8] = b".?AUUnrelated@@";

pub(super) fn collect(
    space: &mut Space,
    tables: &[Option<Tables>],
    throw_infos: &[u32],
) -> Result<Vec<Throwable>, LoadError> {
    let mut names = Vec::new();
    for tables in tables.iter().flatten().filter(|tables| tables.personality == Personality::Cxx) {
        // A catch whose type is not a readable descriptor just offers nothing to throw.
        let _ = caught_types(&space.memory, tables.root.start, &mut names);
    }
    let mut infos = FxHashMap::default();
    for &info in throw_infos {
        if let Ok(name) = thrown_type(&space.memory, info) {
            infos.entry(name.clone()).or_insert(info);
            names.push(name);
        }
    }
    names.retain(|name| !name.is_empty() && name != UNRELATED);
    names.push(UNRELATED.to_vec());

    let mut seen = FxHashSet::default();
    let describe = |name: &Vec<u8>| {
        let own = infos.get(name).copied();
        let info = own.map_or_else(|| space.invent_throw_info(name), Ok)?;
        Ok(Throwable {
            mangled: String::from_utf8_lossy(name).into(),
            info,
            invented: own.is_none(),
        })
    };
    names.iter().filter(|&name| seen.insert(name)).map(describe).collect()
}

fn caught_types(memory: &Memory, info: u32, names: &mut Vec<Vec<u8>>) -> Result<(), Violation> {
    let info = FuncInfo::read(memory, info)?;
    for row in 0..info.try_rows {
        let row = info.try_row(memory, row)?;
        for clause in 0..row.clauses {
            if let Some(descriptor) = row.clause(memory, clause)?.descriptor {
                names.push(type_name(memory, descriptor)?);
            }
        }
    }
    Ok(())
}

fn thrown_type(memory: &Memory, info: u32) -> Result<Vec<u8>, Violation> {
    type_name(memory, ThrowInfo::read(memory, info)?.catchable(memory, 0)?.descriptor)
}

impl Space {
    fn invent_throw_info(&mut self, name: &[u8]) -> Result<u32, LoadError> {
        let descriptor = self.add(&[0, 0], &[name, b"\0"].concat())?;
        let (flags, size) = scalar_size(name).map_or((0, 4), |size| (Catchable::SCALAR, size));
        let catchable = self.add(&[flags, descriptor, 0, u32::MAX, 0, size, 0], &[])?;
        let array = self.add(&[1, catchable], &[])?;
        self.add(&[0, 0, 0, array], &[])
    }
}

/// The size of a type that is not a class. The name of a class does not tell its size.
fn scalar_size(mangled: &[u8]) -> Option<u32> {
    match mangled.get(1..)? {
        b"C" | b"D" | b"E" | b"_N" | b"_Q" => Some(1),
        b"F" | b"G" | b"_W" | b"_S" => Some(2),
        b"N" | b"O" | b"_J" | b"_K" => Some(8),
        [b'?', b'A', b'T' | b'U' | b'V', ..] => None,
        _ => Some(4),
    }
}
