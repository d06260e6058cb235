//! The function on view under the other schemes, each set beside Win32's.

mod account;
mod apart;
mod counterpart;
mod details;
mod emscripten;
mod itanium;
mod join;
mod side;
mod win64;

use std::rc::Rc;

use trylevel_protocol::{
    Contrast, Control, Cost, Disabled, EmscriptenMode, Options, Target, Targets, TargetsQuestion,
    Unavailable,
};
use trylevel_session::{Session, Subject};

use crate::tables::MOST_ROWS;
pub use apart::diff_apart;
use counterpart::counterpart;
pub(crate) use details::calls;
use side::Side;
pub(crate) use win64::code_table;

/// The most calls that are listed.
const MOST_CALLS: usize = 300;

/// `subject` is in the editor's text. `others` are the texts of the question, once they have been read.
pub fn targets(subject: &Subject, asked: &TargetsQuestion, others: &[Rc<Session>]) -> Targets {
    let own = match subject.reading.form.target().unwrap_or(Target::Emscripten) {
        Target::Emscripten if asked.has_wasm_exceptions => Target::WasmExceptions,
        target => target,
    };
    let mut sides = vec![(own, Side::new(subject.clone(), own, true))];
    let others = asked.others.iter().map(|&(target, _)| target).zip(others);
    for (target, session) in others.filter(|&(target, _)| target != own) {
        let found = same_function(subject, session);
        sides.push((target, found.and_then(|found| Side::new(found, target, false))));
    }
    // Landing pads can be lowered whichever target they were written for.
    if own == Target::Linux && asked.others.is_empty() {
        sides.push((Target::Emscripten, Side::new(subject.clone(), Target::Emscripten, true)));
    }
    sides.sort_by_key(|&(target, _)| target as usize);

    let side = |wanted| sides.iter().find(|(target, _)| *target == wanted).map(|(_, side)| side);
    let win32 = side(Target::Win32).and_then(|side| side.as_ref().ok());
    Targets {
        costs: sides.iter().filter_map(|(_, side)| cost(side.as_ref().ok()?)).collect(),
        shown: side(asked.shown).map(|side| match side {
            Ok(side) => Ok(contrast(side, win32)),
            Err(why) => Err(why.message.clone()),
        }),
    }
}

/// The function on view, in another text that was compiled from the same source.
fn same_function<'a>(subject: &Subject, other: &'a Session) -> Result<Subject<'a>, Unavailable> {
    let function = Some(counterpart(subject, &other.reading.input.module)?);
    Subject::of(other, &Options { function, ..Options::default() })
}

pub(crate) fn disabled() -> Vec<Disabled> {
    let reason = "This is for Win32 only, and the IR is for another target.";
    let controls = [Control::Personality, Control::Placement, Control::Assembly, Control::Run];
    controls.map(|control| Disabled { control, reason: reason.into() }).into()
}

fn contrast(side: &Side, win32: Option<&Side>) -> Contrast {
    let mut listing = match side.target {
        Target::Win64 => win64::listing(side),
        Target::Linux => itanium::listing(side),
        _ => emscripten::listing(side),
    };
    if let Some(win32) = win32 {
        join::to_win32(&mut listing.groups, side, win32);
    }
    let (mut groups, mut caption, mut room) = (Vec::new(), listing.caption, MOST_CALLS);
    for mut group in listing.groups.into_iter().filter(|group| !group.calls.is_empty()) {
        if room == 0 || group.calls.len() > room {
            caption +=
                &format!(" This function is large, so the list stops at {MOST_CALLS} calls.");
            group.calls.truncate(room);
            groups.extend((room > 0).then(|| group.into()));
            break;
        }
        room -= group.calls.len();
        groups.push(group.into());
    }
    let mut tables = listing.tables;
    if tables.iter().any(|table| table.rows.len() > MOST_ROWS) {
        caption += &format!(" Each table stops at {MOST_ROWS} rows.");
        tables.iter_mut().for_each(|table| table.rows.truncate(MOST_ROWS));
    }
    Contrast {
        target: side.target,
        function: side.subject.name(),
        beside_win32: win32.is_some(),
        groups,
        caption,
        tables,
        mode: side.is_lowered().then(|| side.mode()),
    }
}

/// Emscripten is counted with everything lowered, whichever mode is on view.
fn cost(side: &Side) -> Option<Cost> {
    let module = match side.is_lowered() {
        true => &side.subject.lowered().ok()?.module,
        false => side.module(),
    };
    let table_rows = match side.target {
        Target::Win32 | Target::Win64 => win64::row_count(side),
        Target::Linux => itanium::row_count(side),
        Target::Emscripten | Target::WasmExceptions => 0,
    };
    let is_native = side.is_lowered() && side.mode() == EmscriptenMode::WasmSjlj;
    Some(Cost {
        target: side.target,
        overhead: crate::emscripten::overhead(module, side.subject.function),
        // The tables of WebAssembly's own exceptions are not modelled.
        table_rows: (!is_native).then_some(table_rows as u32),
    })
}
