typedef int jmp_buf[40];
int setjmp(jmp_buf);
__attribute__((noreturn)) void longjmp(jmp_buf, int);
static jmp_buf buffers[2];
