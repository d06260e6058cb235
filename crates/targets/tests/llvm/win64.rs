//! States, maps and scope tables for x64 Windows.

use std::collections::HashMap;

use trylevel_eh::{Action, Code, State, is_asynchronous, x64};
use trylevel_ir::{BlockId, Body, GlobalId, Module, Op, Traits};
use trylevel_targets::win64::Tables;
use trylevel_testkit::generate::{cxx_program, fault_program, seh_program};
use trylevel_testkit::{Language, Level, Outcome, Program, check_all, llvm, programs, seeds};

use crate::listing::Listing;
use crate::{ir_for, line_of, read, same, with_lines};

const TRIPLE: &str = "x86_64-pc-windows-msvc";

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// `llc` has merged or moved blocks, so only what does not depend on their order is compared.
    Differs,
    Same,
}

struct Function<'a> {
    module: &'a Module,
    body: &'a Body,
    tables: Tables,
    listing: Listing<'a>,
    layout: Layout,
}

/// Returns how many functions had tables to compare.
fn agrees(ir: &str, level: &str, layout: Layout) -> Outcome<usize> {
    let assembly = llvm::llc_for_its_target(&[level], ir)?;
    let mut module = read(ir);
    let faults = x64::prepare(&mut module).diagnostics;
    same("errors", faults.iter().filter(|it| it.is_error()).count(), 0)?;
    let mut compared = 0;
    for (id, body) in module.bodies() {
        let name = module.globals[id].name.plain();
        let listing = Listing::of(&assembly, &name);
        let has_tables = !listing.fields(&["MaxState", "Number of call sites"]).is_empty();
        let tables = Tables::of(&module, id);
        same(&format!("{name} has tables"), tables.is_some(), has_tables)?;
        let Some(tables) = tables else { continue };
        let function = Function { module: &module, body, tables, listing, layout };
        match function.tables.numbering.personality.is_seh() {
            true => function.scope_table(),
            false => function.maps().and_then(|()| function.ip_to_state()),
        }
        .map_err(|error| format!("{name}, llc {level}: {error}"))?;
        compared += 1;
    }
    Ok(compared)
}

impl Function<'_> {
    fn global(&self, id: Option<GlobalId>, or_else: &str) -> String {
        id.map_or(or_else.into(), |id| self.module.globals[id].name.plain().into())
    }

    /// Pads that have no name in the IR have none in the assembly, and clang's always do here.
    fn pad(&self, pad: BlockId) -> String {
        self.body.blocks[pad].name.plain().into()
    }

    fn funclet(&self, code: Code) -> String {
        let Code::Funclet(pad) = code else { unreachable!("x64 has no 2015 form") };
        self.pad(pad)
    }

    fn code_at(&self, label: &str) -> String {
        if label == "0" { label } else { self.listing.block_at(label) }.into()
    }

    fn maps(&self) -> Outcome {
        let (numbering, fields) = (&self.tables.numbering, |it| self.listing.fields(it));
        let ours = numbering.states.iter().map(|row| match row.action {
            Action::Cleanup(code) => (row.parent.to_string(), self.funclet(code)),
            _ => (row.parent.to_string(), "0".into()),
        });
        let theirs = fields(&["ToState"]).into_iter().zip(fields(&["Action"]));
        let theirs = theirs.map(|(parent, action)| (parent.into(), self.code_at(action)));
        same("unwind map", Vec::from_iter(ours), theirs.collect())?;

        let ours = numbering.tries.iter().flat_map(|it| {
            [it.low.0, it.high.0, it.catch_high.0, it.handlers.len() as i32].map(|n| n.to_string())
        });
        let theirs = fields(&["TryLow", "TryHigh", "CatchHigh", "NumCatches"]);
        same("try map", Vec::from_iter(ours).join(" "), theirs.join(" "))?;

        let ours = numbering.tries.iter().flat_map(|block| &block.handlers).map(|it| {
            [it.adjectives.to_string(), self.global(it.type_descriptor, "0"), self.funclet(it.code)]
        });
        let theirs = fields(&["Adjectives", "Type", "Handler"]);
        let theirs = theirs.into_iter().filter(|it| !it.starts_with("$handlerMap$"));
        let theirs = Vec::from_iter(theirs);
        let theirs = theirs.chunks(3).map(|it| [it[0].into(), it[1].into(), self.code_at(it[2])]);
        same("handlers", Vec::from_iter(ours), theirs.collect())
    }

    fn ip_to_state(&self) -> Outcome {
        let starts = self.listing.fields(&["IP"]);
        let starts =
            starts.into_iter().filter(|it| self.listing.has(it) && !it.contains("ip2state"));
        let states =
            self.listing.fields(&["ToState"]).split_off(self.tables.numbering.states.len());
        let rows: Vec<_> = starts.map(|label| self.listing.place(label)).zip(states).collect();
        let state_at = |place| rows.iter().rfind(|row| row.0 < place).map(|row| row.1.to_owned());
        self.calls(|state| Some(state.to_string()), state_at)?;
        if !self.has_the_same_rows() {
            return Ok(());
        }
        let ours = self.tables.ranges.iter().map(|range| range.state.to_string());
        same("IP-to-state map", Vec::from_iter(ours), rows.iter().map(|row| row.1.into()).collect())
    }

    fn scope_table(&self) -> Outcome {
        let handling = |scope| match self.tables.numbering.row(scope).expect("a scope").action {
            Action::Except { filter, handler } => [self.global(filter, "1"), self.pad(handler)],
            Action::Cleanup(code) => [self.funclet(code), "0".into()],
            Action::Try | Action::Catch => unreachable!("these are C++'s"),
        };
        let columns =
            ["Label", "FinallyFunclet", "FilterFunction", "CatchAll", "Null", "ExceptionHandler"];
        let fields = self.listing.fields(&columns);
        let rows = Vec::from_iter(fields.chunks(4).map(|row| {
            let first = if row[3] == "0" { self.code_at(row[2]) } else { row[2].into() };
            (self.listing.place(row[0])..self.listing.place(row[1]), [first, self.code_at(row[3])])
        }));
        self.calls(
            |state| Vec::from_iter(self.tables.scopes(state).map(handling)),
            |place| {
                rows.iter().filter(|row| row.0.contains(&place)).map(|it| it.1.clone()).collect()
            },
        )?;
        if !self.has_the_same_rows() {
            return Ok(());
        }
        let ours = self.tables.scope_table().map(|row| handling(row.scope));
        same("scope table", Vec::from_iter(ours), rows.into_iter().map(|row| row.1).collect())
    }

    /// Each call must be found in the assembly, and the tables must say the same of it.
    fn calls<T: PartialEq + std::fmt::Debug>(
        &self,
        ours: impl Fn(State) -> T,
        theirs: impl Fn(usize) -> T,
    ) -> Outcome {
        let places: HashMap<_, _> =
            self.listing.calls.iter().map(|it| (it.line, it.place)).collect();
        for range in &self.tables.ranges {
            for &inst in &range.sites {
                let Some(call) = self.body.op(inst).as_call() else { continue };
                let is_indifferent = !matches!(self.body.op(inst), Op::Invoke { .. })
                    && self.module.call_traits(call).contains(Traits::NOUNWIND);
                let line = line_of(self.module, self.body, inst);
                match places.get(&line) {
                    _ if is_indifferent && !self.has_the_same_rows() => {}
                    Some(&place) => {
                        same(&format!("line {line}"), ours(range.state), theirs(place))?
                    }
                    // An optimising back end merges equal calls, and makes jumps of some.
                    None if self.layout == Layout::Differs => {}
                    None => return Err(format!("the call on line {line} was not found")),
                }
            }
        }
        let in_cleanups = self.body.walk().filter(|&(block, inst)| {
            trylevel_targets::is_real_call(self.module, self.body.op(inst))
                && !self.tables.funclets.is_in_cleanup(self.body, block)
        });
        let sites = self.tables.ranges.iter().flat_map(|range| &range.sites);
        let calls = sites.filter(|&&inst| self.body.op(inst).as_call().is_some());
        same("calls that have a state", calls.count(), in_cleanups.count())
    }

    /// Calls that only the back end makes, such as of `memcpy`, add rows. So under /EHa does any code
    /// that it puts beside a marker.
    fn has_the_same_rows(&self) -> bool {
        let made_up = ["memcpy", "memset", "memmove", "fmod", "__chkstk"];
        self.layout == Layout::Same
            && !self.listing.calls.iter().any(|call| made_up.contains(&call.callee))
    }
}

fn program_agrees(program: &Program) -> Outcome {
    let mut compared = 0;
    for level in [Level::O0, Level::O2] {
        let ir = with_lines(&ir_for(TRIPLE, program, level))?;
        let in_context = |error| format!("{level}: {error}");
        let llc_level = if is_asynchronous(&read(&ir)) { "-O0".into() } else { level.to_string() };
        compared += agrees(&ir, &llc_level, Layout::Differs).map_err(in_context)?;
        // `opt` would leave out a function that is `optnone`, which `llc` does not.
        let ir = ir.replace(" optnone", "");
        let prepared = llvm::opt(&["-passes=win-eh-prepare,win-eh-prepare"], &ir)?;
        agrees(&prepared, "-O0", Layout::Same).map_err(in_context)?;
    }
    (compared > 0).then_some(()).ok_or("no function has tables".into())
}

#[test]
#[ignore = "needs LLVM 22"]
fn test_programs() {
    check_all(programs(), program_agrees);
}

#[test]
#[ignore = "needs LLVM 22"]
fn random_programs() {
    let of_seed = |seed| {
        let faulting = [Language::C, Language::Cxx].map(|language| fault_program(seed, language));
        [cxx_program(seed), seh_program(seed)].into_iter().chain(faulting)
    };
    check_all(seeds(6).flat_map(of_seed), program_agrees);
}

/// Clang finds out that `quiet` cannot throw only after it has written the `invoke`.
#[test]
#[ignore = "needs LLVM 22"]
fn a_pad_for_a_call_that_cannot_throw_gets_no_state() {
    let source = "struct Guard { ~Guard(); }; void step(); inline void quiet() {}
        void work() { { Guard a; quiet(); } Guard b; step(); }";
    check_all([Program::new("quiet", Language::Cxx, source)], program_agrees);
}
