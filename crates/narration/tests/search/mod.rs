//! The search for a scenario, on ordinary programs at each level of optimisation.

use std::fmt::Write;
use std::fs;

use expect_test::{expect, expect_file};
use trylevel_narration::{RunCache, exercise, marks, run, run_summary};
use trylevel_protocol::{
    DiffKind, DiffQuestion, Mark, Options, Run, RunQuestion, Scenario, Side, Unfolded,
};
use trylevel_session::{Session, Subject};
use trylevel_testkit::{Language, Level, Program};
use trylevel_views::diff::diff;

const PROGRAMS: &str = "tests/search/programs";

struct Compiled(Session, RunCache);

fn source(name: &str) -> String {
    fs::read_to_string(format!("{PROGRAMS}/{name}")).unwrap()
}

impl Compiled {
    fn file(name: &str, level: Level) -> Self {
        let language = if name.ends_with(".c") { Language::C } else { Language::Cxx };
        Self::of(Program::new(name, language, source(name)), level)
    }

    fn text(source: &str) -> Self {
        Self::of(Program::new("text", Language::Cxx, source), Level::O0)
    }

    fn of(program: Program, level: Level) -> Self {
        let flags = format!(
            "-fno-discard-value-names -gline-tables-only -Xclang -disable-lifetime-markers \
             -Xclang -main-file-name -Xclang <stdin> {}",
            if level == Level::O1 { "-fno-inline" } else { "" }
        );
        let ir = program.ir_with("clang-22", level, &flags.split_whitespace().collect::<Vec<_>>());
        Self(Session::compiled_from(ir.into(), Some(&program.source)), RunCache::default())
    }

    fn subject(&self) -> Subject<'_> {
        Subject::of(&self.0, &Options::default()).unwrap()
    }

    fn ask(&self, question: RunQuestion) -> Run {
        run(&self.subject(), &self.1, &question).unwrap()
    }

    fn run(&self, scenario: Scenario) -> Run {
        self.ask(RunQuestion { scenario, ..RunQuestion::default() })
    }

    /// "Throw here" on each call but those of constructors, destructors and operators.
    fn throws(&self) -> Vec<Run> {
        let whole =
            DiffQuestion { unfolded: Unfolded::All, ..DiffQuestion::whole(DiffKind::States) };
        let diff = diff(&self.subject(), &whole).unwrap();
        let lines = diff.rows.iter().filter_map(|row| row.line(Side::Right));
        let is_plain = |text: String| {
            !["Guard", "Lock", "Loud", "~", "operator", "fin$", "printf", "CxxThrow"]
                .iter()
                .any(|it| text.contains(it))
        };
        let calls = lines.filter(|line| line.is_call && is_plain(line.text()));
        let throw_at =
            |call| self.ask(RunQuestion { throw_at: Some(call), ..RunQuestion::default() });
        calls.map(|line| throw_at(line.anchor.insts[0])).collect()
    }

    /// A letter for each mark.
    fn marks(&self, answers: &[i32]) -> String {
        let letter = |mark| match mark {
            Mark::Right => '.',
            Mark::Harmless => 'h',
            Mark::Wrong { .. } => 'W',
            Mark::NoSuchState => 'N',
            Mark::NotTested { .. } => '?',
        };
        marks(&self.subject(), answers).unwrap().into_iter().map(letter).collect()
    }

    fn solution(&self) -> Vec<i32> {
        exercise(&self.subject()).unwrap().solution.iter().map(|state| state.0).collect()
    }
}

fn rules(calls: &[&str]) -> Scenario {
    Scenario { calls: Some(calls.iter().map(|&it| it.into()).collect()), ..Scenario::default() }
}

#[test]
#[ignore = "needs LLVM 22"]
fn every_call_behind_an_ordinary_condition_is_reached() {
    let names = fs::read_dir(PROGRAMS).unwrap().map(|it| it.unwrap().file_name());
    let mut names: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    let (mut stories, mut failures) = (String::new(), Vec::new());
    for (name, level) in names.iter().flat_map(|name| Level::ALL.map(|level| (name, level))) {
        let compiled = Compiled::file(name, level);
        let throws = compiled.throws();
        assert!(!throws.is_empty(), "{name} {level}");
        for thrown in throws {
            // What was found is all in the scenario, which is what a link holds.
            let again = compiled.run(thrown.scenario.clone());
            assert_eq!((&again.story, &again.now), (&thrown.story, &thrown.now), "{name} {level}");
            let ending = run_summary(&compiled.subject(), &thrown.scenario).unwrap().ending;
            let has_crashed =
                !thrown.story.contains("faults") && ending.contains("access violation");
            if has_crashed || thrown.warnings.iter().any(|it| it.contains("othing throws")) {
                failures.push(format!("{name} {level}: {} {ending}", thrown.story));
            }
            if level == Level::O0 {
                writeln!(stories, "{}", thrown.story).unwrap();
            }
        }
    }
    expect_file!["stories.txt"].assert_eq(&stories);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_number_behind_a_condition_is_marked_by_a_throw() {
    let mut text = String::new();
    for name in ["error_paths.cpp", "status.cpp", "commands.cpp", "virtuals.cpp", "in_catch.cpp"] {
        for level in Level::ALL {
            let compiled = Compiled::file(name, level);
            let marks =
                [0, 999].map(|number| compiled.marks(&vec![number; compiled.solution().len()]));
            writeln!(text, "{name} {level} {}", marks.join(" ")).unwrap();
        }
    }
    expect![[r#"
        error_paths.cpp -O0 W.W.W.W. WWWWWWWW
        error_paths.cpp -O1 W.W.W.W. WWWWWWWW
        error_paths.cpp -O2 W.W.W.W. WWWWWWWW
        status.cpp -O0 W.WWWWWW..W. WWWWWWWWNWWW
        status.cpp -O1 W.WWWWWW.W. WWWWWWWWWWW
        status.cpp -O2 h.WWWW.W. NWWWWWWWW
        commands.cpp -O0 W.WWW.W WWWWWWW
        commands.cpp -O1 W.WWW.W WWWWWWW
        commands.cpp -O2 W.WWW.W WWWWWWW
        virtuals.cpp -O0 W.W.W. WWWWWW
        virtuals.cpp -O1 W.W.W. WWWWWW
        virtuals.cpp -O2 W.W.W. WWWWWW
        in_catch.cpp -O0 h.WWWWWW NWWWWWWW
        in_catch.cpp -O1 h.WWWWWW NWWWWWWW
        in_catch.cpp -O2 h.WWWWWW NWWWWWWW
    "#]]
    .assert_eq(&text);
}

const UNREACHABLE: &str = "struct Guard { ~Guard(); }; void step(int); unsigned seed();
    void work() { Guard a; step(1); unsigned n = seed(); if (n * n == 2) { Guard b; step(2); } }";

#[test]
#[ignore = "needs LLVM 22"]
fn a_failed_search_is_no_finding() {
    let compiled = Compiled::text(UNREACHABLE);
    assert_eq!(compiled.solution(), [-1, 0, 1]);
    assert_eq!(compiled.marks(&[0, 0, 0]), "h.?");
    assert_eq!(compiled.marks(&[7, 0, 7]), "N.N");

    let missed = compiled.throws().pop().unwrap();
    expect!["No way was found to `step` on line 2, so nothing throws there. There may still be one: try other arguments or results under Scenario."].assert_eq(&compiled.run(missed.scenario).warnings.join("\n"));
    let switched = Scenario { switches: vec!["store:work#3".into()], ..Scenario::default() };
    assert_eq!(compiled.run(switched).what_if.unwrap().verdict, "Not tested");
}

#[test]
#[ignore = "needs LLVM 22"]
fn each_wrong_number_is_watched_making_its_own_mistake() {
    let compiled = Compiled::file("status.cpp", Level::O1);
    let all_zero = vec![0; compiled.solution().len()];
    let mut text = String::new();
    for answers in [vec![-1, 0, 2, 0, 3, 3, 5, 5, 0, 1, 0], all_zero] {
        writeln!(text, "{}", compiled.marks(&answers)).unwrap();
        for mark in marks(&compiled.subject(), &answers).unwrap() {
            let Mark::Wrong { verdict, explanation, scenario, .. } = mark else { continue };
            let answers = Some(answers.clone());
            let watched = compiled.ask(RunQuestion {
                scenario: scenario.clone(),
                answers,
                ..RunQuestion::default()
            });
            let shown = watched.what_if.unwrap();
            assert_eq!((shown.verdict, shown.explanation), (verdict, explanation));
            assert_eq!(watched.scenario, scenario);
            watched.warnings.iter().for_each(|warning| writeln!(text, "  {warning}").unwrap());
        }
    }
    expect![[r#"
        ...WW..W...
          To get as far as this mistake, the run uses the compiler's number for the store before `step` (line 10), and not yours.
        W.WWWWWW.W.
          To get as far as this mistake, the run uses the compiler's number for the store before `step` (line 10), and not yours.
          To get as far as this mistake, the run uses the compiler's number for the store before `step` (line 10), and not yours.
    "#]].assert_eq(&text);
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_filter_that_declines_is_no_handler() {
    let verdict = |finally: &str| {
        let source = format!(
            "void fault() {{ *(volatile int *)0 = 0; }} void note(void);
            void inner(void) {{ __try {{ {finally} }} __except (note(), 0) {{}} }}
            int main() {{ __try {{ inner(); }} __except (1) {{}} }}"
        );
        let compiled = Compiled::of(Program::new("filters", Language::C, source), Level::O0);
        let switched = Scenario { switches: vec!["store:inner#2".into()], ..rules(&[]) };
        compiled.run(switched).what_if.unwrap().verdict
    };
    assert_eq!(verdict("__try { fault(); } __finally { note(); }"), "A `__finally` is skipped");
    assert_eq!(verdict("fault();"), "A filter is not asked");
}

#[test]
#[ignore = "needs LLVM 22"]
fn rules_and_switches_stay_with_their_calls_through_edits() {
    let before = Compiled::file("status.cpp", Level::O0);
    let thrown = before.throws().into_iter().find(|it| it.story.contains("200")).unwrap();
    let store = thrown.choices.switches.iter().rfind(|it| it.state.is_some_and(|it| it.0 > 0));
    let scenario =
        Scenario { switches: vec![store.unwrap().target.key.clone()], ..thrown.scenario };
    let outcome = |compiled: &Compiled| {
        let summary = run_summary(&compiled.subject(), &scenario).unwrap();
        let run = compiled.run(scenario.clone());
        (summary.output, run.what_if.map(|it| it.verdict), run.warnings)
    };
    let (output, verdict, warnings) = outcome(&before);
    assert_eq!((&output[..], warnings), ("+a +b +c ~c ~b +d ~a ", vec![]));
    for (old, new) in [
        ("step(1);", "step(0); status(); step(1);"),
        ("step(1);", "step(6); step(1);"),
        ("step(1);", "try { step(1); } catch (char) {}"),
        ("step(2);", ""),
        ("step(6);", "step(66);"),
        ("work(int n)", "work(int n, int more)"),
    ] {
        let after = Compiled::text(&source("status.cpp").replace(old, new));
        assert_eq!(outcome(&after), (output.clone(), verdict.clone(), vec![]), "{new}");
    }
    let without = Compiled::text(&source("status.cpp").replace("step(6);", ""));
    expect![[r#"
        A rule is for a call of `step` that is no longer in `work`.
        The store that was switched off is no longer in this code."#]]
    .assert_eq(&outcome(&without).2.join("\n"));
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_variable_can_be_given_a_value_by_its_name() {
    let compiled = Compiled::file("error_paths.cpp", Level::O1);
    let cleanups = |calls| run_summary(&compiled.subject(), &rules(calls)).unwrap().actions.len();
    assert_eq!(cleanups(&["report=throw"]), 1);
    assert_eq!(cleanups(&["report=throw", "verbose=holds:1"]), 2);
}

#[test]
#[ignore = "needs LLVM 22"]
fn bases_that_the_ir_lacks_are_doubted_until_they_are_named() {
    let compiled = Compiled::file("bases.cpp", Level::O0);
    let with = |compiled: &Compiled, bases: &[&str]| {
        let bases = bases.iter().map(|&it| it.into()).collect();
        let scenario = Scenario { bases, ..rules(&["load=throw:NotFound"]) };
        let run = compiled.run(scenario);
        (run_summary(&compiled.subject(), &run.scenario).unwrap().output, run.warnings.join(" "))
    };
    let (output, doubt) = with(&compiled, &[]);
    assert_eq!(output, "lock notfound unlock ");
    assert!(doubt.starts_with("The IR does not say whether `NotFound` derives from `Error`"));
    assert_eq!(with(&compiled, &["NotFound="]), (output, String::new()));
    let caught = ("lock notfound unlock error 0 ".to_owned(), String::new());
    assert_eq!(with(&compiled, &["NotFound=Error"]), caught);

    let described =
        format!("// flags: -Xclang -debug-info-kind=unused-types\n{}", source("bases.cpp"));
    let ir = Program::new("bases", Language::Cxx, described).ir(Level::O0);
    assert_eq!(with(&Compiled(Session::new(&ir), RunCache::default()), &[]), caught);
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_made_up_exception_has_a_vftable_only_if_it_needs_one() {
    let compiled = Compiled::text(
        r#"extern "C" int printf(const char *, ...);
        struct Plain { int code; }; struct Rich { virtual int code() const; };
        void load();
        void fetch() {
          try { load(); }
          catch (Plain &e) { printf("%d", e.code); }
          catch (Rich *e) { printf("%d*", e->code()); }
          catch (Rich &e) { printf("%d&", e.code()); }
        }"#,
    );
    for (rule, output) in [("Plain", "0"), ("Rich", "0&"), ("Rich*", "0*")] {
        let scenario = rules(&[&format!("load=throw:{rule}")]);
        assert_eq!(run_summary(&compiled.subject(), &scenario).unwrap().output, output);
    }
}
