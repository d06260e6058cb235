//! Random programs that try the corners of the runtime, for comparing the simulator with Microsoft's.
//!
//! They throw, fault, rethrow and jump from every kind of place: catches, filters, `__finally`
//! blocks, destructors and copy constructors. The language leaves much of that undefined, so only
//! runs of the same machine code can be compared. Each program prints all that the runtime calls.

use super::Dice;
use crate::{Language, Program};

const FUNCTIONS: u32 = 5;
const MAX_DEPTH: u32 = 4;
const LAPS: u32 = 12;

/// The seed also chooses /EHs or /EHa, one of the two SEH handlers, and which hooks are installed.
pub fn torture_program(seed: u64) -> Program {
    let mut writer = Writer { dice: Dice::new(seed), text: String::new(), sites: 0, budget: 0 };
    writer.option(2, "// flags: -fasync-exceptions");
    writer.option(2, "// handler: 4");
    writer.text += include_str!("prelude_torture.cpp");
    (0..FUNCTIONS).for_each(|index| writer.function(index));
    writer.main();
    Program::new(format!("torture_{seed}"), Language::Cxx, writer.text)
}

/// Where a statement stands, and so what it may do.
#[derive(Clone, Copy)]
struct Place {
    function: u32,
    /// One function cannot have both `try` and `__try`.
    is_seh: bool,
    depth: u32,
    in_catch: bool,
    in_finally: bool,
    /// The site of the innermost `setjmp` around it, or 0 for the one that the caller passed.
    jump: u32,
}

struct Writer {
    dice: Dice,
    text: String,
    sites: u32,
    /// How many more statements of this function may hold others.
    budget: u32,
}

impl Writer {
    fn option(&mut self, odds: u32, line: &str) {
        if self.dice.one_in(odds) {
            self.text += &format!("{line}\n");
        }
    }

    fn main(&mut self) {
        let (start, last) = (self.dice.below(1 << 20), FUNCTIONS - 1);
        self.text += &format!("\nint main() {{\n  dice = {start};\n  set_terminate(last_words);\n");
        self.option(2, "  _set_se_translator(translator);");
        self.option(6, "  AddVectoredExceptionHandler(roll(2), vectored<1>);");
        self.option(6, "  AddVectoredExceptionHandler(roll(2), vectored<2>);");
        self.option(2, "  SetUnhandledExceptionFilter(last_filter);");
        self.text += &format!(
            r#"  for (int lap = 0; lap < {LAPS}; lap++) {{
    troubles_left = 5;
    __try {{ (lap % 3 ? f{last} : f{})(0); }} __except (1) {{ printf("escaped "); }}
    printf("\n");
  }}
  troubles_left = 2;
  f{last}(0);
}}
"#,
            last - 1
        );
    }

    fn function(&mut self, function: u32) {
        self.budget = 3 + self.dice.below(5);
        let is_seh = self.dice.one_in(3);
        let place =
            Place { function, is_seh, depth: 0, in_catch: false, in_finally: false, jump: 0 };
        self.text += &format!("\nNOINLINE void f{function}(int *jump0) {{\n");
        self.compound_statement(place);
        self.statements(place);
        self.text += "}\n";
    }

    fn line(&mut self, place: Place, line: &str) {
        self.text += &format!("{}{line}\n", "  ".repeat(place.depth as usize + 1));
    }

    /// `head { first; statements }`, where the statements stand at `inside`.
    fn block(&mut self, head: &str, first: &str, inside: Place) {
        self.line(inside, format!("{head} {{ {first}").trim());
        self.statements(Place { depth: inside.depth + 1, ..inside });
        self.line(inside, "}");
    }

    fn site(&mut self) -> u32 {
        self.sites += 1;
        self.sites
    }

    fn statements(&mut self, place: Place) {
        for _ in 0..=self.dice.below(2) {
            if self.budget > 0 && place.depth < MAX_DEPTH && !self.dice.one_in(3) {
                self.budget -= 1;
                self.compound_statement(place);
                continue;
            }
            let Place { function, jump, .. } = place;
            let line = match self.dice.below(6) {
                0 | 1 if place.in_catch => "if (roll(2)) { printf(\"again \"); throw; }".to_owned(),
                2..5 if function > 0 => format!("f{}(jump{jump});", self.dice.below(function)),
                _ => format!("step({}, jump{jump});", self.site()),
            };
            self.line(place, &line);
        }
    }

    fn compound_statement(&mut self, place: Place) {
        let site = self.site();
        match (self.dice.below(8), place.is_seh) {
            // `setjmp` takes the head of the chain for its function's node, which it is not in these.
            (0, _) if !place.in_catch && !place.in_finally => {
                self.line(place, &format!("jmp_buf jump{site};"));
                self.block(
                    &format!("if (!_setjmp(jump{site}))"),
                    "",
                    Place { jump: site, ..place },
                );
                self.line(place, &format!("else printf(\"landed{site} \");"));
            }
            (..4, false) => self.block("", &format!("Local<{site}> local;"), place),
            // Clang's filter for an `__except` inside a `__finally` writes into the wrong frame.
            (kind, true) if kind < 5 || place.in_finally => {
                self.block("__try", "", place);
                let report = format!("printf(\"finally{site} \");");
                self.block("__finally", &report, Place { in_finally: true, ..place });
            }
            (_, false) => self.try_and_catches(site, place),
            (_, true) => {
                self.block("__try", "", place);
                let risk = format!("step({site}, jump{}, true), ", place.jump);
                let risk = if self.dice.one_in(4) { risk.as_str() } else { "" };
                let head = format!("__except ({risk}filter({site}, _exception_info()))");
                self.block(&head, &format!("printf(\"except{site} \");"), place);
            }
        }
    }

    fn try_and_catches(&mut self, site: u32, place: Place) {
        self.block("try", "", place);
        let catches = [
            ("Derived e", "e.id"),
            ("int e", "e"),
            self.dice.pick(&[("Base &e", "e.id"), ("Base e", "e.id")]),
            ("...", "0"),
        ];
        let always = self.dice.pick(&catches);
        for catch @ (declaration, value) in catches {
            if catch == always || self.dice.one_in(3) {
                let report = format!("printf(\"catch{site}:%u \", {value});");
                self.block(
                    &format!("catch ({declaration})"),
                    &report,
                    Place { in_catch: true, ..place },
                );
            }
        }
    }
}
