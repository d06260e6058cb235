// trylevel's own <time.h>, for teaching. It is not Microsoft's.
// Every run starts at the same moment, so that it can be replayed.
#ifndef _TRYLEVEL_TIME_H
#define _TRYLEVEL_TIME_H
#include <stddef.h>

typedef long long time_t;
typedef long clock_t;

#define CLOCKS_PER_SEC 1000

_BEGIN_C
#ifdef __i386__
time_t time(time_t*) __asm__("__time64");
#else
time_t time(time_t*);
#endif
clock_t clock(void);
_END_C

#endif
