// trylevel's own <errno.h>, for teaching. It is not Microsoft's.
#ifndef _TRYLEVEL_ERRNO_H
#define _TRYLEVEL_ERRNO_H
#include <stddef.h>

_BEGIN_C
int* _errno(void);
_END_C

#define errno (*_errno())

#define EPERM 1
#define ENOENT 2
#define EIO 5
#define EBADF 9
#define ENOMEM 12
#define EACCES 13
#define EEXIST 17
#define EINVAL 22
#define EDOM 33
#define ERANGE 34
#define EDEADLK 36

#endif
