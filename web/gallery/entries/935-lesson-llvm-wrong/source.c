#include <stdio.h>

int *volatile nowhere;
void step(void) { printf("step "); }

void work(void) {
  __try {
    step();
  } __except (1) {
    printf("inner ");
  }
  *nowhere = 1; // after the block
}
int main() {
  __try { work(); }
  __except (1) { printf("outer"); }
}
