// trylevel's own <stdlib.h>, for teaching. It is not Microsoft's.
#ifndef _TRYLEVEL_STDLIB_H
#define _TRYLEVEL_STDLIB_H
#include <errno.h>
#include <limits.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 32767
#define _countof(array) (sizeof(array) / sizeof((array)[0]))

_BEGIN_C
__declspec(nothrow) void *malloc(size_t), *calloc(size_t, size_t), *realloc(void*, size_t);
__declspec(nothrow) void free(void*);

__declspec(noreturn) void exit(int);
__declspec(noreturn) void _exit(int);
__declspec(noreturn) void _Exit(int);
__declspec(noreturn) void quick_exit(int);
__declspec(noreturn) void abort(void);
int atexit(void (*)(void));
int system(const char*);
char* getenv(const char*);

int atoi(const char*);
long atol(const char*), strtol(const char*, char**, int);
long long atoll(const char*), strtoll(const char*, char**, int);
unsigned long strtoul(const char*, char**, int);
unsigned long long strtoull(const char*, char**, int);
double atof(const char*), strtod(const char*, char**);
float strtof(const char*, char**);

int abs(int), rand(void);
long labs(long);
long long llabs(long long);
void srand(unsigned);
void qsort(void*, size_t, size_t, int (*)(const void*, const void*));
_END_C

#ifdef __cplusplus
namespace std {
using ::abs;
inline long abs(long x) { return x < 0 ? -x : x; }
inline long long abs(long long x) { return x < 0 ? -x : x; }
inline float abs(float x) { return __builtin_fabsf(x); }
inline double abs(double x) { return __builtin_fabs(x); }
} // namespace std
using std::abs;
#endif

#endif
