// trylevel's own <ctype.h>, for teaching. It is not Microsoft's.
#ifndef _TRYLEVEL_CTYPE_H
#define _TRYLEVEL_CTYPE_H
#include <stddef.h>

_BEGIN_C
int isalnum(int), isalpha(int), isblank(int), iscntrl(int), isdigit(int), isgraph(int);
int islower(int), isprint(int), ispunct(int), isspace(int), isupper(int), isxdigit(int);
int tolower(int), toupper(int);
_END_C

#endif
