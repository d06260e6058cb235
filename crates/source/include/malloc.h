// trylevel's own <malloc.h>, for teaching. It is not Microsoft's.
#ifndef _TRYLEVEL_MALLOC_H
#define _TRYLEVEL_MALLOC_H
#include <stdlib.h>

#define alloca __builtin_alloca
#define _alloca __builtin_alloca

#endif
