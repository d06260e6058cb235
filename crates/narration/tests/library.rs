//! The library stays out of the picker, the story and the stack, unless it is asked for.

use expect_test::expect;
use trylevel_narration::{RunCache, Running, Transcript, run};
use trylevel_protocol::{Options, Position, RunQuestion, Scenario};
use trylevel_session::{Session, Subject};
use trylevel_views::overview::overview;

const IR: &str = include_str!("library.ll");

fn options(library: bool) -> Options {
    Options { library, ..Options::default() }
}

fn trace(options: &Options, entry: Option<&str>) -> Vec<String> {
    let (session, mut sentences) = (Session::new(IR), Vec::new());
    let scenario = Scenario { entry: entry.map(String::from), ..Scenario::default() };
    let running = Running::prepare(&Subject::of(&session, options).unwrap(), &scenario).unwrap();
    running.summary(true, |piece| {
        if let Transcript::Event { sentence, .. } = piece {
            sentences.push(sentence.to_owned());
        }
    });
    sentences
}

#[test]
fn the_picker_offers_the_users_functions_and_the_one_on_view() {
    let picker = |ir: &str, options: Options| {
        let session = Session::new(ir);
        let it = overview(&session, &session, &options);
        (it.functions.len(), it.library_functions, it.selected_function().unwrap().name.clone())
    };
    assert_eq!(picker(IR, options(false)), (3, 2, "main".into()));
    assert_eq!(picker(IR, options(true)), (5, 2, "main".into()));
    let helper = Options { function: Some("unreadable_helper".into()), ..options(false) };
    assert_eq!(picker(IR, helper), (4, 2, "unreadable_helper".into()));

    let specialised = format!(
        "{IR}define void @\"??$swap@H@std@@YAXXZ\"() !dbg !2 {{\nret void\n}}
        !llvm.dbg.cu = !{{!4}}
        !2 = distinct !DISubprogram(file: !3)
        !3 = !DIFile(filename: \"trylevel/main.cpp\")
        !4 = distinct !DICompileUnit(file: !3)"
    );
    assert_eq!(picker(&specialised, options(false)), (4, 2, "main".into()));

    let all_library = "define void @\"?a@std@@YAXXZ\"() {\nret void\n}\ndefine void @\"?b@std@@YAXXZ\"() {\nret void\n}";
    assert_eq!(picker(all_library, options(false)), (2, 0, "?a@std@@YAXXZ".into()));
}

#[test]
fn the_story_keeps_the_users_lambda_and_destructor() {
    expect![[r#"
        The simulator adds an outer frame that catches everything, and puts its record on the chain.
        `main` is called.
        `main` sets up its record in state -1: there is nothing to catch or clean up yet.
        `main` links its record into the chain: `fs:[0]` now points to it, and its Next to what was first before.
        `main` stores state 0: inside the `try` at `%try`.
        The library calls `main::<lambda_0>::operator()`.
        `risky` throws an object of a type that no catch block names. Windows starts to search the chain from `fs:[0]` for a handler.
        Windows reaches the record of `main`, and asks its frame handler whether it catches the exception.
        The record holds state 0, which is inside a `try` that covers state 0, and `catch (...)` accepts a type that no catch block names.
        The unwind begins. 2 records come before that of `main` on the chain, and `RtlUnwind` will remove them.
        The library calls `Guard::~Guard`.
        The runtime stores state 1 and calls `catch (...)` in `main`. The frame that threw is still on the stack.
        The catch block is over, so the runtime restores ESP from the record and `main` goes on to return.
        `main` unlinks its record from the chain: `fs:[0]` gets its old value back.
        The program exits with status 0."#]].assert_eq(&trace(&options(false), None).join("\n"));
    let tells_helper =
        |story: Vec<String>| story.iter().any(|it| it.contains("`unreadable_helper` links"));
    assert!(tells_helper(trace(&options(true), None)));
    assert!(tells_helper(trace(&options(false), Some("std::for_each<int>"))));
}

#[test]
fn the_page_tells_the_same_story_and_draws_a_whole_chain() {
    let (session, runs) = (Session::new(IR), RunCache::default());
    for library in [false, true, false] {
        let subject = Subject::of(&session, &options(library)).unwrap();
        let mut names_library = false;
        for (events, sentence) in (1..).zip(trace(&subject.options, None)) {
            let question =
                RunQuestion { position: Position::Event(events), ..RunQuestion::default() };
            let run = run(&subject, &runs, &question).unwrap();
            assert_eq!(run.now.sentence, sentence);
            let all = format!("{run:?}");
            names_library |= all.contains("for_each") && all.contains("unreadable_helper");
            let stack =
                format!("{:?} {:?} {:?}", run.now.stack, run.now.tables, run.choices.entries);
            assert!(library || !stack.contains("for_each") && !stack.contains("helper"), "{stack}");

            let mut next = run.now.stack.head;
            for node in run.now.stack.frames.iter().flat_map(|frame| &frame.nodes).rev() {
                if let Some(older) = node.next {
                    assert_eq!(std::mem::replace(&mut next, older), node.address, "{sentence}");
                }
            }
            assert_eq!(next, u32::MAX, "{sentence}");
        }
        assert_eq!(names_library, library);
    }
}
