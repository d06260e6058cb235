// Faults in each call in turn.
int printf(const char *, ...);
int fault_at, *volatile nowhere;
__declspec(noinline) void step(int site) { if (site == fault_at) *nowhere = 1; }
__declspec(noinline) void scopes(void) {
  step(1);
  __try {
    step(2);
    __try {
      step(3);
      __try { step(4); } __finally { printf(" inner finally"); }
      step(5);
    } __except (printf(" filter"), 1) { printf(" handler"); }
    step(6);
  } __finally { printf(" outer finally"); }
  step(7);
}
int main(void) {
  for (fault_at = 0; fault_at <= 7; fault_at++) {
    printf("%d:", fault_at);
    __try { scopes(); } __except (1) { printf(" escaped"); }
    printf("\n");
  }
  return 0;
}
