//! Finds each question's answer by watching a real runtime, without the simulator.
//!
//! A program cannot be asked for its states, so probes are added to its IR. They print between
//! braces, and are `nounwind`.

use trylevel_gallery::{Example, lessons};
use trylevel_protocol::{Options, Quiz};
use trylevel_session::{Session, Subject};
use trylevel_testkit::Outcome;
use trylevel_testkit::wine::Run;
use trylevel_views::details::{Details, details};
use trylevel_views::export;
use trylevel_views::text::answers_to;

use crate::common;

const PROBES: &str = r#"
@probe.format = private constant [5 x i8] c"{%d}\00"
define void @probe.number(i32 %number) nounwind {
  call i32 (ptr, ...) @printf(ptr @probe.format, i32 %number)
  ret void
}
define void @probe.callers_state(ptr %frame) nounwind {
  %callers_frame = load volatile ptr, ptr %frame
  %field = getelementptr i8, ptr %callers_frame, i32 -4
  %word = load volatile i32, ptr %field
  call void @probe.number(i32 %word)
  ret void
}
"#;

pub fn every_answer_is_what_the_runtime_does(run: fn(&str) -> Outcome<Run>) {
    for (example, lesson) in lessons() {
        // Some lessons end in a crash, so only the output is looked at.
        let printed = |ir: &str| {
            let whole = Options { function: None, ..common::options(example) };
            let (assembly, problems) = export::assembly(&Session::new(ir), &whole);
            assert_eq!(problems, []);
            run(&assembly).unwrap().stdout
        };
        for asks in lesson.questions.iter().map(|question| &question.asks) {
            let observed = observe(example, asks, printed);
            assert_eq!(common::answer(example, asks), observed, "{}", example.files.folder);
        }
    }
}

fn observe(example: &Example, asks: &Quiz, printed: impl Fn(&str) -> String) -> String {
    let ir = example.files.ir;
    let probed = |ir: String| -> Vec<String> {
        let output = printed(&(ir + PROBES));
        output.split('{').skip(1).map(|it| it.split('}').next().unwrap().to_owned()).collect()
    };
    match asks {
        Quiz::Output => printed(ir).trim().to_owned(),
        Quiz::StateOfCall { callee, nth, .. } => {
            let probe = "%probe.frame = call ptr @llvm.frameaddress.p0(i32 0)\n  \
                         call void @probe.callers_state(ptr %probe.frame)";
            let (at, _) = line_after(ir, &about(ir, callee).0, "entry");
            probed(format!("{}  {probe}\n{}", &ir[..at], &ir[at..])).remove(*nth as usize - 1)
        }
        Quiz::RowsUnwound { function } | Quiz::PadsEntered { function } => {
            let (symbol, details) = about(ir, function);
            let mut ir = ir.to_owned();
            for (row, state) in details.states.iter().enumerate() {
                let (at, line) = line_after(&ir, &symbol, &state.pad);
                if let Some((pad, _)) = line.split_once(" = cleanuppad") {
                    let probe = format!(
                        "  call void @probe.number(i32 {row}) [ \"funclet\"(token {pad}) ]\n"
                    );
                    ir.insert_str(at + line.len(), &probe);
                }
            }
            let name = |row: String| match asks {
                Quiz::RowsUnwound { .. } => row,
                _ => format!("%{}", details.states[row.parse::<usize>().unwrap()].pad),
            };
            probed(ir).into_iter().map(name).collect::<Vec<_>>().join(", then ")
        }
    }
}

/// The symbol of the function with this name in the source, and its states.
fn about(ir: &str, name: &str) -> (String, Details) {
    let symbols = ir.lines().filter(|line| line.starts_with("define")).filter_map(|line| {
        Some(line.split_once('@')?.1.split_once('(')?.0.trim_matches('"').to_owned())
    });
    let symbol = symbols.into_iter().find(|symbol| answers_to(symbol, name)).unwrap();
    let options = Options { function: Some(symbol.clone()), ..Options::default() };
    (symbol, details(&Subject::of(&Session::new(ir), &options).unwrap()).unwrap_or_default())
}

/// The first instruction of a function's block, with its line break, and where it starts.
fn line_after(ir: &str, symbol: &str, label: &str) -> (usize, String) {
    let mut lines = ir
        .split_inclusive('\n')
        .scan(0, |at, line| Some((std::mem::replace(at, *at + line.len()), line)));
    let names = [format!("@{symbol}("), format!("@\"{symbol}\"(")];
    lines.find(|(_, it)| it.starts_with("define") && names.iter().any(|name| it.contains(name)));
    lines.find(|(_, line)| line.starts_with(&format!("{label}:")));
    lines.next().map(|(at, line)| (at, line.to_owned())).unwrap()
}
