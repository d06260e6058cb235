//! What is found out about a function before any code is written. No later step changes it.

mod exceptions;
pub mod intrinsics;
mod regions;
mod uses;

use trylevel_ir::cfg::Cfg;
use trylevel_ir::{Body, Diagnostic, Function, GlobalId, InstId, Module, Op, Tail};

use crate::abi::Convention;
use exceptions::Exceptions;
use regions::Regions;
pub use uses::Fate;
use uses::Usage;

pub struct Facts<'a> {
    pub module: &'a Module,
    pub id: GlobalId,
    pub function: &'a Function,
    pub body: &'a Body,
    pub cfg: Cfg,
    pub convention: Convention,
    pub exceptions: Exceptions,
    pub regions: Regions,
    pub usage: Usage,
    pub is_thunk: bool,
}

impl<'a> Facts<'a> {
    pub fn of(
        module: &'a Module,
        id: GlobalId,
        function: &'a Function,
        body: &'a Body,
    ) -> Result<Self, Diagnostic> {
        let params = function.params.iter().map(|param| (param.ty, &param.attrs));
        let convention = Convention::new(&module.types, &function.conv, function.signature, params)
            .map_err(|problem| problem.at(module, id, None))?;
        let exceptions = Exceptions::new(module, id, body)?;
        let cfg =
            exceptions.frame.as_ref().map_or_else(|| Cfg::new(body), |frame| frame.cfg.clone());
        let regions = Regions::new(module, body, &cfg, &exceptions);
        let usage = Usage::new(module, body, &cfg, &exceptions);
        let is_thunk = is_thunk(module, body);
        Ok(Facts {
            module,
            id,
            function,
            body,
            cfg,
            convention,
            exceptions,
            regions,
            usage,
            is_thunk,
        })
    }
}

/// Whether the function only hands its arguments on, with the address of some tables.
fn is_thunk(module: &Module, body: &Body) -> bool {
    let ([entry], 4) = (&body.order[..], body.params.len()) else { return false };
    let [ref before @ .., call, ret] = body.blocks[*entry].insts[..] else { return false };
    let (Op::Call(onward), Op::Ret(Some(result))) = (body.op(call), body.op(ret)) else {
        return false;
    };
    let gets_tables = |&inst: &InstId| {
        body.op(inst).as_call().is_some_and(|call| module.calls_intrinsic(call, "x86.seh.lsda"))
    };
    onward.tail == Some(Tail::May)
        && body.definition(&result.value) == Some(call)
        && before.iter().any(gets_tables)
}
