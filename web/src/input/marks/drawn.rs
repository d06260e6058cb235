//! The marks as the editor takes them. `Mark` in web/glue/mark-shapes.ts is the other end.

use serde_json::{Value, json};
use trylevel_protocol::{MarkShape, SourceMark, SourceMarks};

use crate::widgets::state_class;

pub fn to_json(marks: &SourceMarks) -> String {
    marks.marks.iter().enumerate().map(mark).collect::<Value>().to_string()
}

fn mark((index, mark): (usize, &SourceMark)) -> Value {
    let mut drawn = match &mark.shape {
        MarkShape::Ghost { below, indent, code } => {
            json!({ "shape": "ghost", "below": below, "indent": indent, "code": code })
        }
        MarkShape::Calls { can_raise } => json!({ "shape": "calls", "canRaise": can_raise }),
        MarkShape::Band { last_line, lane } => {
            json!({ "shape": "band", "lastLine": last_line, "lane": lane })
        }
    };
    drawn["index"] = index.into();
    drawn["line"] = mark.line.into();
    drawn["state"] = mark.anchor.state.map(|state| state.0).into();
    drawn["colour"] = mark.anchor.state.map_or("", state_class).into();
    drawn["label"] = mark.label.as_str().into();
    drawn
}
