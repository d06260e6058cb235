// A catch after a call whose arguments were built on the stack, once that call has been inlined,
// and a catch while such arguments are half built.
extern "C" int printf(const char *, ...);
#define NOINLINE __declspec(noinline)
struct Box {
  int value;
  NOINLINE Box(int v) : value(v) { if (v < 0) throw v; }
  NOINLINE Box(const Box &other) : value(other.value) {}
  NOINLINE ~Box() { printf("~%d\n", value); }
};
NOINLINE void fail_if(bool condition, int value) { if (condition) throw value; }
// Overwrites whatever a wrong ESP leaves unprotected.
NOINLINE int trample(int n) {
  volatile int junk[64];
  for (int i = 0; i < 64; i++) junk[i] = -n;
  return junk[63];
}

__forceinline int inlined(Box a, Box b) {
  try {
    fail_if(a.value > 2, 7);
  } catch (int e) { printf("inner %d %d\n", e, trample(e)); }
  trample(1);
  fail_if(b.value > 20, b.value);
  return a.value + b.value;
}
__forceinline int recovers(int n) {
  try { fail_if(n & 1, n); } catch (int e) { return trample(e) + 100; }
  return n;
}
NOINLINE int outlined(Box a, int between, Box b) { return a.value * 10000 + between * 10 + b.value; }

int main() {
  for (int n = 1; n < 5; n++) {
    try {
      printf("%d\n", inlined(Box(n), Box(n * 6)));
      printf("%d\n", outlined(Box(2 - n), recovers(n), Box(n)));
    } catch (int e) { printf("outer %d %d\n", e, trample(e)); }
  }
}
