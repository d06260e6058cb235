// trylevel's own <conio.h>, for teaching. It is not Microsoft's.
#ifndef _TRYLEVEL_CONIO_H
#define _TRYLEVEL_CONIO_H
#include <stddef.h>

_BEGIN_C
int _getch(void), getch(void);
_END_C

#endif
