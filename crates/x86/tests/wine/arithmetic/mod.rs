//! Random IR over every width, lane count, intrinsic and calling convention, compared with `llc`.
//!
//! A seed gives two modules: some functions, and a `main` that calls them and prints checksums.
//! Each is compiled by us in turn, and linked with `llc`'s version of the other.

mod function;
mod operations;

use std::fmt::Write;

use fastrand::Rng;
use function::{Function, Ty};
use trylevel_testkit::{Outcome, check_all, compare, llvm, seeds, wine};
use trylevel_x86::listing::{self, Syntax};

const FUNCTIONS: usize = 40;
const CALLS: usize = 4;
const LAYOUT: &str =
    "target datalayout = \"e-m:x-p:32:32-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32\"\n";

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn random_arithmetic_agrees_with_llc() {
    check_all(seeds(3), |&seed| {
        // LLVM declares the intrinsics that the text only uses.
        let [main, functions] = modules(seed).map(|text| llvm::opt(&[], &text).unwrap());
        let syntax = if seed % 2 == 0 { Syntax::Att } else { Syntax::Intel };
        let ours = |ir| crate::common::compiled(ir).map(|program| listing::text(&program, syntax));
        let (their_main, their_functions) =
            (theirs(&main, "main")?, theirs(&functions, "functions")?);
        let run =
            |first: &str, second: &str| wine::run_assembly(&format!("{first}{second}"))?.output();
        let expected = run(&their_main, &their_functions).map_err(|why| format!("llc: {why}"))?;
        [("functions", &functions, &their_main), ("main", &main, &their_functions)]
            .into_iter()
            .try_for_each(|(name, ir, other)| {
                let output = ours(ir).and_then(|assembly| run(other, &assembly));
                output
                    .and_then(|output| compare::same_text(&output, &expected))
                    .map_err(|why| format!("our {name}: {why}"))
            })
    });
}

/// With local labels that no other module's can clash with.
fn theirs(ir: &str, module: &str) -> Outcome<String> {
    let mut assembly = llvm::llc(&["-O1", "-mattr=+sse2"], ir)?;
    for prefix in ["LBB", "LCPI", "LJTI", "Ltmp", "__real@", "__xmm@"] {
        assembly = assembly.replace(prefix, &format!("{prefix}{module}"));
    }
    Ok(assembly)
}

fn modules(seed: u64) -> [String; 2] {
    let mut rng = Rng::with_seed(seed);
    let mut functions = format!("{LAYOUT}declare void @mix(i32)\n");
    let (mut declarations, mut callers, mut main) = (String::new(), String::new(), String::new());
    for index in 0..FUNCTIONS {
        let signature = Signature::random(&mut rng, index);
        functions += &signature.define(&mut rng);
        _ = writeln!(declarations, "declare {}", signature.header(|_| String::new()));
        _ = writeln!(
            callers,
            "define void @call{index}() {{\n{}  ret void\n}}",
            signature.calls(&mut rng)
        );
        _ = writeln!(main, "  call void @call{index}()\n  call void @report(i32 {index})");
    }
    let support = r#"
@sum = global i32 0
@format = constant [10 x i8] c"f%d %08x\0A\00"
declare i32 @printf(ptr, ...)
define void @mix(i32 %word) noinline {
  %old = load i32, ptr @sum
  %scaled = mul i32 %old, 1000003
  %new = add i32 %scaled, %word
  store i32 %new, ptr @sum
  ret void
}
define void @report(i32 %index) {
  %sum = load i32, ptr @sum
  store i32 0, ptr @sum
  call i32 (ptr, ...) @printf(ptr @format, i32 %index, i32 %sum)
  ret void
}
"#;
    [
        format!(
            "{LAYOUT}{support}{declarations}{callers}define i32 @main() {{\n{main}  ret i32 0\n}}\n"
        ),
        functions,
    ]
}

struct Signature {
    index: usize,
    convention: &'static str,
    /// With their attributes.
    params: Vec<(Ty, &'static str)>,
    results: Vec<Ty>,
}

impl Signature {
    fn random(rng: &mut Rng, index: usize) -> Signature {
        let convention =
            ["ccc", "x86_stdcallcc", "x86_fastcallcc", "x86_thiscallcc", "fastcc"][rng.usize(..5)];
        // With SSE, LLVM passes fastcc's floats in registers. That convention never leaves a module.
        let floats = convention != "fastcc";
        let mut params: Vec<_> =
            (0..rng.usize(1..7)).map(|_| (Ty::passable(rng, floats), "")).collect();
        for (ty, attributes) in &mut params {
            *attributes = match (ty.float, ty.bits) {
                (false, 32) if !["x86_thiscallcc", "fastcc"].contains(&convention) => {
                    ["", "inreg"][rng.usize(..2)]
                }
                (false, 8 | 16) => ["", "signext", "zeroext"][rng.usize(..3)],
                _ => "",
            };
        }
        let results =
            (0..[1, 1, 2, 3][rng.usize(..4)]).map(|_| Ty::passable(rng, floats)).collect();
        Signature { index, convention, params, results }
    }

    fn result_type(&self) -> String {
        format!("{{{}}}", self.results.iter().map(Ty::to_string).collect::<Vec<_>>().join(", "))
    }

    fn header(&self, mut argument: impl FnMut(Ty) -> String) -> String {
        let params = self
            .params
            .iter()
            .map(|&(ty, attributes)| format!("{ty} {attributes} {}", argument(ty)));
        format!(
            "{} {} @f{}({})",
            self.convention,
            self.result_type(),
            self.index,
            params.collect::<Vec<_>>().join(", ")
        )
    }

    fn define(&self, rng: &mut Rng) -> String {
        let mut function = Function::new(rng.fork());
        let header = self.header(|ty| function.parameter(ty));
        function.statements(rng.usize(3..30), 0);
        let (ty, mut result) = (self.result_type(), "poison".to_owned());
        for (index, &member) in self.results.iter().enumerate() {
            let value = function.operand(member);
            result =
                function.compute(format!("insertvalue {ty} {result}, {member} {value}, {index}"));
        }
        format!("define {header} {{\n{}  ret {ty} {result}\n}}\n", function.finish())
    }

    fn calls(&self, rng: &mut Rng) -> String {
        let mut function = Function::new(rng.fork());
        for _ in 0..CALLS {
            let call = self.header(|ty| function.operand(ty));
            let result = function.compute(format!("call {call}"));
            for (index, &member) in self.results.iter().enumerate() {
                function
                    .keep(member, format!("extractvalue {} {result}, {index}", self.result_type()));
            }
        }
        function.finish()
    }
}
