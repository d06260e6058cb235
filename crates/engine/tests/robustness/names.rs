//! A name or a string changes nothing around it, whatever it holds.

use trylevel_engine::Engine;
use trylevel_protocol::*;
use trylevel_session::{Session, Stage};
use trylevel_testkit::pasted;
use trylevel_views::{export, overview};

/// As spelled in IR: a quote, line breaks, a directive, comment marks, markup and a terminal's escape.
const HOSTILE: &str = r"a\22\0A.byte 1 # ;\0D\\<script>`&amp;\1B[31m\E2\80\AE\09z";
const TAME: &str = "tame name";

fn module(name: &str) -> String {
    let string =
        format!("@\"{name}.string\" = constant [2 x i8] c\"\\22\\0A\", section \"{name}\"\n");
    (pasted::text("embedded-source.ll") + &string)
        .replace("?work@@YAHH@Z", &format!("{name}.function"))
        .replace("?step@@YAXH@Z", &format!("{name}.callee"))
        .replace("??_R0H@8", &format!("{name}.type"))
        .replace("%struct.Guard", &format!("%\"{name}.struct\""))
        .replace("%inner", &format!("%\"{name}.slot\""))
        .replace("%catch.dispatch", &format!("%\"{name}.block\""))
        .replace("\ncatch.dispatch:", &format!("\n\"{name}.block\":"))
}

#[test]
fn listings_keep_their_lines() {
    let (hostile, tame) = (Session::new(&module(HOSTILE)), Session::new(&module(TAME)));
    for (&personality, &syntax) in Personality::ALL.iter().zip(Syntax::ALL.iter().cycle()) {
        let options = Options { personality, syntax, ..Options::default() };
        assert!(
            overview::messages(&hostile, &options)
                .1
                .iter()
                .all(|it| it.severity != Severity::Error)
        );
        let ir = |session: &Session| export::ir(session, &options, Stage::States).lines().count();
        assert_eq!(ir(&hostile), ir(&tame));

        let ((listing, problems), (expected, _)) =
            (export::assembly(&hostile, &options), export::assembly(&tame, &options));
        assert_eq!(problems, []);
        assert!(!listing.contains(|c: char| c.is_control() && c != '\n' && c != '\t'), "{listing}");
        let first_words = |text: &str| -> Vec<String> {
            let indented = text.lines().filter(|line| line.starts_with([' ', '\t']));
            indented.filter_map(|line| Some(line.split_whitespace().next()?.to_owned())).collect()
        };
        assert_eq!(first_words(&listing), first_words(&expected));
        assert_eq!(listing.lines().count(), expected.lines().count());
    }
}

/// The page draws every string of an answer as text, so only characters that are not text matter.
#[test]
fn no_view_holds_a_control_character() {
    for detail in [Detail::Compact, Detail::Exact] {
        let options = Options { detail, ..Options::default() };
        let mut questions = crate::drill::questions(0);
        // These two are data rather than views: the function's name for links, and the source.
        questions.retain(|it| !matches!(it, Question::Overview | Question::EmbeddedSource));
        let input = Input::Replace(module(HOSTILE));
        let mut response = Engine::default().respond(Request { id: 0, input, options, questions });
        for answer in &mut response.answers {
            // These are names for links too, and are never drawn.
            if let Answer::SourceMarks(marks) = answer {
                marks.functions.clear();
            }
            let json = serde_json::to_string(answer).unwrap();
            let found = json.find("\\u001b").or(json.find('\u{202E}'));
            assert!(
                found.is_none(),
                "{:?}",
                found.map(|at| &json[json.floor_char_boundary(at.saturating_sub(120))..at])
            );
        }
        assert!(serde_json::to_string(&response).unwrap().contains("<script>"));
    }
}
