// trylevel's own <string.h>, for teaching. It is not Microsoft's.
#ifndef _TRYLEVEL_STRING_H
#define _TRYLEVEL_STRING_H
#include <stddef.h>

_BEGIN_C
void *memcpy(void*, const void*, size_t), *memmove(void*, const void*, size_t);
void *memset(void*, int, size_t), *memchr(const void*, int, size_t);
int memcmp(const void*, const void*, size_t);

size_t strlen(const char*), strnlen(const char*, size_t), wcslen(const wchar_t*);
size_t strspn(const char*, const char*), strcspn(const char*, const char*);
int strcmp(const char*, const char*), strncmp(const char*, const char*, size_t);
int _stricmp(const char*, const char*);
char *strcpy(char*, const char*), *strncpy(char*, const char*, size_t);
char *strcat(char*, const char*), *strncat(char*, const char*, size_t);
char *strchr(const char*, int), *strrchr(const char*, int), *strstr(const char*, const char*);
char *strpbrk(const char*, const char*), *strtok(char*, const char*), *strerror(int);
__declspec(nothrow) char *strdup(const char*), *_strdup(const char*);

// These end the process if the result does not fit.
errno_t memcpy_s(void*, size_t, const void*, size_t);
errno_t strcpy_s(char*, size_t, const char*), strcat_s(char*, size_t, const char*);
errno_t strncpy_s(char*, size_t, const char*, size_t);
_END_C

#define _TRUNCATE ((size_t)-1)

#ifdef __cplusplus
namespace std::_impl {
template <size_t N> errno_t strcpy_s(char (&to)[N], const char* s) { return ::strcpy_s(to, N, s); }
template <size_t N> errno_t strcat_s(char (&to)[N], const char* s) { return ::strcat_s(to, N, s); }
template <size_t N> errno_t strncpy_s(char (&to)[N], const char* s, size_t count) {
    return ::strncpy_s(to, N, s, count);
}
} // namespace std::_impl
using std::_impl::strcat_s, std::_impl::strcpy_s, std::_impl::strncpy_s;
#endif

#endif
