//! The engine as the page sees it: requests in, responses out.

mod diffs;
mod editing;
mod exports;
mod graph;
mod of2015;
mod selection;
mod source_marks;
mod tables;
mod targets;

use trylevel_engine::Engine;
use trylevel_protocol::*;
use trylevel_testkit::pasted;

/// An engine with its text, and the options that the next question is asked with.
struct Page {
    engine: Engine,
    options: Options,
}

impl Page {
    fn with(text: &str) -> Page {
        let mut page = Page { engine: Engine::default(), options: Options::default() };
        page.send(Input::Replace(text.to_owned()), Question::Overview);
        page
    }

    fn with_sample(name: &str) -> Page {
        Page::with(&pasted::text(name))
    }

    fn send(&mut self, input: Input, question: Question) -> Response {
        self.engine.respond(Request {
            id: 0,
            input,
            options: self.options.clone(),
            questions: vec![question],
        })
    }

    fn ask(&mut self, question: Question) -> Answer {
        self.send(Input::Unchanged, question).answers.remove(0)
    }

    fn overview(&mut self) -> Overview {
        let Answer::Overview(overview) = self.ask(Question::Overview) else {
            panic!("no overview")
        };
        overview
    }

    fn window(&mut self, question: DiffQuestion) -> Diff {
        match self.ask(Question::Diff(question)) {
            Answer::Diff(diff) => diff,
            other => panic!("no diff: {other:?}"),
        }
    }

    fn unfolded(&mut self, kind: DiffKind) -> Diff {
        self.window(DiffQuestion { unfolded: Unfolded::All, ..DiffQuestion::whole(kind) })
    }

    fn export(&mut self, question: ExportQuestion) -> File {
        match self.ask(Question::Export(question)) {
            Answer::Export(file) => file,
            other => panic!("no export: {other:?}"),
        }
    }
}

fn lines(diff: &Diff, side: Side) -> impl Iterator<Item = &Line> {
    diff.rows.iter().filter_map(move |row| row.line(side))
}

/// One function whose `count` invokes alternate between two cleanups.
fn long_function(count: usize) -> String {
    let invokes: String = (0..count)
        .map(|n| {
            format!(
                "b{n}:\n  invoke void @g(i32 {n}) to label %b{} unwind label %pad{}\n",
                n + 1,
                n % 2
            )
        })
        .collect();
    let pad = |n| {
        format!(
            "pad{n}:\n  %p{n} = cleanuppad within none []\n  cleanupret from %p{n} unwind to caller\n"
        )
    };
    format!(
        "declare void @g(i32)\ndeclare i32 @__CxxFrameHandler3(...)\n\
         define void @f() personality ptr @__CxxFrameHandler3 {{\n{invokes}b{count}:\n  ret void\n{}{}}}\n",
        pad(0),
        pad(1)
    )
}

/// The same, but only the last invoke runs in state 1.
fn function_with_a_late_state(count: usize) -> String {
    long_function(count)
        .replace("label %pad1", "label %pad0")
        .replace(&format!("%b{count} unwind label %pad0"), &format!("%b{count} unwind label %pad1"))
}
