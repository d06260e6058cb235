// trylevel's own <tchar.h>, for teaching. It is not Microsoft's.
// TCHAR is always `char` here.
#ifndef _TRYLEVEL_TCHAR_H
#define _TRYLEVEL_TCHAR_H
#include <string.h>

typedef char TCHAR, _TCHAR;

#define _T(text) text
#define _TEXT(text) text
#define _tmain main
#define _tprintf printf
#define _tprintf_s printf_s
#define _putts puts
#define _tcslen strlen
#define _tcscmp strcmp
#define _tcscpy strcpy

#endif
