int printf(const char *, ...);
void step(int n) {
  if (n == 2) *(volatile int *)0 = 0;
}
void work(int n) {
  __try {
    step(n);
    printf("done ");
  } __finally {
    printf("finally(%d) ",
           _abnormal_termination());
  }
}
int main() {
  __try { work(1); work(2); }
  __except (1) { printf("except"); }
}
