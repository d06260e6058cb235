//! The body of a random function: its values, its control flow and its checksum.

use std::fmt::{self, Write};

use fastrand::Rng;

/// A scalar if it has one lane, and otherwise a vector.
#[derive(Clone, Copy, PartialEq)]
pub struct Ty {
    pub bits: u32,
    pub float: bool,
    pub lanes: u32,
}

impl Ty {
    pub const fn int(bits: u32) -> Ty {
        Ty { bits, float: false, lanes: 1 }
    }

    pub fn passable(rng: &mut Rng, floats: bool) -> Ty {
        match rng.u32(..4) {
            0 if floats => Ty { bits: [32, 64][rng.usize(..2)], float: true, lanes: 1 },
            _ => Ty::int([1, 8, 16, 32, 32, 32, 64][rng.usize(..7)]),
        }
    }

    pub fn random(rng: &mut Rng) -> Ty {
        match rng.u32(..8) {
            0 => Ty::int([3, 7, 13, 24, 31, 33, 40, 48, 56, 63, 65, 96, 128][rng.usize(..13)]),
            1 => Ty { lanes: [2, 4][rng.usize(..2)], ..Ty::passable(rng, true) },
            _ => Ty::passable(rng, true),
        }
    }

    pub fn with_int(self, bits: u32) -> Ty {
        Ty { bits, float: false, ..self }
    }

    pub fn lane(self) -> Ty {
        Ty { lanes: 1, ..self }
    }

    /// The constant in every lane.
    pub fn splat(self, constant: impl fmt::Display) -> String {
        if self.lanes == 1 {
            constant.to_string()
        } else {
            format!("splat ({} {constant})", self.lane())
        }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.lanes, self.float) {
            (1, true) => f.write_str(if self.bits == 32 { "float" } else { "double" }),
            (1, false) => write!(f, "i{}", self.bits),
            (lanes, _) => write!(f, "<{lanes} x {}>", self.lane()),
        }
    }
}

pub struct Value {
    pub ty: Ty,
    pub name: String,
    pub used: bool,
}

pub struct Function {
    pub rng: Rng,
    text: String,
    /// The values that dominate the point reached.
    pub values: Vec<Value>,
    names: u32,
    block: String,
}

impl Function {
    pub fn new(rng: Rng) -> Function {
        let mut function = Function {
            rng,
            text: "entry:\n".into(),
            values: Vec::new(),
            names: 0,
            block: "entry".into(),
        };
        function.line("%memory = alloca [64 x i8], align 8");
        function.line("call void @llvm.memset(ptr %memory, i8 -91, i32 64, i1 false)");
        function
    }

    pub fn finish(mut self) -> String {
        self.end_scope(0);
        self.text
    }

    pub fn line(&mut self, instruction: impl fmt::Display) {
        _ = writeln!(self.text, "  {instruction}");
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("n{}", self.names)
    }

    pub fn parameter(&mut self, ty: Ty) -> String {
        let name = format!("%{}", self.name());
        self.values.push(Value { ty, name: name.clone(), used: false });
        name
    }

    pub fn compute(&mut self, instruction: String) -> String {
        let name = format!("%{}", self.name());
        self.line(format_args!("{name} = {instruction}"));
        name
    }

    /// Computes a value that later instructions may use. A NaN's bits are unspecified, so all become one.
    pub fn keep(&mut self, ty: Ty, instruction: String) {
        let mut name = self.compute(instruction);
        if ty.float {
            let is_nan = self.compute(format!("fcmp uno {ty} {name}, zeroinitializer"));
            name = self.compute(format!(
                "select {} {is_nan}, {ty} {}, {ty} {name}",
                ty.with_int(1),
                ty.splat("0x7FF8000000000000")
            ));
        }
        self.values.push(Value { ty, name, used: false });
    }

    /// An earlier value, a constant, or what is in memory.
    pub fn operand(&mut self, ty: Ty) -> String {
        let known: Vec<usize> =
            (0..self.values.len()).filter(|&index| self.values[index].ty == ty).collect();
        if let Some(index) = self.rng.choice(known).filter(|_| self.rng.u32(..4) > 0) {
            self.values[index].used = true;
            return self.values[index].name.clone();
        }
        let lanes: Vec<String> = (0..ty.lanes).map(|_| self.constant(ty)).collect();
        let constant = match &lanes[..] {
            [scalar] => scalar.clone(),
            _ => format!("<{0} {1}>", ty.lane(), lanes.join(&format!(", {} ", ty.lane()))),
        };
        if self.rng.bool() {
            return constant;
        }
        let offset = self.rng.u32(..16);
        let place = self.compute(format!("getelementptr i8, ptr %memory, i32 {offset}"));
        self.line(format_args!("store volatile {ty} {constant}, ptr {place}, align 1"));
        let loaded = self.compute(format!("load {ty}, ptr {place}, align 1"));
        if !ty.bits.is_multiple_of(8) {
            // The padding that the store left is unspecified.
            self.line(format_args!("call void @llvm.memset(ptr {place}, i8 7, i32 17, i1 false)"));
        }
        loaded
    }

    fn constant(&mut self, ty: Ty) -> String {
        if ty.float {
            let special = [0.0, -0.0, 1.0, -1.5, f64::INFINITY, f64::NAN, 3e9, -3e9, 1e19, 1e-40];
            let value = special
                .get(self.rng.usize(..20))
                .copied()
                .unwrap_or((self.rng.f64() - 0.5) * 1000.0);
            return format!(
                "0x{:016X}",
                if ty.bits == 32 { f64::from(value as f32) } else { value }.to_bits()
            );
        }
        let spare = 128 - ty.bits;
        let special = [
            0,
            1,
            -1,
            2,
            i128::MIN >> spare,
            i128::MAX >> spare,
            self.rng.i128(-99..99),
            1 << self.rng.u32(..ty.bits),
        ];
        (special.get(self.rng.usize(..14)).copied().unwrap_or(self.rng.i128(..)) << spare >> spare)
            .to_string()
    }

    /// Drops the values from `start` on, summing those that nothing used and some of the others.
    fn end_scope(&mut self, start: usize) {
        for Value { ty, name, used } in self.values.split_off(start) {
            if used && self.rng.u32(..3) > 0 {
                continue;
            }
            let bits = ty.bits * ty.lanes;
            let whole = self.compute(format!("bitcast {ty} {name} to i{bits}"));
            for shift in (0..bits).step_by(32) {
                let word = self.compute(format!("lshr i{bits} {whole}, {shift}"));
                let word =
                    self.compute(format!("{} i{bits} {word} to i32", resizing(bits, 32, "zext")));
                self.line(format_args!("call void @mix(i32 {word})"));
            }
        }
    }

    pub fn statements(&mut self, count: usize, depth: u32) {
        for _ in 0..count {
            match self.rng.u32(..20) {
                0 if depth < 2 => self.repeat(depth),
                1 if depth < 2 => self.choose(depth),
                _ => self.operation(),
            }
        }
    }

    fn enter(&mut self, block: &str) {
        _ = writeln!(self.text, "{block}:");
        self.block = block.into();
    }

    /// Three rounds with two phis, of which the second gets the first's old value.
    fn repeat(&mut self, depth: u32) {
        let ty = Ty::random(&mut self.rng);
        let (first, second) = (self.operand(ty), self.operand(ty));
        let (before, id) = (self.block.clone(), self.name());
        self.line(format_args!("br label %{id}.head"));
        self.enter(&format!("{id}.head"));
        let (a, b) = (self.parameter(ty), self.parameter(ty));
        self.line(format_args!("%{id}.i = phi i32 [0, %{before}], [%{id}.next, %{id}.latch]"));
        self.line(format_args!("{a} = phi {ty} [{first}, %{before}], [%{id}.a, %{id}.latch]"));
        self.line(format_args!("{b} = phi {ty} [{second}, %{before}], [{a}, %{id}.latch]"));
        self.statements(5, depth + 1);
        let next = self.operand(ty);
        self.line(format_args!("br label %{id}.latch"));
        self.enter(&format!("{id}.latch"));
        self.line(format_args!("%{id}.a = freeze {ty} {next}\n  %{id}.next = add i32 %{id}.i, 1"));
        let again = self.compute(format!("icmp ult i32 %{id}.next, 3"));
        self.line(format_args!("br i1 {again}, label %{id}.head, label %{id}.end"));
        self.enter(&format!("{id}.end"));
    }

    /// A branch or a switch, of which one edge goes straight to the join.
    fn choose(&mut self, depth: u32) {
        let (ty, id, arms) =
            (Ty::random(&mut self.rng), self.name(), [1, 2, 5][self.rng.usize(..3)]);
        let mut incoming = format!("[{}, %{}]", self.operand(ty), self.block);
        if arms == 1 {
            let condition = self.operand(Ty::int(1));
            self.line(format_args!("br i1 {condition}, label %{id}.0, label %{id}.end"));
        } else {
            let key = Ty::int([7, 8, 32, 64][self.rng.usize(..4)]);
            let value = self.operand(key);
            let value = self.compute(format!("srem {key} {value}, 4"));
            let cases: String =
                (0..arms).map(|arm| format!(" {key} {}, label %{id}.{arm}", arm - 2)).collect();
            self.line(format_args!("switch {key} {value}, label %{id}.end [{cases} ]"));
        }
        for arm in 0..arms {
            self.enter(&format!("{id}.{arm}"));
            let start = self.values.len();
            self.statements(2, depth + 1);
            let value = self.operand(ty);
            self.end_scope(start);
            incoming += &format!(", [{value}, %{}]", self.block);
            self.line(format_args!("br label %{id}.end"));
        }
        self.enter(&format!("{id}.end"));
        self.keep(ty, format!("phi {ty} {incoming}"));
    }
}

/// The cast between integers of these widths.
pub fn resizing(from: u32, to: u32, extension: &str) -> &str {
    match from.cmp(&to) {
        std::cmp::Ordering::Less => extension,
        std::cmp::Ordering::Equal => "bitcast",
        std::cmp::Ordering::Greater => "trunc",
    }
}
