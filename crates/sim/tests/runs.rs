//! Runs that need no outside tool: the form of 2015, limits, and going back in time.

mod common;

use common::{compiled, from_main, loaded, run, run_main};
use trylevel_sim::limits::{EVENTS, Limit};
use trylevel_sim::{End, Process, Recording, Scenario};
use trylevel_testkit::form2015;
use trylevel_x86::machine::Reg;

#[test]
fn the_programs_of_2015_print_what_their_source_says() {
    for name in form2015::NAMES {
        assert_eq!(run_main(&form2015::ir(name)), (form2015::expected(name), End::Exited(0)));
    }
}

/// A `main` that does `body` for ever, with the count of its rounds in `%i`.
fn for_ever(body: &str) -> String {
    format!(
        r#"target triple = "i686-pc-windows-msvc"
@text = constant [8 x i8] c"%50000d\00"
@pages = global [16777216 x i8] zeroinitializer
declare ptr @malloc(i32)
declare void @free(ptr)
declare i32 @printf(ptr, ...)
declare ptr @memset(ptr, i32, i32)
declare void @elsewhere()
define i32 @main() {{
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  {body}
  %next = add i32 %i, 1
  br label %loop
}}"#
    )
}

fn recorded(body: &str, step_limit: u32) -> Recording {
    let image = loaded(compiled(&for_ever(body)));
    Recording::of(Process::new(image.clone(), Scenario { step_limit, ..from_main(&image) }))
}

#[test]
fn each_kind_of_runaway_stops_at_its_limit() {
    for (body, limit) in [
        ("%r = call i32 @main()", Limit::Stack),
        (
            "%a = alloca i8, i32 100000\n call void @free(ptr null)\n store volatile i8 0, ptr %a",
            Limit::Stack,
        ),
        ("%p = call ptr @malloc(i32 1000000)", Limit::Heap),
        ("%p = call ptr @malloc(i32 1000000000)", Limit::Heap),
        ("%n = call i32 (ptr, ...) @printf(ptr @text, i32 %i)", Limit::Output),
    ] {
        assert_eq!(run_main(&for_ever(body)).1, End::Limit(limit), "{body}");
    }
}

#[test]
fn a_library_call_pays_for_its_bytes() {
    let idle = recorded("", 100_000);
    assert_eq!((idle.end(), idle.steps()), (End::Limit(Limit::Steps(100_000)), 100_001));
    let busy = recorded("%p = call ptr @memset(ptr @pages, i32 0, i32 160000)", 100_000);
    assert_eq!(busy.end(), idle.end());
    assert!(busy.steps() < 100, "{} steps", busy.steps());
}

#[test]
fn freed_memory_is_used_again_and_cannot_be_freed_twice() {
    let once = "%p = call ptr @malloc(i32 1000000)\n call void @free(ptr %p)";
    let image = loaded(compiled(&for_ever(once)));
    let (_, end) = run(&image, Scenario { step_limit: 10_000, ..from_main(&image) });
    assert_eq!(end, End::Limit(Limit::Steps(10_000)));
    let (_, end) = run_main(&for_ever(&format!("{once}\n call void @free(ptr %p)")));
    assert!(matches!(end, End::BadFree { .. }), "{end:?}");
}

#[test]
fn a_recording_keeps_a_bounded_number_of_events() {
    let recording = recorded("call void @elsewhere()", u32::MAX);
    assert_eq!((recording.end(), recording.moments().len()), (End::Limit(Limit::Events), EVENTS));
}

/// Writes to another of 4,096 pages in each round, the worst case for sharing memory.
const SCATTER: &str = "%page = shl i32 %i, 12\n %offset = and i32 %page, 16777215
  %at = getelementptr i8, ptr @pages, i32 %offset\n store volatile i32 %i, ptr %at";

#[test]
fn any_step_of_a_long_run_is_as_it_was() {
    let recording = recorded(SCATTER, 1_000_000);
    let picture = |process: &Process| {
        let page = |page: u32| process.memory().word(0x0040_0000 + 4096 * page).ok();
        (
            process.cpu().eip,
            Reg::ALL.map(|reg| process.cpu().get(reg)),
            (0..4100).map(page).collect::<Vec<_>>(),
        )
    };
    let mut straight = recording.at(0);
    for step in [1, 4096, 4097, 333_333, 999_999, 1_000_001] {
        while straight.steps() < step {
            straight.step();
        }
        assert!(picture(&recording.at(step)) == picture(&straight), "step {step}");
    }
    assert!(recording.checkpoint_bytes() <= 96 << 20);
}

#[test]
fn going_back_replays_a_small_part_of_the_run() {
    let recording = recorded("", 1_000_000);
    let replayed =
        (0..1_000_000).step_by(997).map(|step| step - recording.checkpoint_before(step).steps());
    assert!(replayed.max().unwrap() <= 1_000_000 / 60);
    assert!(recording.checkpoint_bytes() < 4 << 20);
}
