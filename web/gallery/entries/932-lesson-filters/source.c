#include <stdio.h>

void fault() { *(volatile int *)0 = 0; }
int ask(const char *who, int answer) {
  printf("%s? ", who);
  return answer;
}
void inner(void) {
  __try {
    __try { fault(); }
    __finally { printf("finally "); }
  } __except (ask("inner", 0)) {
    printf("inner");
  }
}
int main() {
  __try { inner(); }
  __except (ask("outer", 1)) {
    printf("outer");
  }
}
