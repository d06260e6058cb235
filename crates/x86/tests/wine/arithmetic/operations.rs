//! One random instruction, with its operands tamed so that the result is never poison.

use super::function::{Function, Ty, resizing};

impl Function {
    pub fn operation(&mut self) {
        // Working on an earlier value makes long chains, and keeps many registers busy.
        let known = self
            .rng
            .choice(self.values.iter().map(|value| value.ty))
            .filter(|_| self.rng.u32(..4) > 0);
        let ty = known.unwrap_or_else(|| Ty::random(&mut self.rng));
        let (a, b) = (self.operand(ty), self.operand(ty));
        match self.rng.u32(..10) {
            0 => {
                let flags = if self.rng.bool() { ty.with_int(1) } else { Ty::int(1) };
                let condition = if flags.lanes == ty.lanes && self.rng.bool() {
                    let comparison = self.comparison(ty, &a, &b);
                    self.compute(comparison)
                } else {
                    self.operand(flags)
                };
                self.keep(ty, format!("select {flags} {condition}, {ty} {a}, {ty} {b}"));
            }
            1 => {
                let comparison = self.comparison(ty, &a, &b);
                self.keep(ty.with_int(1), comparison);
            }
            2 | 3 => self.conversion(ty, &a),
            4 | 5 if ty.lanes > 1 => self.lane_operation(ty, &a, &b),
            4 if !ty.float && [8, 16, 32, 64].contains(&ty.bits) => {
                self.memory_operation(ty, &a, &b)
            }
            _ if ty.float => self.float_operation(ty, &a, &b),
            5 | 6 if ty.bits > 1 => self.integer_intrinsic(ty, &a, &b),
            _ => self.integer_operation(ty, &a, &b),
        }
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        self.rng.choice(words.split_whitespace().collect::<Vec<_>>()).unwrap()
    }

    fn comparison(&mut self, ty: Ty, a: &str, b: &str) -> String {
        match ty.float {
            true => format!(
                "fcmp {} {ty} {a}, {b}",
                self.word("oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno")
            ),
            false => {
                format!("icmp {} {ty} {a}, {b}", self.word("eq ne ugt uge ult ule sgt sge slt sle"))
            }
        }
    }

    fn shift_amount(&mut self, ty: Ty, b: &str) -> String {
        match self.rng.bool() {
            true => ty.splat(self.rng.u32(..ty.bits)),
            false => self.compute(format!("and {ty} {b}, {}", ty.splat(ty.bits - 1))),
        }
    }

    fn integer_operation(&mut self, ty: Ty, a: &str, b: &str) {
        let op = self.word("add add sub sub mul mul and or xor shl lshr ashr udiv sdiv urem srem");
        let b = match op {
            "shl" | "lshr" | "ashr" => self.shift_amount(ty, b),
            "udiv" | "sdiv" | "urem" | "srem" if !(3..=64).contains(&ty.bits) => return,
            // Neither 0 nor -1.
            "udiv" | "sdiv" | "urem" | "srem" => {
                let even = self.compute(format!("and {ty} {b}, {}", ty.splat(-2)));
                self.compute(format!("or {ty} {even}, {}", ty.splat(2)))
            }
            _ => b.to_owned(),
        };
        self.keep(ty, format!("{op} {ty} {a}, {b}"));
    }

    fn integer_intrinsic(&mut self, ty: Ty, a: &str, b: &str) {
        let name = self.word(
            "smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat scmp ucmp abs ctlz cttz \
             ctpop bitreverse bswap fshl fshr sadd uadd ssub usub smul umul",
        );
        let args = match name {
            "bswap" if !ty.bits.is_multiple_of(16) => return,
            "fshl" | "fshr" | "smul" if ty.bits > 64 => return,
            "ctpop" | "bitreverse" | "bswap" => String::new(),
            "abs" | "ctlz" | "cttz" => ", i1 false".into(),
            "fshl" | "fshr" => format!(", {ty} {b}, {ty} {}", self.operand(ty)),
            "sshl.sat" | "ushl.sat" => format!(", {ty} {}", self.shift_amount(ty, b)),
            _ => format!(", {ty} {b}"),
        };
        if ["sadd", "uadd", "ssub", "usub", "smul", "umul"].contains(&name) {
            let pair = format!("{{{ty}, {}}}", ty.with_int(1));
            let both =
                self.compute(format!("call {pair} @llvm.{name}.with.overflow({ty} {a}{args})"));
            self.keep(ty, format!("extractvalue {pair} {both}, 0"));
            return self.keep(ty.with_int(1), format!("extractvalue {pair} {both}, 1"));
        }
        self.keep(ty, format!("call {ty} @llvm.{name}({ty} {a}{args})"));
    }

    fn float_operation(&mut self, ty: Ty, a: &str, b: &str) {
        let name = self.word("fadd fsub fmul fdiv fneg fabs sqrt copysign minimum maximum minnum maxnum fmuladd is.fpclass");
        let instruction = match name {
            "fadd" | "fsub" | "fmul" | "fdiv" => format!("{name} {ty} {a}, {b}"),
            "fneg" => format!("fneg {ty} {a}"),
            "fabs" | "sqrt" => format!("call {ty} @llvm.{name}({ty} {a})"),
            // A product with a power of two is exact, so fusing cannot matter.
            "fmuladd" => {
                format!("call {ty} @llvm.fmuladd({ty} {a}, {ty} {}, {ty} {b})", ty.splat("-1.0"))
            }
            "is.fpclass" => {
                let classes = self.rng.u32(..1024);
                return self.keep(
                    ty.with_int(1),
                    format!("call {} @llvm.is.fpclass({ty} {a}, i32 {classes})", ty.with_int(1)),
                );
            }
            // These may return either zero.
            "minnum" | "maxnum" => {
                let chosen = self.compute(format!("call {ty} @llvm.{name}({ty} {a}, {ty} {b})"));
                format!("fadd {ty} {chosen}, zeroinitializer")
            }
            _ => format!("call {ty} @llvm.{name}({ty} {a}, {ty} {b})"),
        };
        self.keep(ty, instruction);
    }

    fn conversion(&mut self, from: Ty, a: &str) {
        let to = Ty { lanes: from.lanes, ..Ty::random(&mut self.rng) };
        let op = match (from.float, to.float) {
            _ if from == to => "bitcast",
            (false, false)
                if from.lanes > 1 && !to.bits.is_power_of_two() || from.lanes * to.bits > 256 =>
            {
                return;
            }
            (false, false) => resizing(from.bits, to.bits, self.word("zext sext")),
            (true, true) if from.bits < to.bits => "fpext",
            (true, true) => "fptrunc",
            _ if from.bits.max(to.bits) > 64 || from.lanes > 1 && !to.bits.is_power_of_two() => {
                return;
            }
            _ if from.bits == to.bits && self.rng.u32(..3) == 0 => "bitcast",
            (false, true) => self.word("sitofp uitofp"),
            (true, false) => {
                let name = self.word("fptosi fptoui");
                return self.keep(to, format!("call {to} @llvm.{name}.sat({from} {a})"));
            }
        };
        self.keep(to, format!("{op} {from} {a} to {to}"));
    }

    fn lane_operation(&mut self, ty: Ty, a: &str, b: &str) {
        let (lane, index) = (ty.lane(), self.operand(Ty::int(32)));
        let index = self.compute(format!("and i32 {index}, {}", ty.lanes - 1));
        match self.rng.u32(..4) {
            0 => self.keep(lane, format!("extractelement {ty} {a}, i32 {index}")),
            1 => {
                let value = self.operand(lane);
                self.keep(ty, format!("insertelement {ty} {a}, {lane} {value}, i32 {index}"));
            }
            2 if !ty.float => {
                let name = self.word("add mul and or xor smax smin umax umin");
                self.keep(lane, format!("call {lane} @llvm.vector.reduce.{name}({ty} {a})"));
            }
            _ => {
                let mask: Vec<String> = (0..ty.lanes)
                    .map(|_| format!("i32 {}", self.rng.u32(..2 * ty.lanes)))
                    .collect();
                self.keep(
                    ty,
                    format!(
                        "shufflevector {ty} {a}, {ty} {b}, {} <{}>",
                        ty.with_int(32),
                        mask.join(", ")
                    ),
                );
            }
        }
    }

    fn memory_operation(&mut self, ty: Ty, a: &str, b: &str) {
        let index = self.operand(Ty::int(8));
        let index = self.compute(format!("and i8 {index}, 3"));
        let place = self.compute(format!("getelementptr {ty}, ptr %memory, i8 {index}"));
        match self.rng.u32(..5) {
            0 => {
                let op = self.word("xchg add sub and nand or xor max min umax umin");
                self.keep(ty, format!("atomicrmw {op} ptr {place}, {ty} {a} seq_cst"));
            }
            1 => {
                let ordering = self.word("release seq_cst");
                self.line(format_args!(
                    "store atomic {ty} {b}, ptr {place} {ordering}, align {}",
                    ty.bits / 8
                ));
                let expected = if self.rng.bool() { a } else { b };
                let both = self.compute(format!(
                    "cmpxchg ptr {place}, {ty} {expected}, {ty} {a} seq_cst seq_cst"
                ));
                self.keep(ty, format!("extractvalue {{{ty}, i1}} {both}, 0"));
                self.keep(Ty::int(1), format!("extractvalue {{{ty}, i1}} {both}, 1"));
            }
            2 => {
                let old = self.compute(format!("load {ty}, ptr {place}"));
                let op = self.word("add sub and or xor mul");
                let new = self.compute(format!("{op} {ty} {old}, {a}"));
                self.line(format_args!("store {ty} {new}, ptr {place}"));
            }
            3 => {
                let length = self.rng.u32(..24);
                self.line(format_args!(
                    "call void @llvm.memmove(ptr {place}, ptr %memory, i32 {length}, i1 false)"
                ));
            }
            _ => self.line(format_args!("store {ty} {a}, ptr {place}")),
        }
        self.keep(ty, format!("load atomic {ty}, ptr {place} acquire, align {}", ty.bits / 8));
    }
}
