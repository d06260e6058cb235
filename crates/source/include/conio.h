// trylevel's own <conio.h>, for teaching. It is not Microsoft's.
#pragma once
#include <stddef.h>

_BEGIN_C
int _getch(void), getch(void);
_END_C
