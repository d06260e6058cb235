// trylevel's own <assert.h>, for teaching. It is not Microsoft's.
// It has no guard, since each inclusion looks at NDEBUG afresh.
#include <stddef.h>

_BEGIN_C
__declspec(noreturn) void _assert(const char* condition, const char* file, unsigned line);
_END_C

#ifndef __cplusplus
#define static_assert _Static_assert
#endif

#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : _assert(#__VA_ARGS__, __FILE__, __LINE__))
#endif
