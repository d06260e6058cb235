//! Modules that are large in just one direction, to show how cost grows. Each has a `main`.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Functions,
    /// In one function, each invoking under one of two cleanups.
    Blocks,
    /// In one block, all live across an `invoke`.
    Values,
    /// All live across as many invokes.
    ValuesAcrossInvokes,
    /// In one loop, each taking the value of the next.
    RotatingPhis,
    /// Each `try` is inside the last, and hands it a value through a phi.
    PadPhis,
    /// Each cleanup unwinds to the one before.
    NestedCleanups,
    /// Each `try` is inside the last one's `catch`.
    NestedCatches,
    NestedLoops,
    /// Of one `try`.
    Handlers,
    SwitchCases,
    /// Counted in kilobytes.
    ZeroArray,
    /// Each named struct holds the one before.
    NestedStructs,
}

impl Shape {
    pub const ALL: [Shape; 13] = [
        Shape::Functions,
        Shape::Blocks,
        Shape::Values,
        Shape::ValuesAcrossInvokes,
        Shape::RotatingPhis,
        Shape::PadPhis,
        Shape::NestedCleanups,
        Shape::NestedCatches,
        Shape::NestedLoops,
        Shape::Handlers,
        Shape::SwitchCases,
        Shape::ZeroArray,
        Shape::NestedStructs,
    ];

    /// A size well above what people paste, and large enough to be timed.
    pub fn usual(self) -> usize {
        if self == Shape::ZeroArray { 100_000 } else { 2000 }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Shape::Functions => "functions",
            Shape::Blocks => "blocks in one function",
            Shape::Values => "live values",
            Shape::ValuesAcrossInvokes => "values live across as many invokes",
            Shape::RotatingPhis => "rotating phis",
            Shape::PadPhis => "nested pads with phis",
            Shape::NestedCleanups => "nested cleanups",
            Shape::NestedCatches => "nested catches",
            Shape::NestedLoops => "nested loops",
            Shape::Handlers => "handlers of one try",
            Shape::SwitchCases => "switch cases",
            Shape::ZeroArray => "kB of zeroed array",
            Shape::NestedStructs => "nested structs",
        })
    }
}

const PRELUDE: &str = "target triple = \"i686-pc-windows-msvc\"
declare i32 @__CxxFrameHandler3(...)
declare i32 @step(i32)
";

const CATCH_ALL: &str = "[ptr null, i32 64, ptr null]";

pub fn shape(shape: Shape, n: usize) -> String {
    let each = |line: &dyn Fn(usize) -> String| (0..n).map(line).collect::<String>();
    let step = |i: usize, next: &str, pad: &str| {
        format!("  invoke i32 @step(i32 {i}) to label %{next} unwind label %{pad}\n")
    };
    let guarded = step(0, "done", "outer") + &cleanup("outer", None);
    let (globals, body) = match shape {
        Shape::Functions => (each(&|i| function(&format!("f{i}"), &guarded)), guarded.clone()),
        Shape::Blocks => {
            let blocks = each(&|i| {
                step(i, &format!("b{i}"), ["outer", "inner"][i % 2]) + &format!("b{i}:\n")
            });
            (String::new(), blocks + &guarded + &cleanup("inner", Some("outer")))
        }
        Shape::Values => {
            let loads = each(&|i| format!("  %v{i} = load volatile i32, ptr @cell\n"));
            let stores = each(&|i| format!("  store volatile i32 %v{i}, ptr @cell\n"));
            (
                "@cell = global i32 0\n".into(),
                format!("{loads}{}after:\n{stores}{guarded}", step(0, "after", "outer")),
            )
        }
        Shape::ValuesAcrossInvokes => {
            let loads = each(&|i| format!("  %v{i} = load volatile i32, ptr @cell\n"));
            let blocks = each(&|i| step(i, &format!("b{i}"), "outer") + &format!("b{i}:\n"));
            let stores = each(&|i| format!("  store volatile i32 %v{i}, ptr @cell\n"));
            ("@cell = global i32 0\n".into(), loads + &blocks + &stores + &guarded)
        }
        Shape::RotatingPhis => {
            let phis = each(&|i| {
                format!("  %v{i} = phi i32 [ {i}, %entry ], [ %v{}, %loop ]\n", (i + 1) % n)
            });
            let latch = format!(
                "  %last = icmp eq i32 %v0, {}\n  br i1 %last, label %out, label %loop\n",
                n - 1
            );
            (String::new(), format!("  br label %loop\nloop:\n{phis}{latch}out:\n{guarded}"))
        }
        Shape::PadPhis => {
            let level = |i: usize| {
                format!(
                    "b{i}:\n{}{}",
                    step(i, &format!("b{}", i + 1), &format!("d{i}")),
                    try_with_phi(i, n)
                )
            };
            (String::new(), format!("  br label %b0\n{}b{n}:\n  br label %done\n", each(&level)))
        }
        Shape::NestedCleanups => {
            let blocks =
                each(&|i| step(i, &format!("b{i}"), &format!("c{i}")) + &format!("b{i}:\n"));
            let outer = |i: usize| i.checked_sub(1).map_or("outer".into(), |i| format!("c{i}"));
            (
                String::new(),
                blocks + &guarded + &each(&|i| cleanup(&format!("c{i}"), Some(&outer(i)))),
            )
        }
        Shape::NestedCatches => {
            (String::new(), step(0, "done", "d0") + &each(&|i| nested_catch(i, n)))
        }
        Shape::NestedLoops => {
            let heads = each(&|i| format!("  br label %h{i}\nh{i}:\n"));
            let latch = |i: usize| {
                format!(
                    "  %r{i} = invoke i32 @step(i32 {i}) to label %t{i} unwind label %outer\nt{i}:\n  %c{i} = icmp slt i32 %r{i}, 0\n  br i1 %c{i}, label %h{i}, label %x{i}\nx{i}:\n"
                )
            };
            (String::new(), heads + &each(&|i| latch(n - 1 - i)) + &guarded)
        }
        Shape::Handlers => {
            let labels = each(&|i| format!(", label %h{i}"));
            let handlers = each(&|i| {
                format!(
                    "h{i}:\n  %p{i} = catchpad within %s {CATCH_ALL}\n  call i32 @step(i32 {i}) [ \"funclet\"(token %p{i}) ]\n  catchret from %p{i} to label %done\n"
                )
            });
            let switch =
                format!("d:\n  %s = catchswitch within none [{}] unwind to caller\n", &labels[2..]);
            (String::new(), step(0, "done", "d") + &switch + &handlers)
        }
        Shape::SwitchCases => {
            let cases = each(&|i| format!("    i32 {}, label %b{i}\n", 3 * i));
            let blocks = each(&|i| format!("b{i}:\n{}", step(i, "join", "outer")));
            let entries = each(&|i| format!(", [ {i}, %b{i} ]"));
            let head = format!(
                "  %n = call i32 @step(i32 0)\n  switch i32 %n, label %join [\n{cases}  ]\n"
            );
            (
                String::new(),
                format!(
                    "{head}{blocks}join:\n  %r = phi i32 [ 0, %entry ]{entries}\n  call i32 @step(i32 %r)\n{guarded}"
                ),
            )
        }
        Shape::ZeroArray => (
            format!("@array = global [{n} x [1000 x i8]] zeroinitializer\n"),
            format!("  store i8 1, ptr @array\n{guarded}"),
        ),
        Shape::NestedStructs => {
            let types = each(&|i| format!("%t{} = type {{ %t{i} }}\n", i + 1));
            (
                format!("%t0 = type {{ i32 }}\n{types}@deep = global %t{n} zeroinitializer\n"),
                format!("  %slot = alloca %t{n}\n  store ptr @deep, ptr %slot\n{guarded}"),
            )
        }
    };
    format!("{PRELUDE}{globals}{}", function("main", &body))
}

fn function(name: &str, body: &str) -> String {
    format!(
        "define i32 @{name}() personality ptr @__CxxFrameHandler3 {{\nentry:\n{body}done:\n  ret i32 0\n}}\n"
    )
}

fn cleanup(name: &str, outer: Option<&str>) -> String {
    let destination = outer.map_or("to caller".into(), |outer| format!("label %{outer}"));
    format!(
        "{name}:\n  %{name}.pad = cleanuppad within none []\n  call i32 @step(i32 -1) [ \"funclet\"(token %{name}.pad) ]\n  cleanupret from %{name}.pad unwind {destination}\n"
    )
}

fn nested_catch(i: usize, n: usize) -> String {
    let (parent, after) = match i.checked_sub(1) {
        Some(outer) => (format!("%p{outer}"), format!("leave{outer}")),
        None => ("none".into(), "done".into()),
    };
    let onwards = if i + 1 < n {
        format!(
            "invoke i32 @step(i32 {i}) [ \"funclet\"(token %p{i}) ] to label %leave{i} unwind label %d{}",
            i + 1
        )
    } else {
        format!("br label %leave{i}")
    };
    format!(
        "d{i}:\n  %s{i} = catchswitch within {parent} [label %h{i}] unwind to caller\nh{i}:\n  %p{i} = catchpad within %s{i} {CATCH_ALL}\n  {onwards}\nleave{i}:\n  catchret from %p{i} to label %{after}\n"
    )
}

fn try_with_phi(i: usize, n: usize) -> String {
    let inner = if i + 1 < n { format!(", [ %v{0}, %d{0} ]", i + 1) } else { String::new() };
    let outer = i.checked_sub(1).map_or("to caller".into(), |outer| format!("label %d{outer}"));
    format!(
        "d{i}:\n  %v{i} = phi i32 [ {i}, %b{i} ]{inner}\n  %s{i} = catchswitch within none [label %h{i}] unwind {outer}\n\
         h{i}:\n  %p{i} = catchpad within %s{i} {CATCH_ALL}\n  call i32 @step(i32 %v{i}) [ \"funclet\"(token %p{i}) ]\n  catchret from %p{i} to label %done\n"
    )
}
