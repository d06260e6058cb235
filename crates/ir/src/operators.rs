//! The closed sets of keywords in IR, each as an enum that knows its spelling.

macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($variant),* }

        impl $name {
            /// All of them, with spaces between.
            pub const WORDS: &str = concat!($($word, " "),*);

            pub fn from_keyword(word: &str) -> Option<$name> {
                match word { $($word => Some($name::$variant),)* _ => None }
            }

            pub fn keyword(self) -> &'static str {
                match self { $($name::$variant => $word),* }
            }
        }
    };
}

keywords!(BinaryOp {
    Add = "add", Sub = "sub", Mul = "mul",
    UDiv = "udiv", SDiv = "sdiv", URem = "urem", SRem = "srem",
    Shl = "shl", LShr = "lshr", AShr = "ashr", And = "and", Or = "or", Xor = "xor",
    FAdd = "fadd", FSub = "fsub", FMul = "fmul", FDiv = "fdiv", FRem = "frem",
});

keywords!(CastOp {
    Trunc = "trunc", ZExt = "zext", SExt = "sext", FpTrunc = "fptrunc", FpExt = "fpext",
    FpToUi = "fptoui", FpToSi = "fptosi", UiToFp = "uitofp", SiToFp = "sitofp",
    PtrToInt = "ptrtoint", PtrToAddr = "ptrtoaddr", IntToPtr = "inttoptr",
    Bitcast = "bitcast", AddrSpaceCast = "addrspacecast",
});

keywords!(IntPredicate {
    Eq = "eq", Ne = "ne",
    Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule",
    Sgt = "sgt", Sge = "sge", Slt = "slt", Sle = "sle",
});

keywords!(FloatPredicate {
    False = "false", True = "true", Ord = "ord", Uno = "uno",
    Oeq = "oeq", Ogt = "ogt", Oge = "oge", Olt = "olt", Ole = "ole", One = "one",
    Ueq = "ueq", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule", Une = "une",
});

keywords!(AtomicOp {
    Xchg = "xchg", Add = "add", Sub = "sub", And = "and", Nand = "nand", Or = "or", Xor = "xor",
    Max = "max", Min = "min", UMax = "umax", UMin = "umin",
    FAdd = "fadd", FSub = "fsub", FMax = "fmax", FMin = "fmin",
    FMaximum = "fmaximum", FMinimum = "fminimum",
    UIncWrap = "uinc_wrap", UDecWrap = "udec_wrap", USubCond = "usub_cond", USubSat = "usub_sat",
});

keywords!(FloatKind {
    Half = "half", BFloat = "bfloat", Float = "float", Double = "double",
    X86Fp80 = "x86_fp80", Fp128 = "fp128", PpcFp128 = "ppc_fp128",
});

keywords!(Linkage {
    External = "external", ExternWeak = "extern_weak", AvailableExternally = "available_externally",
    Private = "private", Internal = "internal", Common = "common", Appending = "appending",
    LinkOnce = "linkonce", LinkOnceOdr = "linkonce_odr", Weak = "weak", WeakOdr = "weak_odr",
});

keywords!(Tail { May = "tail", Must = "musttail", Never = "notail" });

/// A calling convention.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum CallConv {
    #[default]
    C,
    /// `fastcc`, which the optimiser gives to internal functions.
    Fast,
    Cold,
    StdCall,
    FastCall,
    ThisCall,
    /// Any other, as it is spelled.
    Other(smol_str::SmolStr),
}

impl CallConv {
    pub fn from_keyword(word: &str) -> CallConv {
        match word {
            "ccc" | "cc 0" => CallConv::C,
            "fastcc" | "cc 8" => CallConv::Fast,
            "coldcc" | "cc 9" => CallConv::Cold,
            "x86_stdcallcc" | "cc 64" => CallConv::StdCall,
            "x86_fastcallcc" | "cc 65" => CallConv::FastCall,
            "x86_thiscallcc" | "cc 70" => CallConv::ThisCall,
            _ => CallConv::Other(word.into()),
        }
    }

    /// Empty for the C convention, which goes without saying.
    pub fn keyword(&self) -> &str {
        match self {
            CallConv::C => "",
            CallConv::Fast => "fastcc",
            CallConv::Cold => "coldcc",
            CallConv::StdCall => "x86_stdcallcc",
            CallConv::FastCall => "x86_fastcallcc",
            CallConv::ThisCall => "x86_thiscallcc",
            CallConv::Other(word) => word,
        }
    }
}

impl FloatKind {
    pub fn bits(self) -> u32 {
        match self {
            FloatKind::Half | FloatKind::BFloat => 16,
            FloatKind::Float => 32,
            FloatKind::Double => 64,
            FloatKind::X86Fp80 => 80,
            FloatKind::Fp128 | FloatKind::PpcFp128 => 128,
        }
    }
}
