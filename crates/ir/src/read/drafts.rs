//! Reading the bodies of a large module on several cores.
//!
//! A body may bring new types and globals, whose ids depend on all that was read before it. Few do.
//! So each core drafts its share against a copy of the module, and only the bodies that changed
//! their copy are read again, in order. The result is the same as that of reading them all in order.

use super::Reader;
use super::globals::PendingBody;
use crate::{Body, parallel};
use std::sync::Arc;

/// About so many bytes of text make an instruction.
pub(super) const BYTES_PER_LINE: usize = 48;

fn lines(pending: &PendingBody) -> usize {
    pending.extent.span.range().len() / BYTES_PER_LINE
}

impl Reader<'_> {
    pub(super) fn function_bodies(&mut self, pending: &[PendingBody]) {
        // The first bodies bring the types that are used throughout.
        let (first, rest) = pending.split_at(pending.len().div_ceil(128));
        first.iter().for_each(|pending| self.function_body(pending));

        // What an undeclared global is taken for depends on which use is read first.
        let is_worthwhile = parallel::would_share(rest.iter().map(lines).sum())
            && self.module.globals.values().all(|global| !global.assumed);
        let drafts: Vec<_> = match is_worthwhile {
            true => parallel::in_shares(rest, lines, |it| self.drafts(it)).flatten().collect(),
            false => Vec::new(),
        };
        let mut drafts = drafts.into_iter();
        for pending in rest {
            match drafts.next().flatten() {
                Some(body) => self.function_mut(pending.function).body = Some(body),
                None => self.function_body(pending),
            }
        }
    }

    /// One for each body, or `None` if it has to be read in its turn.
    fn drafts(&self, share: &[PendingBody]) -> Vec<Option<Arc<Body>>> {
        let mut copy = Reader::new(self.text, 0, self.module.clone());
        copy.type_depths = self.type_depths.clone();
        let known_types = self.module.types.all.len();
        // Putting the types back must not come to cost more than the reading.
        let mut retries = share.iter().map(lines).sum::<usize>() / known_types;

        let mut drafts = vec![None; share.len()];
        for (pending, draft) in share.iter().zip(&mut drafts) {
            copy.function_body(pending);
            let has_new_types = copy.module.types.all.len() > known_types;
            if !copy.diagnostics.is_empty()
                || !copy.block_addresses.is_empty()
                || copy.module.globals.len() > self.module.globals.len()
                || has_new_types && retries == 0
            {
                break;
            } else if has_new_types {
                retries -= 1;
                copy.module.types = self.module.types.clone();
                copy.type_cache.clear();
            } else {
                *draft = copy.function_mut(pending.function).body.take();
            }
        }
        drafts
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    /// Large enough to be shared out. Now and then a body brings a type, which later ones use too.
    fn module(odd_line: &str) -> String {
        let mut text = String::new();
        for function in 0..300 {
            _ = writeln!(text, "define void @f{function}() {{");
            for slot in 0..40 {
                let length = if slot == 0 { function / 7 } else { 1 };
                _ = writeln!(text, "  %a.slot.with.a.long.name.{slot} = alloca [{length} x i32]");
            }
            if function % 100 == 90 {
                text += odd_line;
            }
            text += "  ret void\n}\n";
        }
        text
    }

    #[test]
    fn every_instruction_keeps_its_own_types_and_globals() {
        for odd_line in ["", "  call void @undeclared()\n", "  %it = alloca %struct.Unknown\n"] {
            let text = module(odd_line);
            let reading = crate::read(&*text);
            assert_eq!(reading.diagnostics, []);
            assert_eq!(reading.module.bodies().count(), 300);
            for (_, body) in reading.module.bodies() {
                for (id, inst) in body.insts.iter() {
                    assert_eq!(reading.module.spell_inst(body, id), inst.origin.span().of(&text));
                }
            }
        }
    }

    #[test]
    fn every_fault_is_reported_once() {
        let reading = crate::read(module("  nonsense\n"));
        assert_eq!((reading.diagnostics.len(), reading.module.bodies().count()), (3, 297));
    }
}
