// trylevel's own <stddef.h>, for teaching. It is not Microsoft's.
#ifndef _TRYLEVEL_STDDEF_H
#define _TRYLEVEL_STDDEF_H
typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef __INTPTR_TYPE__ intptr_t;
typedef __UINTPTR_TYPE__ uintptr_t;
typedef double max_align_t;
typedef int errno_t;

#define offsetof(type, member) __builtin_offsetof(type, member)

#ifdef __cplusplus
#define NULL 0
#define _BEGIN_C extern "C" {
#define _END_C }
#else
typedef __WCHAR_TYPE__ wchar_t;
#define NULL ((void*)0)
#define _BEGIN_C
#define _END_C
#endif

#endif
