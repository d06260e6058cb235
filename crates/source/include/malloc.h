// trylevel's own <malloc.h>, for teaching. It is not Microsoft's.
#pragma once
#include <stdlib.h>

#define alloca __builtin_alloca
#define _alloca __builtin_alloca
