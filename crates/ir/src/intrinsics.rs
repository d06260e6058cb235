//! What LLVM 22 knows of its intrinsics without being told. IR that is typed by hand often leaves
//! the attributes out.
//!
//! A name stands for all that continue it after a dot, unless a longer one is listed. That covers
//! overloads such as `llvm.memcpy.p0.p0.i32`, and whole families.

use crate::Traits;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// Compute a result from their operands alone.
const PURE: &str = "abs acos addressofreturnaddress alloc.token.id arithmetic.fence asin atan \
    atan2 bitreverse bswap canonicalize ceil clmul convert copysign cos cosh ctlz ctpop cttz \
    dbg.assign dbg.declare dbg.label dbg.value donothing eh.exceptioncode eh.exceptionpointer \
    eh.recoverfp eh.sjlj.callsite eh.sjlj.lsda eh.typeid.for exp exp10 exp2 expect fabs floor fma \
    fmuladd fptosi.sat fptoui.sat fptrunc.round frameaddress frexp fshl fshr get.active.lane.mask \
    is.constant is.fpclass ldexp llrint llround localaddress localrecover log log10 log2 \
    loop.dependence lrint lround maximum maximumnum maxnum minimum minimumnum minnum modf \
    nearbyint objectsize pow powi preserve protected.field.ptr ptrauth ptrmask public.type.test \
    returnaddress rint round roundeven sadd.sat sadd.with.overflow scmp sdiv.fix seh.scope.begin \
    seh.scope.end sin sincos sincospi sinh smax smin smul.fix smul.with.overflow sponentry sqrt \
    ssa.copy sshl.sat ssub.sat ssub.with.overflow stepvector strip.invariant.group tan tanh \
    thread.pointer threadlocal.address trunc type.checked.load type.test uadd.sat \
    uadd.with.overflow ucmp udiv.fix umax umin umul.fix umul.with.overflow ushl.sat usub.sat \
    usub.with.overflow vector.reduce vscale x86.seh.lsda x86.seh.recoverfp";

/// Touch memory, or count as doing so to keep their place among other instructions.
const WITH_EFFECTS: &str = "adjust.trampoline allow annotation asan.check.memaccess assume \
    call.preallocated callbr.landingpad clear_cache codeview.annotation debugtrap eh.actions \
    eh.begincatch eh.dwarf.cfa eh.endcatch eh.return.i32 eh.return.i64 eh.sjlj.functioncontext \
    eh.sjlj.setjmp eh.sjlj.setup.dispatch eh.unwind.init experimental.noalias.scope.decl fake.use \
    gcread gcroot gcwrite get.dynamic.area.offset get.fpenv get.fpmode get.rounding hwasan \
    icall.branch.funnel init.trampoline instrprof invariant.end invariant.start \
    launder.invariant.group lifetime.end lifetime.start load.relative localescape loop.decrement \
    masked memcpy memmove memset pcmarker prefetch pseudoprobe ptr.annotation read_register \
    read_volatile_register readcyclecounter readsteadycounter reloc.none reset.fpenv reset.fpmode \
    seh.try.begin seh.try.end set.fpenv set.fpmode set.loop.iterations set.rounding sideeffect \
    stackaddress stackguard stackprotector stackrestore stacksave start.loop.iterations \
    swift.async.context.addr test.set.loop.iterations test.start.loop.iterations va_copy va_end \
    va_start var.annotation write_register x86.seh.ehguard x86.seh.ehregnode x86.seh.restoreframe \
    xray";

const NEVER_RETURN: &str = "eh.sjlj.longjmp trap ubsantrap";

/// Over two thousand intrinsics, too many to list. They do not throw, but for those below; whether
/// one touches memory is left to its declaration.
const FAMILIES: &str = "coro experimental matrix objc vector vp wasm x86";

const MAY_THROW: &str = "coro.await.suspend coro.destroy coro.resume experimental.deoptimize \
    experimental.gc.statepoint experimental.guard experimental.patchpoint experimental.stackmap";

const ALWAYS_THROW: &str = "wasm.rethrow wasm.throw";

/// The traits of a function whose declaration says `declared`. `None` for an ordinary function, or
/// an intrinsic that we do not know.
pub(crate) fn traits(name: &str, declared: Traits) -> Option<Traits> {
    /// What holds of each, and what its declaration is believed about.
    static TABLE: LazyLock<FxHashMap<&str, (Traits, Traits)>> = LazyLock::new(|| {
        let nothing = Traits::empty();
        let kinds = [
            (PURE, Traits::NOUNWIND | Traits::NO_MEMORY, nothing),
            (WITH_EFFECTS, Traits::NOUNWIND, nothing),
            (NEVER_RETURN, Traits::NOUNWIND | Traits::NORETURN, nothing),
            (FAMILIES, Traits::NOUNWIND, Traits::NO_MEMORY),
            (MAY_THROW, nothing, nothing),
            (ALWAYS_THROW, Traits::NORETURN, nothing),
        ];
        let rows = |(names, known, believed): (&'static str, Traits, Traits)| {
            names.split(' ').map(move |name| (name, (known, believed)))
        };
        kinds.into_iter().flat_map(rows).collect()
    });

    let mut stem = name.strip_prefix("llvm.")?;
    loop {
        if let Some(&(known, believed)) = TABLE.get(stem) {
            return Some(known | declared & believed);
        }
        stem = stem.rsplit_once('.')?.0;
    }
}
