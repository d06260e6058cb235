int printf(const char *, ...);
int printf_s(const char *, ...);
void __stdcall RaiseException(unsigned, unsigned, unsigned, void *);
int main(void) {
  __try { printf_s("about to raise\n"); RaiseException(0xE0000001, 0, 0, 0); }
  __except (1) { printf_s("code %x\n", _exception_code()); }
  return 0;
}
