// trylevel's own <stdbool.h>, for teaching. It is not Microsoft's.
#ifndef _TRYLEVEL_STDBOOL_H
#define _TRYLEVEL_STDBOOL_H
#ifndef __cplusplus
#define bool _Bool
#define true 1
#define false 0
#endif

#endif
