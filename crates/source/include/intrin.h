// trylevel's own <intrin.h>, for teaching. It is not Microsoft's.
#ifndef _TRYLEVEL_INTRIN_H
#define _TRYLEVEL_INTRIN_H
#include <stddef.h>

_BEGIN_C
#ifdef __LP64__
unsigned __readfsdword(unsigned offset);
#else
unsigned long __readfsdword(unsigned long offset);
#endif
void __debugbreak(void), __ud2(void);
void *_ReturnAddress(void), *_AddressOfReturnAddress(void);
_END_C

// Clang lacks this intrinsic. Its address space 257 is the FS segment.
#define __writefsdword(offset, value) \
    ((void)(*(volatile unsigned long __attribute__((address_space(257)))*)(offset) = (value)))

#endif
