// trylevel's own <setjmp.h>, for teaching. It is not Microsoft's.
#pragma once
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
