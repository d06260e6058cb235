//! The words that LLVM 22 knows, and where each may stand.
//!
//! A word that is not here is taken for a newer LLVM's attribute or flag, and is kept as text. The
//! table serves to refuse what cannot be one: a known word in the wrong place, a slip of the finger,
//! or a word of C. Taken for an attribute, `nounwnid` would change the stores without a message.

use super::cursor::fail_with;
use super::types::is_type_keyword;
use super::values::is_value_keyword;
use super::{Reader, Result};
use crate::lex::TokenKind;
use crate::{BinaryOp, CastOp, FloatPredicate, IntPredicate, Linkage, Tail, closest};
use rustc_hash::FxHashSet;
use std::sync::LazyLock;

/// Places, and the words that may stand in them. The place of a flag is its opcode.
#[rustfmt::skip]
const WORDS: &[(&str, &str)] = &[
    ("opcode", "alloca atomicrmw br call callbr catchendpad catchpad catchret catchswitch \
        cleanuppad cleanupret cmpxchg extractelement extractvalue fcmp fence fneg freeze \
        getelementptr icmp indirectbr insertelement insertvalue invoke landingpad load phi resume \
        ret select shufflevector store switch unreachable va_arg"),
    ("opcode", BinaryOp::WORDS), ("opcode", CastOp::WORDS), ("opcode", Tail::WORDS),
    ("grammar", "alias atomic attributes caller catch cleanup constant declare define filter from \
        global ifunc opaque personality syncscope to type unwind volatile within x"),
    ("grammar", IntPredicate::WORDS), ("grammar", FloatPredicate::WORDS),
    ("grammar ordering", "unordered monotonic acquire release acq_rel seq_cst"),
    ("grammar header", "section partition comdat align gc prefix prologue"),
    ("variable", "section partition comdat align code_model no_sanitize_address \
        no_sanitize_hwaddress sanitize_address_dyninit sanitize_memtag"),
    ("comdat", "any exactmatch largest nodeduplicate noduplicates samesize"),

    ("linkage", Linkage::WORDS),
    ("preemption", "dso_local dso_preemptable"),
    ("visibility", "default hidden protected"),
    ("dll", "dllimport dllexport"),
    ("thread", "thread_local"),
    ("address function", "unnamed_addr local_unnamed_addr"),
    ("space function result", "addrspace"),
    ("initialisation", "externally_initialized"),
    ("convention", "ccc coldcc fastcc preserve_allcc preserve_mostcc preserve_nonecc swiftcc tailcc \
        x86_fastcallcc x86_regcallcc x86_stdcallcc x86_thiscallcc x86_vectorcallcc"),

    ("function", "allockind allocsize alwaysinline argmemonly builtin cold convergent \
        coro_elide_safe coro_only_destroy_when_complete disable_sanitizer_instrumentation \
        fn_ret_thunk_extern hot hybrid_patchable inaccessiblemem_or_argmemonly inaccessiblememonly \
        inlinehint jumptable memory minsize mustprogress naked nobuiltin nocallback nocf_check \
        nocreateundeforpoison nodivergencesource noduplicate noimplicitfloat noinline nomerge \
        nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage \
        nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize \
        presplitcoroutine returns_twice safestack sanitize_address sanitize_alloc_token \
        sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_numerical_stability \
        sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack \
        skipprofile speculatable speculative_load_hardening ssp sspreq sspstrong strictfp uwtable \
        vscale_range willreturn"),
    ("function parameter", "nofree preallocated readnone readonly writeonly"),
    ("parameter", "allocalign allocptr byref byval captures dead_on_return dead_on_unwind \
        elementtype immarg inalloca initializes nest nocapture returned sret swiftasync swifterror \
        swiftself writable"),
    ("parameter result", "align dereferenceable dereferenceable_or_null inreg noalias noext \
        nofpclass nonnull noundef range signext zeroext"),
    ("function parameter result", "alignstack"),

    ("add sub mul shl trunc", "nuw nsw"),
    ("udiv sdiv lshr ashr", "exact"),
    ("or", "disjoint"),
    ("zext uitofp", "nneg"),
    ("icmp", "samesign"),
    ("getelementptr", "inbounds inrange nusw nuw"),
    ("fadd fsub fmul fdiv frem fneg fcmp fptrunc fpext phi select call",
        "fast nnan ninf nsz arcp contract afn reassoc"),
    ("alloca", "swifterror"),
    ("asm", "sideeffect alignstack inteldialect unwind"),
];

/// What people write out of habit, and its name in IR.
const WORDS_OF_C: &[(&str, &str)] = &[
    ("noexcept nothrow", "nounwind"),
    ("static", "internal"),
    ("extern", "external"),
    ("const", "constant"),
    ("inline", "inlinehint"),
    ("cdecl __cdecl", "ccc"),
    ("stdcall __stdcall stdcallcc", "x86_stdcallcc"),
    ("fastcall __fastcall fastcallcc", "x86_fastcallcc"),
    ("thiscall __thiscall thiscallcc", "x86_thiscallcc"),
];

/// Shorter words lie too close together: `nusw` was once new beside `nsw`.
const SHORTEST_SLIP: usize = 5;

/// Each word with each of its places, sorted by the word.
static PAIRS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let mut pairs = Vec::new();
    for (places, words) in WORDS {
        for word in words.split_whitespace() {
            pairs.extend(places.split(' ').map(|place| (word, place)));
        }
    }
    pairs.sort_unstable();
    pairs
});

pub(super) fn is_known(word: &str, place: &str) -> bool {
    static KNOWN: LazyLock<FxHashSet<(&str, &str)>> =
        LazyLock::new(|| PAIRS.iter().copied().collect());
    !word.is_empty() && KNOWN.contains(&(word, place))
}

impl Reader<'_> {
    /// Whether the token is an attribute or a flag of `place`, rather than what follows them.
    pub(super) fn at_word_of(&self, place: &str) -> Result<bool> {
        let word = self.word();
        if self.token.kind != TokenKind::Word || is_type_keyword(word) {
            Ok(false)
        } else if is_known(word, place) {
            Ok(true)
        } else if is_known(word, "grammar") || is_known(word, "opcode") || is_value_keyword(word) {
            Ok(false)
        } else {
            self.could_be_new().map(|()| true)
        }
    }

    /// Fails on a word that no newer LLVM will have put here.
    fn could_be_new(&self) -> Result<()> {
        let (word, span) = (self.word(), self.token.span);
        let initial = word[..1].to_ascii_lowercase();
        let from_initial = &PAIRS[PAIRS.partition_point(|(known, _)| **known < *initial)..];
        let alike = from_initial.iter().take_while(|(known, _)| known.starts_with(&initial));

        let places: Vec<&str> = alike.clone().filter(|it| it.0 == word).map(|it| it.1).collect();
        if !places.is_empty() {
            return fail_with(span, format!("`{word}` cannot stand here"), where_it_goes(&places));
        }
        if let Some((_, right)) = WORDS_OF_C.iter().find(|it| it.0.split(' ').any(|c| c == word)) {
            return fail_with(span, format!("IR has no `{word}`"), format!("write `{right}`"));
        }
        match closest(word, alike.map(|it| it.0)).filter(|_| word.len() >= SHORTEST_SLIP) {
            Some(meant) => {
                fail_with(span, format!("IR has no `{word}`"), format!("did you mean `{meant}`?"))
            }
            None => Ok(()),
        }
    }
}

fn where_it_goes(places: &[&str]) -> String {
    let is_opcode = |place: &&str| is_known(place, "opcode") || *place == "asm";
    match places[0] {
        _ if places.iter().all(is_opcode) => format!("it is a flag of `{}`", places.join("`, `")),
        _ if places.contains(&"result") => "it goes before the type of a result, or after that of a parameter".into(),
        _ if places.contains(&"parameter") => "it goes after the type of a parameter".into(),
        "function" => "it goes after the `)` of a function or a call".into(),
        "convention" => "it goes before the result's attributes and type".into(),
        "variable" => "it goes at the end of a variable, after a comma".into(),
        "comdat" => "it goes after `$name = comdat`".into(),
        _ => "such words come once each and in a fixed order, as in `weak dso_local hidden thread_local unnamed_addr global`".into(),
    }
}
