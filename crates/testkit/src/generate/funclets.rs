//! Random functions with funclet pads, for comparing state numbering and store placement.
//!
//! A function is built from nested statements, which is what keeps it valid: all unwind edges
//! out of a funclet agree, and each block belongs to one funclet. Its blocks are then shuffled,
//! because LLVM's numbering depends on their order. The functions are not meant to be run.

use std::fmt;

use super::Dice;
use super::graph::{Graph, Label};

const FUNCTIONS: u32 = 4;
const MAX_DEPTH: u32 = 5;
const CXX_HANDLERS: [&str; 3] =
    ["ptr @int, i32 0, ptr %slot", "ptr @char, i32 8, ptr null", "ptr null, i32 64, ptr null"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Personality {
    Cxx,
    Seh3,
    Seh4,
}

impl Personality {
    pub const ALL: [Personality; 3] = [Personality::Cxx, Personality::Seh3, Personality::Seh4];
}

/// The name of the personality routine.
impl fmt::Display for Personality {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Personality::Cxx => "__CxxFrameHandler3",
            Personality::Seh3 => "_except_handler3",
            Personality::Seh4 => "_except_handler4",
        })
    }
}

/// A module of a few random functions, `@f0` and up, each with at least one pad.
pub fn funclet_module(seed: u64, personality: Personality) -> String {
    module(seed, personality, false)
}

/// The same with what only `llc` takes, as it prepares a function before the pass: invokes that no
/// path reaches and, under C++, pads inside cleanups.
pub fn unprepared_module(seed: u64, personality: Personality) -> String {
    module(seed, personality, true)
}

fn module(seed: u64, personality: Personality, unprepared: bool) -> String {
    let mut dice = Dice::new(seed);
    let mut text = format!("{}\ndeclare i32 @{personality}(...)\n", include_str!("funclets.ll"));
    for index in 0..FUNCTIONS {
        let budget = 3 + dice.below(12 * (index + 1));
        let body =
            Builder { dice: &mut dice, graph: Graph::new(), personality, unprepared, budget }
                .function();
        text += &format!(
            "\ndefine void @f{index}(i32 %n) personality ptr @{personality} {{\n{body}}}\n"
        );
    }
    text
}

/// Where a statement stands.
#[derive(Clone, Default)]
struct Scope {
    /// The pad of the enclosing funclet.
    pad: Option<String>,
    /// Where an exception goes. `None` is the caller.
    unwind: Option<Label>,
    /// Terminators that leave early from here: a `ret`, a `catchret`, a jump out of a loop.
    exits: Vec<String>,
    /// Blocks of this funclet that a handler's `catchret` may go to.
    targets: Vec<Label>,
    /// The pass refuses pads inside a cleanup.
    bars_pads: bool,
    depth: u32,
}

impl Scope {
    fn deeper(&self) -> Scope {
        Scope { depth: self.depth + 1, ..self.clone() }
    }

    /// The inside of the funclet that `pad` begins.
    fn funclet(&self, pad: String, exits: Vec<String>) -> Scope {
        Scope { pad: Some(pad), exits, targets: Vec::new(), ..self.deeper() }
    }

    fn within(&self) -> &str {
        self.pad.as_deref().unwrap_or("none")
    }

    fn unwind_clause(&self) -> String {
        self.unwind.map_or("unwind to caller".to_owned(), |pad| format!("unwind {pad}"))
    }

    fn bundle(&self) -> String {
        self.pad.as_ref().map_or(String::new(), |pad| format!(" [ \"funclet\"(token {pad}) ]"))
    }
}

struct Builder<'a> {
    dice: &'a mut Dice,
    graph: Graph,
    personality: Personality,
    unprepared: bool,
    /// How many more statements may hold others.
    budget: u32,
}

impl Builder<'_> {
    fn function(mut self) -> String {
        self.graph.push("%slot = alloca i32, align 4");
        self.graph.push("%jump = alloca [16 x i32], align 4");
        let mut scope = Scope { exits: vec!["ret void".to_owned()], ..Scope::default() };
        if self.dice.one_in(4) {
            scope.exits.push("musttail call void @may_throw(i32 %n)\n  ret void".to_owned());
        }
        self.statements(&scope);
        if self.dice.one_in(2) {
            self.try_catch(&scope)
        } else {
            self.cleanup(&scope)
        }
        self.statements(&scope);
        self.graph.push(self.dice.pick(&scope.exits));
        self.graph.shuffled(self.dice)
    }

    fn statements(&mut self, scope: &Scope) {
        for _ in 0..self.dice.below(4) {
            if self.budget == 0 || scope.depth >= MAX_DEPTH || self.dice.one_in(3) {
                self.simple_statement(scope);
                continue;
            }
            self.budget -= 1;
            match self.dice.below(12) {
                0..3 if !scope.bars_pads => self.try_catch(scope),
                3..6 if !scope.bars_pads => self.cleanup(scope),
                6 | 7 => self.repeat(scope),
                8 | 9 => self.early_exit(scope),
                _ => self.choice(scope),
            }
        }
    }

    fn simple_statement(&mut self, scope: &Scope) {
        let number = self.dice.below(100);
        match self.dice.below(24) {
            0..3 => {
                let callee = self.dice.pick(&["no_throw", "pure", "pure_no_throw", "reads"]);
                self.call(scope, &format!("void @{callee}(i32 {number})"));
            }
            3 => {
                let attribute = self.dice.pick(&["nounwind", "memory(none)", "memory(read)"]);
                self.call(scope, &format!("void @may_throw(i32 {number}) {attribute}"));
            }
            4 | 5 => self.intrinsic(scope),
            6 => self.graph.push(format_args!("store volatile i32 {number}, ptr @flag, align 4")),
            7 => self.dynamic_alloca(),
            8 => self.call(scope, "i32 (ptr, i32, ...) @_setjmp3(ptr %jump, i32 0)"),
            9 => {
                let marker = self.dice.pick(&["try.begin", "try.end", "scope.begin", "scope.end"]);
                self.call(scope, &format!("void @llvm.seh.{marker}()"));
            }
            10 => self.unreachable_block(scope),
            _ => self.call(scope, &format!("void @may_throw(i32 {number})")),
        }
    }

    /// Mostly an invoke where there is a pad to unwind to, and otherwise a call.
    fn call(&mut self, scope: &Scope, call: &str) {
        let unwind = scope.unwind.filter(|_| !self.dice.one_in(6));
        self.call_or_invoke(scope, call, unwind);
    }

    fn call_or_invoke(&mut self, scope: &Scope, call: &str, unwind: Option<Label>) {
        let result =
            if call.starts_with("void") { String::new() } else { self.graph.fresh() + " = " };
        let bundle = scope.bundle();
        let Some(pad) = unwind else {
            return self.graph.push(format_args!("{result}call {call}{bundle}"));
        };
        let next = self.graph.block();
        self.graph.push(format_args!("{result}invoke {call}{bundle} to {next} unwind {pad}"));
        self.graph.enter(next);
    }

    fn intrinsic(&mut self, scope: &Scope) {
        let call = self.dice.pick(&[
            "void @llvm.lifetime.start.p0(ptr %slot)",
            "void @llvm.lifetime.end.p0(ptr %slot)",
            "void @llvm.memset.p0.i32(ptr %jump, i8 0, i32 64, i1 false)",
            "void @llvm.assume(i1 true)",
            "i32 @llvm.ctpop.i32(i32 %n)",
        ]);
        // Clang gives these no bundle. All but `assume` may have one, and it counts as a read.
        let outside = Scope::default();
        let scope = if self.dice.one_in(3) && !call.contains("assume") { scope } else { &outside };
        self.call_or_invoke(scope, call, None);
    }

    fn dynamic_alloca(&mut self) {
        let saved = self.dice.one_in(2).then(|| self.graph.define("call ptr @llvm.stacksave.p0()"));
        let size = self.dice.pick(&["%n", "8"]);
        self.graph.define(format_args!("alloca i8, i32 {size}, align 4"));
        if let Some(saved) = saved {
            self.graph.push(format_args!("call void @llvm.stackrestore.p0(ptr {saved})"));
        }
    }

    /// A predecessor that nothing reaches. The pass on its own crashes if it has an invoke.
    fn unreachable_block(&mut self, scope: &Scope) {
        let (dead, next) = (self.graph.block(), self.graph.block());
        self.graph.jump(next, dead);
        if self.dice.one_in(2) {
            let unwind = scope.unwind.filter(|_| self.unprepared);
            self.call_or_invoke(scope, "void @may_throw(i32 -1)", unwind);
        }
        self.graph.jump(next, next);
    }

    fn branch(&mut self, yes: Label, no: Label) {
        let flag = self.graph.define("load volatile i32, ptr @flag, align 4");
        let condition = self.graph.define(format_args!("icmp eq i32 {flag}, %n"));
        self.graph.push(format_args!("br i1 {condition}, {yes}, {no}"));
    }

    fn choice(&mut self, scope: &Scope) {
        let join = self.graph.block();
        let arms: Vec<Label> = (0..=self.dice.below(3)).map(|_| self.graph.block()).collect();
        match arms[..] {
            [only] => self.branch(only, join),
            [yes, no] => self.branch(yes, no),
            _ => {
                let cases: String =
                    arms.iter().enumerate().map(|(i, arm)| format!(" i32 {i}, {arm}")).collect();
                let default = self.dice.pick(&[join, arms[0]]);
                self.graph.push(format_args!("switch i32 %n, {default} [{cases} ]"));
            }
        }
        for arm in arms {
            self.graph.enter(arm);
            self.statements(&scope.deeper());
            self.graph.jump(join, join);
        }
    }

    fn repeat(&mut self, scope: &Scope) {
        let (head, done) = (self.graph.block(), self.graph.block());
        self.graph.jump(head, head);
        let mut body = scope.deeper();
        body.targets.extend([head, done]);
        body.exits.extend([format!("br {head}"), format!("br {done}")]);
        self.statements(&body);
        self.branch(head, done);
        self.graph.enter(done);
    }

    fn early_exit(&mut self, scope: &Scope) {
        let (leave, stay) = (self.graph.block(), self.graph.block());
        self.branch(leave, stay);
        self.graph.enter(leave);
        self.statements(&scope.deeper());
        if scope.exits.is_empty() || self.dice.one_in(4) {
            self.never_return(scope);
        } else {
            self.graph.push(self.dice.pick(&scope.exits));
        }
        self.graph.enter(stay);
    }

    fn never_return(&mut self, scope: &Scope) {
        self.call(scope, "void @throws()");
        self.graph.push("unreachable");
    }

    /// Statements that unwind to a new pad block. That block is then the current one. Returns
    /// the block that follows the statements.
    fn protected(&mut self, scope: &Scope) -> Label {
        let (pad, after) = (self.graph.block(), self.graph.block());
        let body = Scope { unwind: Some(pad), ..scope.deeper() };
        self.statements(&body);
        // The pad must be reachable: by an invoke, or now and then only from an inner pad.
        if self.dice.one_in(5) {
            self.try_catch(&body);
        } else {
            self.call_or_invoke(&body, "void @may_throw(i32 %n)", Some(pad));
        }
        self.statements(&body);
        self.graph.jump(after, pad);
        after
    }

    fn try_catch(&mut self, scope: &Scope) {
        let after = self.protected(scope);
        let operands: &[&str] = match self.personality {
            Personality::Cxx => {
                let first = self.dice.below(3);
                &CXX_HANDLERS[first as usize..=(first + self.dice.below(3 - first)) as usize]
            }
            Personality::Seh3 | Personality::Seh4 => &["ptr @filter"],
        };
        let handlers: Vec<Label> = operands.iter().map(|_| self.graph.block()).collect();
        let list = handlers.iter().map(Label::to_string).collect::<Vec<_>>().join(", ");
        let (within, unwind) = (scope.within(), scope.unwind_clause());
        let switch =
            self.graph.define(format_args!("catchswitch within {within} [{list}] {unwind}"));
        for (handler, operands) in handlers.into_iter().zip(operands) {
            self.graph.enter(handler);
            let pad = self.graph.define(format_args!("catchpad within {switch} [{operands}]"));
            let targets = scope.targets.iter().chain([&after, &after]);
            let exits = targets.map(|target| format!("catchret from {pad} to {target}")).collect();
            self.funclet_body(&scope.funclet(pad, exits));
        }
        self.graph.enter(after);
    }

    fn cleanup(&mut self, scope: &Scope) {
        let after = self.protected(scope);
        let pad = self.graph.define(format_args!("cleanuppad within {} []", scope.within()));
        let exits = vec![format!("cleanupret from {pad} {}", scope.unwind_clause())];
        let bars_pads = !self.unprepared || self.personality != Personality::Cxx;
        self.funclet_body(&Scope { bars_pads, ..scope.funclet(pad, exits) });
        self.graph.enter(after);
    }

    fn funclet_body(&mut self, scope: &Scope) {
        self.statements(scope);
        if self.dice.one_in(6) {
            self.never_return(scope);
        } else {
            self.graph.push(self.dice.pick(&scope.exits));
        }
    }
}
