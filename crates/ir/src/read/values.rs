//! Reading operands and constants.

use super::cursor::{fail, fail_with};
use super::{BlockAddress, Reader, Result};
use crate::lex::TokenKind;
use crate::{BinaryOp, CastOp, Constant, IntPredicate, Operand, Type, TypeId, Value, unescape};

/// Whether a word starts a value, and so ends the attributes in front of one.
pub(super) fn is_value_keyword(word: &str) -> bool {
    matches!(
        word,
        "true" | "false" | "null" | "none" | "undef" | "poison" | "zeroinitializer" | "asm"
    ) || matches!(word, "getelementptr" | "blockaddress" | "splat" | "icmp" | "select")
        || matches!(word, "dso_local_equivalent" | "no_cfi")
        || word.starts_with("u0x")
        || word.starts_with("s0x")
        || CastOp::from_keyword(word).is_some()
        || BinaryOp::from_keyword(word).is_some()
}

impl Reader<'_> {
    /// operand := type value
    pub(super) fn operand(&mut self) -> Result<Operand> {
        let ty = self.ty()?;
        self.operand_of(ty)
    }

    pub(super) fn operand_of(&mut self, ty: TypeId) -> Result<Operand> {
        Ok(Operand { ty, value: self.value(ty)? })
    }

    /// `, ` operand
    pub(super) fn next_operand(&mut self) -> Result<Operand> {
        self.expect(b',')?;
        self.operand()
    }

    pub(super) fn value(&mut self, ty: TypeId) -> Result<Value> {
        if ty == TypeId::METADATA {
            return self.metadata_operand();
        }
        let simple = match (self.token.kind, self.word()) {
            (TokenKind::Local, _) if self.depth == 0 && self.scope.open => {
                return self.local_use().map(Value::Local);
            }
            (TokenKind::Local, _) => return self.expected("a constant"),
            (TokenKind::Global, _) => return self.global_use().map(Value::Global),
            (TokenKind::Int, _) => self.integer(ty, self.spelling().parse().ok())?,
            (TokenKind::Float, _) => self.float(ty)?,
            (TokenKind::Bytes, _) => {
                let quoted = self.spelling();
                Constant::Bytes(unescape(&quoted[2..quoted.len() - 1])).into()
            }
            (_, "true") if ty == TypeId::I1 => Value::Int(-1),
            (_, "false") if ty == TypeId::I1 => Value::Int(0),
            (_, "true" | "false") => return self.mistyped(ty),
            (_, "null") => Value::Null,
            (_, "none") => Value::None,
            (_, "undef") => Value::Undef,
            (_, "poison") => Value::Poison,
            (_, "zeroinitializer") => Value::Zero,
            (_, hex) if hex.starts_with("u0x") || hex.starts_with("s0x") => {
                self.integer(ty, u128::from_str_radix(&hex[3..], 16).ok().map(|n| n as i128))?
            }
            (_, "dso_local_equivalent" | "no_cfi") => {
                self.bump();
                return self.global_use().map(Value::Global);
            }
            _ => return self.nested(Self::compound_constant).map(Value::from),
        };
        self.bump();
        Ok(simple)
    }

    fn mistyped<T>(&self, ty: TypeId) -> Result<T> {
        let help = match self.module.types[ty] {
            Type::Pointer { .. } => "a pointer is `null`, a name, or `inttoptr (i32 16 to ptr)`",
            Type::Float(_) => "write it with a decimal point: `1.0`",
            Type::Int(_) => "write a whole number",
            _ => "a struct or an array is `zeroinitializer`, or a list of its members",
        };
        let (value, ty) = (self.spelling(), self.module.spell_type(ty));
        fail_with(self.token.span, format!("`{value}` is not a value of type `{ty}`"), help)
    }

    /// Like LLVM, keeps the low bits of a number too large for its type.
    fn integer(&self, ty: TypeId, number: Option<i128>) -> Result<Value> {
        let Some(bits) = self.module.types.int_bits(ty) else { return self.mistyped(ty) };
        let number = number.or_else(|| self.spelling().parse::<u128>().ok().map(|n| n as i128));
        let Some(number) = number.filter(|&n| bits <= 128 || i64::try_from(n).is_ok()) else {
            return Ok(Constant::Verbatim(self.spelling().into()).into());
        };
        let unused = 128u32.saturating_sub(bits);
        let number = number << unused >> unused;
        Ok(i64::try_from(number).map_or_else(|_| Constant::WideInt(number).into(), Value::Int))
    }

    /// Decimal, or the bits of a double in hexadecimal. Other widths have a letter after `0x`.
    fn float(&self, ty: TypeId) -> Result<Value> {
        let Type::Float(_) = self.module.types[ty] else { return self.mistyped(ty) };
        let spelled = self.spelling();
        let bits = match spelled.strip_prefix("0x") {
            Some(hex) if hex.starts_with(['K', 'L', 'M', 'H', 'R']) => {
                return Ok(Constant::Verbatim(spelled.into()).into());
            }
            Some(hex) => u64::from_str_radix(hex, 16).ok(),
            None if !spelled.contains('.') => return self.mistyped(ty),
            None => spelled.parse().ok().map(f64::to_bits),
        };
        bits.map_or_else(|| fail(self.token.span, "this is not a number"), |b| Ok(Value::Float(b)))
    }

    fn compound_constant(&mut self) -> Result<Constant> {
        let start = self.token.span.start;
        if self.eat(b'[') {
            self.list(b']', Self::operand).map(Constant::Aggregate)
        } else if self.eat(b'{') {
            self.list(b'}', Self::operand).map(Constant::Aggregate)
        } else if self.eat(b'<') {
            if !self.eat(b'{') {
                return self.list(b'>', Self::operand).map(Constant::Aggregate);
            }
            let fields = self.list(b'}', Self::operand)?;
            self.expect(b'>').map(|()| Constant::Aggregate(fields))
        } else if self.eat_word("asm") {
            self.flags("asm")?;
            self.string()?;
            self.expect(b',')?;
            self.string()?;
            Ok(Constant::InlineAsm(self.text_from(start)))
        } else if is_value_keyword(self.word()) {
            self.constant_expression()
        } else {
            self.expected("a value")
        }
    }

    /// opcode flags `(` operands `)`
    fn constant_expression(&mut self) -> Result<Constant> {
        let opcode = self.bump().span.of(self.text);
        let predicate = match opcode {
            "icmp" => Some(self.keyword(IntPredicate::from_keyword, "a comparison")?),
            _ => None,
        };
        let flags = self.flags(opcode)?;
        self.expect(b'(')?;

        let constant = if let Some(op) = CastOp::from_keyword(opcode) {
            let value = self.operand()?;
            self.expect_word("to")?;
            Constant::Cast { op, value, to: self.ty()? }
        } else if let Some(op) = BinaryOp::from_keyword(opcode) {
            Constant::Binary { op, flags, lhs: self.operand()?, rhs: self.next_operand()? }
        } else if let Some(predicate) = predicate {
            Constant::ICmp { predicate, lhs: self.operand()?, rhs: self.next_operand()? }
        } else if opcode == "getelementptr" {
            let (source, base, mut indices) = (self.ty()?, self.next_operand()?, Vec::new());
            while self.eat(b',') {
                self.eat_word("inrange");
                indices.push(self.operand()?);
            }
            Constant::Gep { flags, source, base, indices }
        } else if opcode == "select" {
            let (condition, then) = (self.operand()?, self.next_operand()?);
            Constant::Select { condition, then, otherwise: self.next_operand()? }
        } else if opcode == "blockaddress" {
            let function = self.global_use()?;
            self.expect(b',')?;
            let block = self.expect_kind(TokenKind::Local, "a block")?;
            let (block, span, user) = (self.name_after_sigil(block)?, block.span, self.function);
            self.block_addresses.push(BlockAddress { function, block: block.clone(), span, user });
            Constant::BlockAddress { function, block }
        } else {
            Constant::Splat(self.operand()?)
        };
        self.expect(b')')?;
        Ok(constant)
    }

    fn metadata_operand(&mut self) -> Result<Value> {
        let start = self.token.span.start;
        while !self.at(b',') && !self.at(b')') {
            self.skip_tree()?;
        }
        Ok(Constant::Metadata(self.text_from(start)).into())
    }

    /// `!7`, `!"text"`, `!{...}` or `!DILocation(...)`
    pub(super) fn skip_metadata(&mut self) -> Result<()> {
        if self.eat(b'!') {
            return if self.at(b'{') { self.skip_tree() } else { self.expected("`{`") };
        }
        self.expect_kind(TokenKind::Metadata, "metadata")?;
        if self.at(b'(') { self.skip_tree() } else { Ok(()) }
    }
}
