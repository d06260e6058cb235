//! What LLVM knows of its intrinsics without being told. Typed IR often leaves the attributes out.

use crate::Traits;

/// Compute a result from their operands alone.
const PURE: &str = "abs acos asin atan atan2 bitreverse bswap canonicalize ceil \
    copysign cos cosh ctlz ctpop cttz dbg.assign dbg.declare dbg.label dbg.value donothing \
    eh.exceptioncode eh.exceptionpointer eh.recoverfp eh.typeid.for exp exp10 exp2 expect fabs floor \
    fma fmuladd fptosi.sat fptoui.sat frameaddress frexp fshl fshr is.constant is.fpclass ldexp llrint \
    llround localaddress localrecover log log10 log2 lrint lround maximum maximumnum maxnum minimum \
    minimumnum minnum modf nearbyint objectsize pow powi ptrmask returnaddress addressofreturnaddress \
    rint round roundeven sadd.sat sadd.with.overflow scmp seh.scope.begin seh.scope.end sin sincos \
    sinh smax smin smul.with.overflow sqrt sshl.sat ssub.sat ssub.with.overflow strip.invariant.group \
    tan tanh threadlocal.address trunc uadd.sat uadd.with.overflow ucmp umax umin umul.with.overflow \
    ushl.sat usub.sat usub.with.overflow vector.reduce x86.seh.lsda x86.seh.recoverfp";

/// Touch memory, or count as doing so to keep their place among other instructions.
const WITH_EFFECTS: &str = "annotation assume debugtrap eh.actions eh.begincatch eh.endcatch \
    experimental.noalias.scope.decl fake.use invariant.end invariant.start launder.invariant.group \
    lifetime.end lifetime.start localescape masked memcpy memmove memset prefetch ptr.annotation \
    seh.try.begin seh.try.end sideeffect stackprotector stackrestore stacksave va_copy va_end \
    va_start var.annotation x86.seh.ehguard x86.seh.ehregnode x86.seh.restoreframe";

const NEVER_RETURN: &str = "trap ubsantrap";

/// `None` for an ordinary function, or an intrinsic that we do not know.
pub(crate) fn traits(name: &str) -> Option<Traits> {
    static TABLE: std::sync::LazyLock<rustc_hash::FxHashMap<&str, Traits>> =
        std::sync::LazyLock::new(|| {
            let kinds = [
                (PURE, Traits::NO_MEMORY),
                (WITH_EFFECTS, Traits::empty()),
                (NEVER_RETURN, Traits::NORETURN),
            ];
            let rows = |(names, traits): (&'static str, Traits)| {
                names.split(' ').map(move |name| (name, traits | Traits::NOUNWIND))
            };
            kinds.into_iter().flat_map(rows).collect()
        });

    // Overloads add their types: `llvm.memcpy.p0.p0.i32`.
    let mut stem = name.strip_prefix("llvm.")?;
    loop {
        if let Some(&traits) = TABLE.get(stem) {
            return Some(traits);
        }
        stem = stem.rsplit_once('.')?.0;
    }
}
