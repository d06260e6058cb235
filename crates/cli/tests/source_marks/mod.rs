//! The marks that the page puts on a source, against the report and against the source's own words.

use std::fs;
use std::path::Path;

use expect_test::expect_file;
use trylevel::command::{Session, Subject};
use trylevel::{StateKind, Verdict};
use trylevel_protocol::{MarkShape, Options, Personality, Placement, SourceMark, SourceMarks};
use trylevel_testkit::{Language, Outcome, check_all, programs};

use super::{TYPED, typed, with_files};

struct Compiled {
    source: String,
    ir: String,
}

impl Compiled {
    fn new(name: &str, source: &str, flags: &str) -> Compiled {
        let run = with_files(
            &[(name, source.as_bytes()), HEADERS[0], HEADERS[1]],
            &format!("ir --stage personality {flags} {name}"),
        );
        assert_eq!(run.status, Some(0), "{name}: {}", run.stderr);
        Compiled { source: source.into(), ir: run.stdout }
    }

    fn marks(&self, options: &Options) -> SourceMarks {
        let session = Session::compiled_from(self.ir.as_str().into(), Some(&self.source));
        trylevel_views::source::marks(&Subject::of(&session, options).unwrap(), &self.source)
    }

    /// The source as the page shows it: `(1)` is a call's badge, `(1?)` that of one that cannot
    /// raise, and `[1]` starts a band. The bands are on the left, by the last digit of their state.
    fn picture(&self, options: &Options) -> String {
        let SourceMarks { marks, left_out, .. } = self.marks(options);
        let mut picture = String::new();
        for (line, text) in (1..).zip(self.source.lines()) {
            let (mut margin, mut rows, mut own) = ([' '; 5], vec![text.to_owned()], 0);
            for mark in &marks {
                match &mark.shape {
                    &MarkShape::Band { last_line, lane }
                        if (mark.line..=last_line).contains(&line) =>
                    {
                        margin[lane as usize] = state(mark).to_string().pop().unwrap();
                        rows[own]
                            .extend((mark.line == line).then(|| format!(" [{}]", state(mark))));
                    }
                    MarkShape::Calls { can_raise } if mark.line == line => {
                        rows[own] +=
                            &format!(" ({}{})", state(mark), if *can_raise { "" } else { "?" });
                    }
                    MarkShape::Ghost { below, indent, code } if mark.line == line => {
                        rows.insert(
                            if *below { rows.len() } else { own },
                            format!("{indent}{code} // {}", mark.label),
                        );
                        own += usize::from(!below);
                    }
                    _ => {}
                }
            }
            for (index, row) in rows.iter().enumerate() {
                let start = if index == own {
                    format!("{line:2} {}", String::from_iter(margin))
                } else {
                    " +      ".into()
                };
                picture += format!("{start}{row}").trim_end();
                picture.push('\n');
            }
        }
        picture + &left_out.unwrap_or_default()
    }
}

fn state(mark: &SourceMark) -> i32 {
    mark.anchor.state.expect("it is no link or unlink").0
}

const HEADERS: [(&str, &[u8]); 2] = [
    ("guarded.h", b"inline void in_header() {\n  Guard guard;\n  step(0);\n}\n"),
    ("statement.h", b"\n\nstep(13);\n"),
];
const SHAPES: &str = include_str!("shapes.cpp");

#[test]
#[ignore = "needs LLVM 22"]
fn the_marks_show_which_store_destroys_an_object() {
    let source = fs::read_to_string(Path::new(TYPED).join("owners.cpp")).unwrap();
    expect_file!["owners.txt"]
        .assert_eq(&Compiled::new("a.cpp", &source, "").picture(&Options::default()));
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_marks_suit_every_shape_of_source() {
    let plain = Compiled::new("a.cpp", SHAPES, "");
    expect_file!["shapes.txt"].assert_eq(&plain.picture(&Options::default()));
    let crlf = Compiled::new("a.cpp", &SHAPES.replace('\n', "\r\n"), "");
    assert_eq!(crlf.picture(&Options::default()), plain.picture(&Options::default()));
    expect_file!["shapes-optimised.txt"]
        .assert_eq(&Compiled::new("a.cpp", SHAPES, "-O2").picture(&Options::default()));

    // A template's lines show the instance that is on view.
    let other = Options { function: Some("??$twice@UGuard@@@@YAXXZ".into()), ..Options::default() };
    assert!(plain.picture(&other).contains("`copy` is alive"));
    assert!(!plain.picture(&Options::default()).contains("`copy` is alive"));
}

#[test]
#[ignore = "needs LLVM 22"]
fn renumbered_lines_get_no_marks() {
    let marks =
        Compiled::new("a.cpp", &format!("#line 3\n{SHAPES}"), "").marks(&Options::default());
    assert!(marks.marks.is_empty() && marks.left_out.unwrap().contains("#line"));
}

/// Each program is tried plainly, and under one of the other settings in turn.
#[test]
#[ignore = "needs LLVM 22"]
fn every_mark_agrees_with_the_report() {
    use trylevel::{Personality as Rewrite, Placement as Place};
    let read = |name: String| (fs::read_to_string(Path::new(TYPED).join(&name)).unwrap(), name);
    let of_testkit = programs().into_iter().map(|it| {
        (it.source, format!("{}.{}", it.name, if it.language == Language::C { "c" } else { "cpp" }))
    });
    let mut sources: Vec<_> =
        [typed(false), typed(true)].concat().into_iter().map(read).chain(of_testkit).collect();
    sources.push((SHAPES.into(), "shapes.cpp".into()));
    sources.sort();

    let placements = [Place::EveryCall, Place::Llvm, Place::Fewest, Place::Scopes];
    let personalities = [None, Some(Rewrite::Cxx), Some(Rewrite::Seh3), Some(Rewrite::Seh4)];
    let others = (0..sources.len()).map(|turn| (turn, turn % 3, turn % 4, turn / 4 % 4));
    let cases = (0..sources.len()).map(|index| (index, 0, 1, 0)).chain(others);
    let cases = cases.map(|(index, level, placement, personality)| {
        format!("{} {level} {placement} {personality}", sources[index].1)
    });
    check_all(cases.collect::<Vec<_>>(), |case| {
        let (name, settings) = case.split_once(' ').unwrap();
        let [level, placement, personality] =
            [0, 2, 4].map(|at| settings[at..=at].parse::<usize>().unwrap());
        let source = &sources.iter().find(|source| source.1 == name).unwrap().0;
        let compiled = Compiled::new(name, source, &format!("-O{level}"));
        let asked = Options {
            placement: Placement::ALL[placement],
            personality: Personality::ALL[personality],
            ..Options::default()
        };
        let mut options = trylevel::Options::default().placement(placements[placement]);
        options.personality = personalities[personality];
        agree(
            &compiled,
            &compiled.marks(&asked),
            &trylevel::report_on_source(&compiled.ir, source, &options),
            level == 0,
        )
    });
}

fn agree(
    compiled: &Compiled,
    all: &SourceMarks,
    report: &trylevel::Report,
    is_plain: bool,
) -> Outcome {
    let text = |line: u32| compiled.source.lines().nth(line as usize - 1).unwrap();
    for function in report.functions.iter().filter(|function| !function.states.is_empty()) {
        let fault = |what: String| Err(format!("{}: {what}", function.display_name));
        let Some(index) = all.functions.iter().position(|name| *name == function.name) else {
            // Only what the compiler made up, or a second instance of a template, may be in the source and have no marks.
            let may_have_none = ["?$", "??0", "??1", "??4", "??_", "??$"]
                .iter()
                .any(|code| function.name.contains(code));
            if function.calls.iter().any(|call| call.source_line.is_some()) && !may_have_none {
                return fault("it has no marks".into());
            }
            continue;
        };
        let marks = || all.marks.iter().filter(|mark| mark.function as usize == index);
        // One entry for each instruction that the marks of a kind stand for.
        let shown = |is_kind: fn(&MarkShape) -> bool| {
            let marks = marks().filter(|mark| is_kind(&mark.shape) && mark.anchor.state.is_some());
            sorted(marks.flat_map(|mark| vec![(mark.line, state(mark)); mark.anchor.insts.len()]))
        };

        let calls = function.calls.iter().filter(|call| {
            call.verdict != Some(Verdict::InsideCleanup)
                && !call.callee.as_ref().is_some_and(|it| it.starts_with("llvm."))
        });
        let calls = sorted(calls.filter_map(|call| call.source_line.zip(call.state)));
        let badges = shown(|shape| matches!(shape, MarkShape::Calls { .. }));
        if badges != calls {
            return fault(format!("the badges are {badges:?}, and the calls {calls:?}"));
        }

        // The prologue's store has no line, and goes with the link, as do any from the function's first lines.
        let links: Vec<_> = marks().filter(|mark| matches!(&mark.shape, MarkShape::Ghost { code, .. } if code.starts_with("link"))).collect();
        let [link] = links[..] else { return fault(format!("it has {} links", links.len())) };
        let stores = function.stores.iter().enumerate().filter_map(|(index, store)| {
            Some((store.source_line.or((index == 0).then_some(link.line))?, store.state))
        });
        let from_link = |stores: Vec<(u32, i32)>| {
            sorted(stores.into_iter().map(|(line, state)| (line.max(link.line), state)))
        };
        let (stores, ghosts) = (
            from_link(stores.collect()),
            from_link(shown(|shape| matches!(shape, MarkShape::Ghost { .. }))),
        );
        if ghosts != stores {
            return fault(format!("the ghosts are {ghosts:?}, and the stores {stores:?}"));
        }

        for row in function.states.iter().filter(|_| is_plain) {
            let band = marks().find(|mark| {
                matches!(mark.shape, MarkShape::Band { .. }) && state(mark) == row.state
            });
            let Some(band) = band else { return fault(format!("state {} has no band", row.state)) };
            let keywords: &[&str] = match row.kind {
                StateKind::Try | StateKind::Except => &["try"],
                StateKind::Catch => &["catch", "except"],
                _ => continue,
            };
            if row.source_line.is_some_and(|line| {
                line != band.line || !keywords.iter().any(|it| text(line).contains(it))
            }) {
                return fault(format!(
                    "state {} is on line {:?}, and its band on {}",
                    row.state, row.source_line, band.line
                ));
            }
        }
    }
    Ok(())
}

fn sorted(items: impl Iterator<Item = (u32, i32)>) -> Vec<(u32, i32)> {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items
}
