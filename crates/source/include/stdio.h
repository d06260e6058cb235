// trylevel's own <stdio.h>, for teaching. It is not Microsoft's.
// The simulated disk starts empty, and so does standard input.
#ifndef _TRYLEVEL_STDIO_H
#define _TRYLEVEL_STDIO_H
#include <stdarg.h>
#include <stddef.h>

typedef struct _iobuf FILE;

#define stdin (__acrt_iob_func(0))
#define stdout (__acrt_iob_func(1))
#define stderr (__acrt_iob_func(2))

#define EOF (-1)
#define BUFSIZ 512
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IONBF 4
#define _IOLBF 64

_BEGIN_C
// Has the simulator print numbers as today's Universal CRT does, and not as the old msvcrt.dll.
__declspec(selectany) char _universal_crt = 1;

FILE* __acrt_iob_func(unsigned);

int printf(const char*, ...), printf_s(const char*, ...), vprintf(const char*, va_list);
int fprintf(FILE*, const char*, ...), fprintf_s(FILE*, const char*, ...);
int vfprintf(FILE*, const char*, va_list);
int sprintf(char*, const char*, ...), vsprintf(char*, const char*, va_list);
int snprintf(char*, size_t, const char*, ...), sprintf_s(char*, size_t, const char*, ...);
int vsnprintf(char*, size_t, const char*, va_list);
int vsprintf_s(char*, size_t, const char*, va_list);
int wprintf(const wchar_t*, ...), wprintf_s(const wchar_t*, ...);
int puts(const char*), fputs(const char*, FILE*);
int putchar(int), putc(int, FILE*), fputc(int, FILE*);
size_t fwrite(const void*, size_t, size_t, FILE*);
void perror(const char*);

int scanf(const char*, ...), scanf_s(const char*, ...), fscanf(FILE*, const char*, ...);
int sscanf(const char*, const char*, ...), sscanf_s(const char*, const char*, ...);
int getchar(void), getc(FILE*), fgetc(FILE*), ungetc(int, FILE*);
char* fgets(char*, int, FILE*);
size_t fread(void*, size_t, size_t, FILE*);

FILE* fopen(const char*, const char*);
errno_t fopen_s(FILE**, const char*, const char*);
int fclose(FILE*), fflush(FILE*), feof(FILE*), ferror(FILE*), remove(const char*);
int fseek(FILE*, long, int), setvbuf(FILE*, char*, int, size_t);
long ftell(FILE*);
void rewind(FILE*), setbuf(FILE*, char*);
_END_C

#ifdef __cplusplus
namespace std::_impl {
template <size_t N, class... A> int sprintf_s(char (&to)[N], const char* format, A... arguments) {
    return ::sprintf_s(&to[0], N, format, arguments...);
}
} // namespace std::_impl
using std::_impl::sprintf_s;
#endif

#endif
