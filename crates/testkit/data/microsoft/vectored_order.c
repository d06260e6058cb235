int printf(const char *, ...);
void *__stdcall AddVectoredExceptionHandler(unsigned long, long (__stdcall *)(unsigned **));
unsigned long __stdcall RemoveVectoredExceptionHandler(void *);
void *once;
long __stdcall a(unsigned **p) { printf("a "); return 1; }
long __stdcall b(unsigned **p) { printf("b "); RemoveVectoredExceptionHandler(once); return 0; }
long __stdcall skip(unsigned **p) { printf("skip "); p[1][46] += p[0][0] == 0x80000003 ? 1 : 2; return -1; }
int main() {
  AddVectoredExceptionHandler(0, a);
  AddVectoredExceptionHandler(0, skip);
  once = AddVectoredExceptionHandler(1, b);
  __debugbreak();
  __debugbreak();
  printf("%lu", RemoveVectoredExceptionHandler(once));
}
