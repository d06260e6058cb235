//! Objects on the heap: what they are part of, and why one may have been leaked.

use trylevel_ir::cfg::Cfg;
use trylevel_ir::{BlockId, Body, Op, Traits, Type, Value, side_table};
use trylevel_names::{Structor, is_delete, printable, structor};
use trylevel_sim::{Process, Site};

use super::life::Life;
use super::watch::Watch;
use crate::Loaded;

impl Watch<'_> {
    /// An exception is on its way to the frame at `catcher`. If it keeps a function from deleting
    /// anything, it may be why an object that was made during that call is never deleted.
    pub(super) fn note_skipped_deletes(&mut self, process: &Process, catcher: usize) {
        for (depth, frame) in process.frames().enumerate().skip(catcher).rev() {
            let Some(site) = self.users_call(frame.pc) else { continue };
            let catches = depth == catcher;
            let skips = || self.loaded.skips_delete(site, catches).unwrap_or(false);
            if !*self.skips_delete.entry((site, catches)).or_insert_with(skips) {
                continue;
            }
            while let Some(index) =
                self.uninterrupted.pop_if(|it| self.lives[*it].begun >= self.entered[depth])
            {
                self.lives[index].interrupted_at = Some(site);
            }
        }
    }
}

impl Loaded<'_> {
    /// Whether an exception from here skips code that may delete something. A function that
    /// `catches` it goes on, and so loses only the rest of its `try`.
    fn skips_delete(&self, site: Site, catches: bool) -> Option<bool> {
        // The destructor of an unfinished object is skipped as well.
        let own = structor(&self.image.unit(site.unit).name);
        if !catches && matches!(own, Some((Structor::Constructor, _))) {
            return Some(true);
        }
        let body = self.body_of(site.unit)?;
        let (cfg, mut start) = (Cfg::new(body), body.blocks_of_insts()[site.origin]?);
        let rest = body.blocks[start].insts.iter().skip_while(|&&inst| inst != site.origin).skip(1);
        let mut skipped = Vec::from_iter(rest);
        // Nothing follows a `throw`. What it skips is the other way out of the `if` around it.
        if self.module.call_traits(body.op(site.origin).as_call()?).contains(Traits::NORETURN) {
            while let &[earlier] = &cfg.predecessors[start] {
                start = earlier;
                if matches!(body.op(body.terminator(start)), Op::CondBr { .. } | Op::Switch { .. })
                {
                    break;
                }
            }
        }
        let mut is_closed = side_table::<_, bool>(body.blocks.len());
        for block in blocks_after_catches(body).filter(|_| catches) {
            is_closed[block] = true;
        }
        let mut pending = vec![start];
        while let Some(block) = pending.pop() {
            for &next in &cfg.successors[block] {
                if !body.is_pad(next) && !std::mem::replace(&mut is_closed[next], true) {
                    skipped.extend(&body.blocks[next].insts);
                    pending.push(next);
                }
            }
        }
        let mut calls = skipped.into_iter().filter_map(|&inst| body.op(inst).as_call());
        // A call through a pointer may be of a virtual destructor.
        Some(calls.any(|call| self.module.callee_name(call).is_none_or(is_delete)))
    }

    /// What follows "was leaked", as far as the run shows it.
    pub(super) fn why_leaked(&self, life: &Life) -> Option<String> {
        if let Some(site) = life.interrupted_at {
            let on = self.source_place(site).map_or(String::new(), |place| format!(" on {place}"));
            return Some(format!(
                "After it was made, an exception interrupted `{}`{on}, and the code that followed was skipped. \
                 Unwinding destroys local objects, but never deletes what a plain pointer points to.",
                self.name_of(site.unit)
            ));
        }
        let site = life.made_at?;
        let maker = self.module.callee_name(self.body_of(site.unit)?.op(site.origin).as_call()?)?;
        trylevel_names::short(maker).starts_with("std::make_shared").then(|| {
            "Some `shared_ptr` to it was never destroyed, as happens when two objects hold each other.".into()
        })
    }

    /// The `Node` of `new Node{"Ann"}`, for a member of it. Such a struct has no constructor, so
    /// it shows only in how clang fills its fields.
    pub(super) fn aggregate_around(&self, life: &Life) -> Option<String> {
        let (site, class) = (life.allocated_at?, life.class.as_deref()?);
        let body = self.body_of(site.unit)?;
        let block = Value::Local(body.insts[site.origin].result?);
        let filled = body.insts.values().find_map(|inst| match &inst.op {
            Op::Gep { source, base, indices } if base.value == block && indices.len() == 2 => {
                Some(*source)
            }
            _ => None,
        });
        let Type::Named(name) = &self.module.types[filled?] else { return None };
        // It is `struct.Node`, or `struct.Node.3` for one of several.
        let name = name.text()?.split('.').nth(1)?;
        (!class.starts_with(name)).then(|| printable(name).into())
    }
}

/// Where a function goes on once a catch block is over. Clang may get there by one more jump.
fn blocks_after_catches(body: &Body) -> impl Iterator<Item = BlockId> {
    let end = |block| body.op(body.terminator(block));
    body.order.iter().filter_map(move |&block| {
        let &Op::CatchRet { target, .. } = end(block) else { return None };
        Some(match end(target) {
            &Op::Br(next) if body.blocks[target].insts.len() == 1 => next,
            _ => target,
        })
    })
}
