//! Call sites, actions and types.

use std::ops::Range;

use trylevel_ir::{Body, Module, Op};
use trylevel_targets::itanium::{Clause, Tables};
use trylevel_testkit::generate::cxx_program;
use trylevel_testkit::{Language, Level, Outcome, Program, check_all, llvm, programs, seeds};

use crate::listing::Listing;
use crate::{ir_for, line_of, read, same, with_lines};

const LINUX: &str = "x86_64-unknown-linux-gnu";

/// The name of a landing pad's block, and the number of its first action.
type Destination = (Option<String>, usize);

/// Returns how many functions had tables to compare.
fn agrees(ir: &str) -> Outcome<usize> {
    let assembly = llvm::llc_for_its_target(&["-O0"], ir)?;
    let (module, mut compared) = (read(ir), 0);
    for (id, body) in module.bodies() {
        let name = module.globals[id].name.plain();
        let listing = Listing::of(&assembly, &name);
        let (tables, rows) = (Tables::of(&module, id), call_site_table(&listing));
        same(&format!("{name} has tables"), tables.is_some(), !rows.is_empty())?;
        let Some(tables) = tables else { continue };
        call_sites(&module, body, &tables, &listing, &rows)
            .and_then(|()| actions(&module, &tables, &listing))
            .map_err(|error| format!("{name}: {error}"))?;
        compared += 1;
    }
    Ok(compared)
}

fn call_site_table(listing: &Listing) -> Vec<(Range<usize>, Destination)> {
    let mut rows = Vec::<(Range<usize>, Destination)>::new();
    for (_, comment) in listing.commented() {
        match (&comment.split(' ').collect::<Vec<_>>()[..], rows.last_mut()) {
            (["Call", "between", from, "and", to], _) => {
                rows.push((listing.place(from)..listing.place(to), (None, 0)))
            }
            (["jumps", "to", pad], Some(row)) => row.1.0 = Some(listing.block_at(pad).into()),
            (["On", "action:", number], Some(row)) => row.1.1 = number.parse().unwrap_or(0),
            _ => {}
        }
    }
    rows
}

fn call_sites(
    module: &Module,
    body: &Body,
    tables: &Tables,
    listing: &Listing,
    rows: &[(Range<usize>, Destination)],
) -> Outcome {
    let destinations = Vec::from_iter(tables.call_sites.iter().map(|row| {
        let name = row.landing_pad.map(|pad| body.blocks[pad].name.plain().into());
        (name, row.landing_pad.map_or(0, |pad| tables.actions.first(pad)))
    }));
    let is_resume = |&inst: &_| matches!(body.op(inst), Op::Resume(_));
    for (row, ours) in tables.call_sites.iter().zip(&destinations) {
        for line in
            row.sites.iter().filter(|it| !is_resume(it)).map(|&it| line_of(module, body, it))
        {
            let call = listing.calls.iter().rfind(|call| call.line == line);
            let place = call.ok_or(format!("the call on line {line} was not found"))?.place;
            let theirs = rows.iter().find(|row| row.0.contains(&place));
            same(&format!("line {line}"), Some(ours), theirs.map(|row| &row.1))?;
        }
    }
    // The back end makes calls of its own, and moves several `resume`s to one place at the end.
    let made_up = ["memcpy", "memset", "memmove", "fmod"];
    if listing.calls.iter().any(|call| made_up.iter().any(|it| call.callee.contains(it)))
        || body.walk().map(|(_, inst)| inst).filter(is_resume).count() > 1
    {
        return Ok(());
    }
    same("call-site table", destinations, rows.iter().map(|row| row.1.clone()).collect())
}

fn actions(module: &Module, tables: &Tables, listing: &Listing) -> Outcome {
    let actions = &tables.actions;
    let ours = actions.records.iter().flat_map(|action| {
        let clause = match action.clause {
            Clause::Cleanup => "Cleanup".into(),
            Clause::Catch(number) => format!("Catch TypeInfo {number}"),
            filter => format!("Filter TypeInfo {}", filter.id()),
        };
        match action.next {
            0 => [clause, "No further actions".into()],
            next => [clause, format!("Continue to action {next}")],
        }
    });
    let starts = ["Cleanup", "Catch TypeInfo ", "Filter TypeInfo ", "No further", "Continue to"];
    let comments = listing.commented().map(|(_, comment)| comment.to_owned());
    let theirs = comments.filter(|comment| starts.iter().any(|it| comment.starts_with(it)));
    same("actions", Vec::from_iter(ours), theirs.collect())?;

    // The assembly lists the types backwards, and may reach each through a stub named after it.
    let theirs = listing.data_under("Catch TypeInfos");
    same("types", actions.types.len(), theirs.len())?;
    for (ty, theirs) in actions.types.iter().rev().zip(theirs) {
        let ours = ty.map_or("0".into(), |ty| module.globals[ty].name.plain());
        same(&format!("{ours} is {theirs}"), theirs.contains(&*ours), true)?;
    }
    let ours = actions.allowed.iter().map(usize::to_string);
    same(
        "filters",
        Vec::from_iter(ours).join(" "),
        listing.data_under("Filter TypeInfos").join(" "),
    )
}

fn program_agrees(triple: &str, program: &Program) -> Outcome {
    let mut compared = 0;
    for level in [Level::O0, Level::O2] {
        let ir = with_lines(&ir_for(triple, program, level))?;
        compared += agrees(&ir).map_err(|error| format!("{triple} {level}: {error}"))?;
    }
    (compared > 0).then_some(()).ok_or("no function has tables".into())
}

#[test]
#[ignore = "needs LLVM 22"]
fn test_programs() {
    let is_portable = |it: &Program| {
        it.language == Language::Cxx && !it.uses_seh() && !it.source.contains("-fasync-exceptions")
    };
    check_all(programs().into_iter().filter(is_portable), |it| program_agrees(LINUX, it));
}

#[test]
#[ignore = "needs LLVM 22"]
fn random_programs() {
    check_all(seeds(10).map(cxx_program), |program| program_agrees(LINUX, program));
}

#[test]
#[ignore = "needs LLVM 22"]
fn filters_and_shared_chains_on_each_system() {
    let source = "// flags: -std=c++14
        struct Guard { ~Guard(); }; struct A {}; struct B {}; void step(int);
        __attribute__((always_inline)) inline void few() throw(B) { Guard g; step(1); }
        __attribute__((always_inline)) inline void none() throw() { step(2); }
        void work() throw(A, B) {
            try { step(3); try { Guard g; few(); } catch (A&) { none(); } } catch (int) { step(4); }
            try { step(5); } catch (B&) { throw; } catch (...) { step(6); }
        }";
    let program = Program::new("filters", Language::Cxx, source);
    check_all([LINUX, "aarch64-unknown-linux-gnu", "arm64-apple-macosx"], |triple| {
        program_agrees(triple, &program)
    });
}
