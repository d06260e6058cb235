int printf(const char *, ...);
unsigned long __readfsdword(unsigned long);
int evil(void) {
  printf("hijacked ");
  return 0;
}
const struct {
  int parent, (*filter)(void), (*handler)(void);
} forged = {-1, evil, evil};

void overrun(void) {
  const void **node = (const void **)__readfsdword(0);
  node[2] = &forged; // the scope table
  printf("overrun ");
  *(volatile int *)0 = 0;
}
int main() {
  __try { overrun(); }
  __except (1) { printf("handled "); }
}
