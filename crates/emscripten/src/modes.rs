//! What to lower.

use trylevel_ir::{Module, Op};

use crate::callees;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modes {
    pub(crate) exceptions: bool,
    pub(crate) sjlj: Option<Sjlj>,
}

/// The two ways to lower `setjmp` and `longjmp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sjlj {
    /// With JavaScript wrappers and the flag, like exceptions.
    Emscripten,
    /// With WebAssembly's own `throw` and `catch`.
    Wasm,
}

impl Modes {
    /// `None` if `wasm_sjlj` comes with either of the others: a wrapper written in JavaScript
    /// would not understand a longjmp that is a Wasm exception.
    pub const fn new(exceptions: bool, sjlj: bool, wasm_sjlj: bool) -> Option<Modes> {
        match (exceptions, sjlj, wasm_sjlj) {
            (false, false, true) => Some(Modes { exceptions, sjlj: Some(Sjlj::Wasm) }),
            (_, true, false) => Some(Modes { exceptions, sjlj: Some(Sjlj::Emscripten) }),
            (_, false, false) => Some(Modes { exceptions, sjlj: None }),
            _ => None,
        }
    }

    /// The modes that lower everything in `module`, for a user who has chosen none.
    pub fn suiting(module: &Module) -> Modes {
        let (mut landing_pads, mut funclets, mut jumps) = (false, false, false);
        for (_, body) in module.bodies() {
            for (_, inst) in body.walk() {
                match body.op(inst) {
                    Op::LandingPad { .. } | Op::Resume(_) => landing_pads = true,
                    op if op.is_pad() => funclets = true,
                    op => op.for_each_value(|value| {
                        jumps |=
                            callees::is_setjmp(module, value) || callees::is_longjmp(module, value);
                    }),
                }
            }
        }
        // Clang writes funclet pads for wasm only with `-fwasm-exceptions`.
        if funclets && !landing_pads {
            return Modes { exceptions: false, sjlj: Some(Sjlj::Wasm) };
        }
        Modes { exceptions: landing_pads || !jumps, sjlj: jumps.then_some(Sjlj::Emscripten) }
    }

    pub fn exceptions(self) -> bool {
        self.exceptions
    }

    pub fn sjlj(self) -> Option<Sjlj> {
        self.sjlj
    }
}
