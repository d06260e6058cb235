int printf(const char *, ...);
unsigned long __readfsdword(unsigned long);
int evil(void) {
  printf("hijacked ");
  return 0;
}
struct {
  int parent, (*filter)(void), handler;
} forged = {-1, evil};

void overrun(void) {
  void **node = (void **)__readfsdword(0);
  node[2] = &forged; // the scope table
  printf("overrun ");
  *(volatile int *)0 = 0;
}
int main() {
  __try { overrun(); }
  __except (1) { printf("handled "); }
}
