#include <intrin.h>
#include <stdio.h>

int evil(void) {
  printf("hijacked ");
  return 0;
}
const struct {
  int parent, (*filter)(void), (*handler)(void);
} forged = {-1, evil, evil};

void overrun(void) {
  const void **record = (void *)__readfsdword(0);
  record[2] = &forged; // the scope table
  printf("overrun ");
  *(volatile int *)0 = 0;
}
int main() {
  __try { overrun(); }
  __except (1) { printf("handled "); }
}
