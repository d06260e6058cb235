//! Reading the instructions that handle exceptions, in today's syntax and that of 2015.

use super::{Reader, Result};
use crate::verify::MOST_PER_FUNCTION;
use crate::{BlockId, Diagnostic, Op, Operand, TypeId, Value};

impl Reader<'_> {
    pub(super) fn exception_instruction(&mut self, opcode: &str) -> Result<Op> {
        Ok(match opcode {
            "catchswitch" => {
                let (parent, handlers) = (self.parent()?, self.labels()?);
                Op::CatchSwitch { parent, handlers, unwind: self.unwind_destination()? }
            }
            "catchpad" if self.at(b'[') => {
                self.scope.has_chained_pads = true;
                let (args, (normal, next)) = (self.pad_args()?, self.normal_and_unwind()?);
                Op::ChainedCatchPad { args, normal, next }
            }
            "catchpad" => Op::CatchPad { switch: self.parent()?, args: self.pad_args()? },
            "cleanuppad" => {
                let parent = if self.at(b'[') {
                    self.note_omission("`within`");
                    Value::None
                } else {
                    self.parent()?
                };
                Op::CleanupPad { parent, args: self.pad_args()? }
            }
            "catchret" => {
                let pad = self.pad_left()?;
                self.expect_word("to")?;
                Op::CatchRet { pad, target: self.label()? }
            }
            "cleanupret" => {
                Op::CleanupRet { pad: self.pad_left()?, unwind: self.unwind_destination()? }
            }
            "catchendpad" => Op::CatchEndPad { unwind: self.unwind_destination()? },
            "landingpad" => {
                let (ty, cleanup, mut clauses) = (self.ty()?, self.eat_word("cleanup"), Vec::new());
                while self.eat_word("catch") || self.eat_word("filter") {
                    clauses.push(self.nested(Self::operand)?);
                }
                Op::LandingPad { ty, cleanup, clauses }
            }
            _ => Op::Resume(self.operand()?),
        })
    }

    fn parent(&mut self) -> Result<Value> {
        self.expect_word("within")?;
        self.scope.has_nested_pads = true;
        if self.eat_word("none") { Ok(Value::None) } else { self.local_use().map(Value::Local) }
    }

    /// `from %pad`; in 2015 the `from` was not yet there.
    fn pad_left(&mut self) -> Result<Value> {
        if !self.eat_word("from") {
            self.note_omission("`from`");
        }
        self.value(TypeId::TOKEN)
    }

    /// A word that 2015 did without is missing after the opcode.
    fn note_omission(&mut self, word: &str) {
        let error = Diagnostic::error(self.previous, format!("expected {word} after this"));
        self.scope.omissions.push(self.advise_on_instruction(error, self.previous.start));
    }

    /// Once a function has been read, reports those words unless all of it could be of 2015.
    pub(super) fn report_omissions(&mut self) {
        let scope = &mut self.scope;
        let looks_old = scope.has_chained_pads || self.module.dialect.typed_pointers;
        if scope.has_nested_pads || !looks_old {
            scope.errors.extend(scope.omissions.drain(..).take(MOST_PER_FUNCTION));
        }
    }

    fn pad_args(&mut self) -> Result<Vec<Operand>> {
        self.expect(b'[')?;
        self.list(b']', Self::operand)
    }

    /// `unwind to caller` or `unwind label %name`
    fn unwind_destination(&mut self) -> Result<Option<BlockId>> {
        self.expect_word("unwind")?;
        if self.eat_word("to") {
            self.expect_word("caller").map(|()| None)
        } else {
            self.label().map(Some)
        }
    }
}
