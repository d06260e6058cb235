//! The record, field by field.

use trylevel_eh::{Field, Personality};
use trylevel_protocol::{Record, RecordField};
use trylevel_session::from_eh_personality;

use crate::text::readable;

pub(super) fn layout(personality: Personality, function: &str) -> Record {
    let size = personality.record_size();
    let field = |(offset, &field): (u32, &Field)| RecordField {
        name: field.name().into(),
        offset,
        offset_from_ebp: personality.offset_from_ebp(field),
        holds: contents(field, personality, function),
        in_node: field.is_in_node(),
    };
    Record {
        title: format!("{} record, {size} bytes", from_eh_personality(personality).label()),
        caption: caption(personality),
        fields: (0..).step_by(4).zip(personality.record_fields()).map(field).collect(),
    }
}

fn caption(personality: Personality) -> String {
    let others = match personality {
        Personality::Cxx => {
            "`State` is what SEH calls the `trylevel`, and the frame handler knows where this function's `FuncInfo` is."
        }
        _ => "They call `State` the `trylevel`, and `ScopeTable` the `scopetable`.",
    };
    format!(
        "The function keeps this registration record in its stack frame. Windows reads only the two shaded \
         fields, which articles and debuggers call `EXCEPTION_REGISTRATION`. {others}"
    )
}

fn contents(field: Field, personality: Personality, function: &str) -> String {
    match (field, personality) {
        (Field::SavedEsp, _) => "ESP to resume with".into(),
        (Field::ExceptionPointers, _) => "set by the runtime".into(),
        (Field::Next, _) => "the next older record".into(),
        (Field::Handler, Personality::Cxx) => format!("__ehhandler${}", readable(function)),
        (Field::Handler, _) => personality.symbol().into(),
        (Field::ScopeTable, Personality::Seh4) => "its address XOR cookie".into(),
        (Field::ScopeTable, _) => "the table's address".into(),
        (Field::State, _) => format!("{} outside every scope", personality.base_state()),
    }
}
