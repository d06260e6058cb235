use trylevel_testkit::generate;

use super::*;

/// The edit that replaces the first `old` in an ASCII text.
fn edit(text: &mut String, old: &str, new: &str) -> Input {
    let from = text.find(old).unwrap();
    text.replace_range(from..from + old.len(), new);
    Input::Edit(vec![Splice {
        range: TextRange { from: from as u32, to: (from + old.len()) as u32 },
        text: new.into(),
    }])
}

fn states() -> Question {
    Question::Diff(DiffQuestion { row_limit: 120, ..DiffQuestion::whole(DiffKind::States) })
}

#[test]
fn an_error_keeps_the_last_good_result_until_it_is_mended() {
    for (sound, broken) in [("add nsw", "ad nsw"), ("define dso_local", "defne dso_local")] {
        let mut text = pasted::text("clean.ll");
        let mut page = Page::with(&text);
        let good = page.send(Input::Unchanged, states());

        let response = page.send(edit(&mut text, sound, broken), states());
        assert!(response.stale);
        assert_eq!(response.answers, good.answers);
        let problem = &page.overview().problems[0];
        assert!(text[problem.place.range.from as usize..].starts_with(broken), "{problem:?}");

        assert_eq!(page.send(edit(&mut text, broken, sound), states()), good);
    }
}

#[test]
fn an_answer_made_alone_is_the_usual_one_or_none() {
    let original = long_function(2) + "define void @other() {\n  ret void\n}\n";
    for (old, new, is_answered) in [
        ("i32 1", "i32 17", true),
        ("@other() {", "@third() {", true),
        ("ret void", "rat void", false),
        ("@other() {\n  ret", "@other() {\n  rat", false),
        ("define", "defne", false),
        (original.as_str(), "", false),
    ] {
        let mut text = original.clone();
        let mut page = Page::with(&text);
        page.overview();
        let request = |input| {
            let questions = vec![Question::Overview, states()];
            Request { id: 1, input, options: Options::default(), questions }
        };
        let change = request(edit(&mut text, old, new));
        assert_eq!(Engine::respond_alone(change.clone()), None);
        let usual = page.engine.respond(change);
        let alone = Engine::respond_alone(request(Input::Replace(text)));
        assert_eq!(alone, is_answered.then_some(usual), "{new}");
    }
}

#[test]
fn an_error_in_another_function_is_not_in_the_way() {
    let mut text = long_function(2) + "define void @other() {\n  ret void\n}\n";
    let mut page = Page::with(&text);
    assert!(!page.send(edit(&mut text, "@other() {\n  ret", "@other() {\n  rat"), states()).stale);
    let statuses: Vec<_> =
        page.overview().functions.into_iter().map(|function| function.status).collect();
    assert_eq!(statuses, [FunctionStatus::Transformed(Personality::Cxx), FunctionStatus::Faulty]);
}

#[test]
fn a_faulty_function_with_no_good_past_gives_its_error() {
    let mut page = Page::with(&long_function(2).replace("ret void", "rat void"));
    let Answer::Unavailable(why) = page.ask(states()) else {
        panic!("a diff of a faulty function")
    };
    assert_eq!(why.place.unwrap().line, 9);
}

#[test]
fn a_new_module_with_an_error_replaces_the_old_one() {
    let mut text = pasted::text("clean.ll");
    let mut page = Page::with(&text);
    let all = text.clone();
    assert!(!page.send(edit(&mut text, &all, &(long_function(2) + "@cut = ")), states()).stale);
    assert_eq!(page.overview().selected_function().unwrap().name, "f");
}

#[test]
fn problems_are_placed_in_utf16() {
    let text = "; 𝄞 é\ndefine void @f() { rat void }";
    let place = Page::with(text).overview().problems[0].place;
    let units: Vec<u16> = text.encode_utf16().collect();
    assert_eq!(
        String::from_utf16_lossy(&units[place.range.from as usize..place.range.to as usize]),
        "rat"
    );
    assert_eq!((place.line, place.column), (2, 20));
}

#[test]
fn a_keystroke_in_a_large_module_gets_a_small_answer() {
    for mut text in [generate::bench_module(20_000), long_function(5_000)] {
        let mut page = Page::with(&text);
        let input = edit(&mut text, "\n", " \n");
        let questions = vec![Question::Overview, states()];
        let response =
            page.engine.respond(Request { id: 1, input, options: Options::default(), questions });
        assert!(matches!(response.answers[1], Answer::Diff(_)));
        assert!(serde_json::to_vec(&response).unwrap().len() < 200_000);
    }
}

#[test]
fn the_picker_starts_each_name_with_what_tells_it_apart() {
    let define = |symbol| format!("define void @\"{symbol}\"() {{\n  ret void\n}}\n");
    let symbols = [
        "?performHandshakeWithRetries@Session@protocol@network@company@@QAEXH@Z",
        "??R<lambda_2>@?0??main@@9@QBE?A?<auto>@@H@Z",
        "?step@@YAXH@Z",
    ];
    let functions = Page::with(&symbols.map(define).concat()).overview().functions;
    assert_eq!(
        functions.iter().map(|function| &function.display_name).collect::<Vec<_>>(),
        [
            "Session::performHandshakeWithRetries: company::network::protocol::Session::performHandshakeWithRetries(int)",
            "lambda: main::<lambda_2>::operator()(int) const",
            "step(int)",
        ]
    );
}
