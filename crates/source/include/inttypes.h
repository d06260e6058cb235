// trylevel's own <inttypes.h>, for teaching. It is not Microsoft's.
#ifndef _TRYLEVEL_INTTYPES_H
#define _TRYLEVEL_INTTYPES_H
#include <stdint.h>

#define PRId32 "d"
#define PRIu32 "u"
#define PRIx32 "x"
#define PRIX32 "X"
#define PRId64 "lld"
#define PRIu64 "llu"
#define PRIx64 "llx"
#define PRIX64 "llX"
#define PRIxPTR "x"

#endif
