//! The EXCEPTION_RECORD and the CONTEXT, which are drawn while the program's own handler has them.

use trylevel_protocol::{FrameKind, StackField, StackFrame, StackNode};
use trylevel_sim::{Frame, Process};

use crate::stack::plain_frame;

/// They lie at the old end of the dispatcher's frame, so these go before it in the drawing.
pub(crate) fn exception_and_context(
    dispatcher: &Frame,
    now: &Process,
    earlier: &Process,
) -> [StackFrame; 2] {
    let field = |(name, address): (&str, u32)| {
        let word = now.memory().word(address).ok()?;
        let (value, changed) = (format!("{word:08X}"), earlier.memory().word(address) != Ok(word));
        Some(StackField { address, name: name.into(), value, state: None, changed })
    };
    let draw = |title: &str, note: &str, fields: [(&str, u32); 3]| {
        let fields = fields.into_iter().filter_map(field).collect();
        let part = StackNode { address: 0, label: title.into(), next: None, fields };
        StackFrame { nodes: vec![part], ..plain_frame(FrameKind::Runtime, title.into(), note) }
    };
    [
        draw("CONTEXT", "the saved registers", dispatcher.context_fields()),
        draw("EXCEPTION_RECORD", "what happened", dispatcher.exception_fields()),
    ]
}
