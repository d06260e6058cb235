extern "C" int printf(const char *, ...);
typedef int jmp_buf[16];
extern "C" int _setjmp(jmp_buf);
extern "C" void longjmp(jmp_buf, int);
struct L { const char *n; ~L() { printf("~%s ", n); } };
jmp_buf target;
void jump() { longjmp(target, 1); }
void fail() { throw 1; }
int main() { try { fail(); } catch (int) { L a{"a"}; if (_setjmp(target) == 0) { L b{"b"}; printf("jump "); jump(); } printf("back "); } }
