//! Random whole programs, for comparing compiled behaviour with clang's.
//!
//! A program runs its functions for several laps, throwing at different steps in each, and prints
//! its variables as it goes. It has no undefined or unspecified behaviour: arithmetic is unsigned
//! or guarded, and a statement holds at most one call with effects. It also keeps to what Wine and
//! Windows do alike, so nothing throws from a destructor or a `__finally`.

use super::Dice;
use crate::{Language, Program};

const FUNCTIONS: u32 = 3;
const MAX_DEPTH: u32 = 4;
const WORDS: [&str; 4] = ["a", "b", "c", "d"];
const LOCALS: &str = "unsigned c = a * 3 + 1, d = ~b, table[4] = {a, b, 5, 7};
  unsigned char tiny = b; short half = a % 999; u64 wide = (u64)a * 2654435761u; double real = b % 64;";
const SHOWN: &str = "a, b + tiny, c + half, d + table[a & 3] + (int)real, wide";

/// A C++ program with nested `try`, destructors, rethrows, loops and early exits.
pub fn cxx_program(seed: u64) -> Program {
    let prelude = concat!("extern \"C\" ", include_str!("prelude.h"), include_str!("prelude.cpp"));
    Program::new(format!("cxx_{seed}"), Language::Cxx, source(seed, Language::Cxx, false, prelude))
}

/// A C program with nested `__except` and `__finally`, filters that read locals, and early exits.
pub fn seh_program(seed: u64) -> Program {
    let prelude = concat!(include_str!("prelude.h"), include_str!("prelude.c"));
    Program::new(format!("seh_{seed}"), Language::C, source(seed, Language::C, false, prelude))
}

/// One of those two whose steps fault where they would have thrown, if it is compiled with
/// `-DFAULTS`. With /EHa it should then print what it prints without either flag.
pub fn fault_program(seed: u64, language: Language) -> Program {
    let common = include_str!("prelude.h");
    let prelude = match language {
        Language::C => format!("{common}{}", include_str!("prelude.c")),
        Language::Cxx => format!("extern \"C\" {common}{}", include_str!("prelude.cpp")),
    } + include_str!("prelude_faults.h");
    let name = format!("fault_{language:?}_{seed}");
    Program::new(name, language, source(seed, language, false, &prelude))
}

/// A program that calls `setjmp` and `longjmp`, among its `try`s if it is C++. It suits any target,
/// but is only for compiling: it jumps to buffers that may not be set.
pub fn setjmp_program(seed: u64, language: Language) -> Program {
    let (common, jumps) = (include_str!("prelude.h"), include_str!("prelude_setjmp.h"));
    let prelude = match language {
        Language::C => format!(
            "// flags: -fno-exceptions\n{common}{jumps}unsigned step(unsigned, unsigned);\n#define ATTEMPT(call) call;\n"
        ),
        Language::Cxx => {
            format!("extern \"C\" {{\n{common}{jumps}}}\n{}", include_str!("prelude.cpp"))
        }
    };
    Program::new(format!("setjmp_{seed}"), language, source(seed, language, true, &prelude))
}

fn source(seed: u64, language: Language, jumps: bool, prelude: &str) -> String {
    let mut writer = Writer {
        dice: Dice::new(seed),
        language,
        jumps,
        text: prelude.to_owned(),
        sites: 0,
        budget: 0,
        callees: Vec::new(),
    };
    (0..FUNCTIONS).for_each(|index| writer.function(index));
    let calls: String = (0..FUNCTIONS)
        .map(|index| format!("    ATTEMPT(printf(\"= %u\\n\", f{index}(lap * 77, total)))\n"))
        .collect();
    format!(
        "{}\nint main(void) {{\n  for (lap = 0; lap < 6; lap++) {{\n    odds = lap ? lap * 2 : 0;\n\
         {calls}  }}\n  return 0;\n}}\n",
        writer.text
    )
}

/// Where a statement stands, and so what it may do.
#[derive(Clone, Copy, Default)]
struct Place {
    depth: u32,
    in_loop: bool,
    /// Inside a C++ handler, at any depth.
    in_catch: bool,
    /// Inside the body of a `try` that is itself in a handler. If an exception left a further
    /// handler from here, Wine would resume the outer one with a stale ESP, and clang's code crash.
    in_try_in_catch: bool,
    /// Inside the body of a `__try`, where `__leave` is allowed.
    in_seh_try: bool,
    /// Inside a `__finally`, which may neither raise nor be jumped out of.
    in_finally: bool,
}

struct Writer {
    dice: Dice,
    language: Language,
    /// Whether to use `setjmp` and `longjmp`. In C they take the place of `__try`.
    jumps: bool,
    text: String,
    sites: u32,
    /// How many more statements of this function may hold others.
    budget: u32,
    /// Earlier functions that this one has not called yet.
    callees: Vec<u32>,
}

impl Writer {
    fn function(&mut self, index: u32) {
        (self.budget, self.callees) = (5 + self.dice.below(10), (0..index).collect());
        let inlining = self.dice.pick(&["NOINLINE ", "NOINLINE ", "static "]);
        self.text +=
            &format!("\n{inlining}unsigned f{index}(unsigned a, unsigned b) {{\n  {LOCALS}\n");
        let place = Place::default();
        self.statements(place);
        self.try_statement(place);
        self.statements(place);
        self.show(place);
        self.text += "  return a ^ b ^ c ^ d;\n}\n";
    }

    fn line(&mut self, place: Place, line: &str) {
        self.text += &format!("{}{line}\n", "  ".repeat(place.depth as usize + 1));
    }

    /// `head { first; statements }`, where the statements stand at `inside`.
    fn block(&mut self, head: &str, first: &str, inside: Place) {
        self.line(inside, format!("{head} {{ {first}").trim());
        let deeper = Place { depth: inside.depth + 1, ..inside };
        self.statements(deeper);
        self.line(inside, "}");
    }

    fn site(&mut self) -> u32 {
        self.sites += 1;
        self.sites
    }

    fn word(&mut self) -> &'static str {
        self.dice.pick(&WORDS)
    }

    fn chooses_jump(&mut self) -> bool {
        self.jumps && (self.language == Language::C || self.dice.one_in(3))
    }

    fn statements(&mut self, place: Place) {
        for _ in 0..=self.dice.below(3) {
            if self.budget == 0 || place.depth >= MAX_DEPTH || !self.dice.one_in(2) {
                self.simple_statement(place);
                continue;
            }
            self.budget -= 1;
            match self.dice.below(10) {
                0..4 if !place.in_try_in_catch && !place.in_finally => self.try_statement(place),
                4..7 if !place.in_finally => self.cleanup(place),
                7 | 8 => self.repeat(place),
                _ => self.choice(place),
            }
        }
    }

    fn simple_statement(&mut self, place: Place) {
        let (word, site, value) = (self.word(), self.site(), self.expression(2));
        let line = match self.dice.below(12) {
            0 => return self.show(place),
            1..4 => self.assignment(),
            _ if place.in_finally => self.assignment(),
            4 | 5 => format!("if ({}) {};", self.condition(), self.exit(place)),
            // Once each and never in a loop, which keeps the running time small.
            6 if !place.in_loop && !self.callees.is_empty() => {
                format!("{word} = f{}({value}, {site});", self.callees.remove(0))
            }
            _ => format!("{word} {}= step({site}, {value});", self.dice.pick(&["", "+", "^"])),
        };
        self.line(place, &line);
    }

    fn show(&mut self, place: Place) {
        let line = format!("show({}, {SHOWN});", self.site());
        self.line(place, &line);
    }

    fn exit(&mut self, place: Place) -> String {
        let value = self.expression(1);
        let mut exits = vec![format!("return {value}")];
        let jumps = self.chooses_jump();
        exits.push(match self.language {
            _ if jumps => format!("longjmp(buffers[{} & 1], {value})", self.word()),
            Language::Cxx => format!("throw (unsigned){value}"),
            Language::C => format!("fail(1 + {value} % 4)"),
        });
        for (allowed, exit) in [
            (place.in_loop, "break"),
            (place.in_loop, "continue"),
            (place.in_catch, "throw"),
            (place.in_seh_try, "__leave"),
        ] {
            exits.extend(allowed.then(|| exit.to_owned()));
        }
        self.dice.pick(&exits)
    }

    fn choice(&mut self, place: Place) {
        if self.dice.one_in(3) {
            let head = format!("switch ({} % 5) {{", self.word());
            self.line(place, &head);
            for label in ["case 0:", "case 1: case 3:", "default:"] {
                self.block(label, "", place);
                if !self.dice.one_in(4) {
                    self.line(place, "break;");
                }
            }
            return self.line(place, "}");
        }
        let head = format!("if ({})", self.condition());
        self.block(&head, "", place);
        if self.dice.one_in(2) {
            self.block("else", "", place);
        }
    }

    fn repeat(&mut self, place: Place) {
        let (i, bound, word) = (format!("i{}", place.depth), self.word(), self.word());
        let head = format!("for (unsigned {i} = 0; {i} < 2 + ({bound} & 1); {i}++)");
        self.block(&head, &format!("{word} += {i};"), Place { in_loop: true, ..place });
    }

    fn cleanup(&mut self, place: Place) {
        let (site, word) = (self.site(), self.word());
        if self.language == Language::Cxx {
            let class = if site % 2 == 0 { "Guard" } else { "Handle" };
            return self.block("", &format!("{class} g{site}{{{site}, {word}}};"), place);
        }
        if self.jumps {
            return self.choice(place);
        }
        self.block("__try", "", Place { in_seh_try: true, ..place });
        let report =
            format!("printf(\"finally {site}: %d %u\\n\", !!_abnormal_termination(), {word});");
        self.block("__finally", &report, Place { in_finally: true, ..place });
    }

    fn try_statement(&mut self, place: Place) {
        let (site, word) = (self.site(), self.word());
        let first = format!("{word} += step({site}, {});", self.expression(1));
        let jumps = !place.in_catch && self.chooses_jump();
        match self.language {
            _ if jumps => {
                self.block(
                    &format!("if (({word} = setjmp(buffers[{}])) == 0)", site % 2),
                    &first,
                    place,
                );
                self.block("else", "", place);
            }
            Language::Cxx => {
                self.block("try", &first, Place { in_try_in_catch: place.in_catch, ..place });
                self.handlers(Place { in_catch: true, ..place });
            }
            Language::C => {
                self.block("__try", &first, Place { in_seh_try: true, ..place });
                self.except(place);
            }
        }
    }

    fn handlers(&mut self, place: Place) {
        let handlers = [
            ("Derived e", "e.code + e.pad"),
            ("unsigned e", "e"),
            ("const Base &e", "e.code"),
            ("u64 e", "(unsigned)(e >> 18)"),
            ("...", "1"),
        ];
        let always = self.dice.pick(&handlers);
        for handler @ (declaration, value) in handlers {
            if handler == always || self.dice.one_in(3) {
                let (site, word) = (self.site(), self.word());
                let first = format!("{word} += {value}; show({site}, {SHOWN});");
                self.block(&format!("catch ({declaration})"), &first, place);
            }
        }
    }

    fn except(&mut self, place: Place) {
        let (site, kinds, word) = (self.site(), self.dice.below(16) * 2, self.word());
        let filter = match self.dice.below(4) {
            0 => "1".to_owned(),
            1 => format!("(_exception_code() + {word}) % 2"),
            _ => format!("wants({site}, _exception_code(), {kinds}, {word})"),
        };
        let first = format!("{} += _exception_code() & 7; show({site}, {SHOWN});", self.word());
        self.block(&format!("__except ({filter})"), &first, place);
    }

    fn assignment(&mut self) -> String {
        let (word, value) = (self.word(), self.expression(3));
        match self.dice.below(12) {
            0 => format!("tiny += {value};"),
            1 => format!("half = (int)({value} % 60000) - 30000;"),
            2 => format!("wide = wide * 6364136223846793005u + {value};"),
            3 => format!("wide ^= wide {} ({value} & 63);", self.dice.pick(&["<<", ">>"])),
            4 => format!("wide {}= (u64){value} + 1;", self.dice.pick(&["/", "%", "-"])),
            // Multiples of a quarter, so that no rounding can tell two compilers apart.
            5 => format!("real = (int)real / 2 + {value} % 4096 * 0.25 - 100;"),
            6 => format!("table[{word} & 3] = {value};"),
            7 => format!("{{ unsigned t = a; a = {word}; {word} = d; d = t; }}"),
            _ => format!("{word} = {value};"),
        }
    }

    fn condition(&mut self) -> String {
        let (left, right) = (self.expression(1), self.expression(1));
        match self.dice.below(6) {
            0 => format!("{left} < {right}"),
            1 => format!("(int){left} >= (int){right}"),
            2 => format!("wide > (u64){left} << 30"),
            3 => format!("real < {left} % 512 && {right} & 2"),
            _ => format!("{left} % 3 == 0"),
        }
    }

    /// An `unsigned` expression without effects, which needs no brackets around it.
    fn expression(&mut self, depth: u32) -> String {
        if depth == 0 || self.dice.one_in(4) {
            return match self.dice.below(14) {
                0 => format!("{}u", self.dice.below(1000)),
                1 => format!("(unsigned){}", self.dice.pick(&["tiny", "half", "(int)real"])),
                2 => format!("(unsigned)(wide >> {})", self.dice.below(64)),
                3 => format!("table[{} & 3]", self.word()),
                _ => self.word().to_owned(),
            };
        }
        let (left, right) = (self.expression(depth - 1), self.expression(depth - 1));
        let (shift, divide) = (self.dice.pick(&["<<", ">>"]), self.dice.pick(&["/", "%"]));
        match self.dice.below(12) {
            0 => format!("({left} {shift} ({right} & 31))"),
            1 => format!("({left} {divide} ({right} | 1))"),
            2 => format!("(unsigned)((int){left} {divide} (int)({right} % 97 + 1))"),
            3 => format!("(unsigned)((int){left} >> ({right} & 31))"),
            4 => format!("({} & 4 ? {left} : {right})", self.word()),
            _ => {
                format!("({left} {} {right})", self.dice.pick(&["+", "+", "-", "*", "^", "&", "|"]))
            }
        }
    }
}
