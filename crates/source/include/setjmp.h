// trylevel's own <setjmp.h>, for teaching. It is not Microsoft's.
#ifndef _TRYLEVEL_SETJMP_H
#define _TRYLEVEL_SETJMP_H
#include <stddef.h>

typedef int jmp_buf[16];

#ifdef _WIN32
// Clang turns this into a call of `_setjmp3`, which also records the frame's state.
#define setjmp _setjmp
#endif

_BEGIN_C
int setjmp(jmp_buf);
__declspec(noreturn) void longjmp(jmp_buf, int);
_END_C

#endif
