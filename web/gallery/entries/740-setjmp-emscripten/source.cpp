typedef int jmp_buf[40];
extern "C" int _setjmp(jmp_buf);

struct Guard { ~Guard(); };
void step(jmp_buf); // may call longjmp

int attempt() {
  Guard guard;
  jmp_buf buffer;
  if (_setjmp(buffer))
    return 1;
  step(buffer);
  step(buffer);
  return 0;
}
