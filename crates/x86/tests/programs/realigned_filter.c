// Filters and __finally blocks that reach the locals and parameters of an over-aligned frame,
// one of them over-aligned itself.
int printf(const char *, ...);
void __stdcall RaiseException(unsigned, unsigned, unsigned, const unsigned *);
#define NOINLINE __declspec(noinline)
NOINLINE int misalignment(volatile void *address, unsigned size) { return (unsigned)address % size; }
__forceinline int aligned_helper(int value) {
  __declspec(align(32)) volatile int own[2] = {value, 0};
  return own[0] + misalignment(own, 32);
}

NOINLINE int run(int wanted, int extra) {
  __declspec(align(64)) volatile int cells[4] = {10, 20, 30, 40};
  volatile char *dynamic = __builtin_alloca(extra);
  dynamic[0] = 5;
  __try {
    __try {
      cells[1] = 21;
      RaiseException(0xE0000001, 0, 0, 0);
    } __finally {
      cells[2] += wanted;
    }
  } __except (printf("filter %d %d %d\n", cells[1], misalignment(cells, 64), dynamic[0]),
              cells[3] = extra, aligned_helper(cells[1]) == wanted) {
    printf("handler %d %d %d\n", cells[2], cells[3], misalignment(cells, 64));
  }
  return cells[0] + wanted + extra;
}
int main(void) {
  for (int extra = 4; extra < 40; extra += 16) printf("%d\n", run(21, extra));
  __try { run(0, 1); } __except (1) { printf("declined\n"); }
  return 0;
}
