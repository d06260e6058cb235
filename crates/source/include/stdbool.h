// trylevel's own <stdbool.h>, for teaching. It is not Microsoft's.
#pragma once
#ifndef __cplusplus
#define bool _Bool
#define true 1
#define false 0
#endif
