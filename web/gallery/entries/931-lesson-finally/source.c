#include <excpt.h>
#include <stdio.h>

void step(int n) {
  if (n == 2) *(volatile int *)0 = 0;
}
void work(int n) {
  __try {
    step(n);
    printf("done ");
  } __finally {
    printf("finally(%d) ",
           AbnormalTermination());
  }
}
int main() {
  __try { work(1); work(2); }
  __except (EXCEPTION_EXECUTE_HANDLER) {
    printf("except");
  }
}
