// Dynamic allocas made before a try, inside it and in a loop must survive the catch.
extern "C" int printf(const char *, ...);
extern "C" void *memset(void *, int, unsigned);
#define NOINLINE __declspec(noinline)
NOINLINE void fail(int value) { throw value; }
NOINLINE int sum(const char *bytes, int count) {
  volatile char junk[512];
  for (int i = 0; i < 512; i++) junk[i] = 99;
  int total = 0;
  while (count--) total += *bytes++;
  return total;
}

NOINLINE void run(int size) {
  char *before = (char *)memset(__builtin_alloca(size), 1, size), *volatile inside = 0;
  try {
    inside = (char *)memset(__builtin_alloca_with_align(size, 512), 2, size);
    fail(1);
  } catch (int) {
    try { fail(2); } catch (int) { printf("nested %d\n", sum(inside, size)); }
  }
  printf("%d %d %d\n", sum(before, size), sum(inside, size), (int)((unsigned)inside % 64));
  for (int round = 1; round < 4; round++) {
    char scoped[size * round];
    memset(scoped, round, size * round);
    try { fail(round); } catch (int) { printf("round %d\n", sum(before, size)); }
    printf("%d\n", sum(scoped, size * round));
  }
}
int main() {
  run(5);
  run(9001);
}
