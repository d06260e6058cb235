int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
typedef unsigned long long u64;
static unsigned lap, ticks, odds, total;

// Non-zero where this lap is to throw. The first lap never does.
static NOINLINE unsigned doom(unsigned site, unsigned value) {
  unsigned hash = (++ticks * 2654435761u ^ lap * 40503u) * 2246822519u >> 12;
  printf("step %u: %u\n", site, value);
  return odds && hash % odds == 0 ? 1 + hash / odds % 4 : 0;
}
static NOINLINE void show(unsigned site, unsigned a, unsigned b, unsigned c, unsigned d, u64 wide) {
  printf("at %u: %u %u %u %u %x:%x\n", site, a, b, c, d, (unsigned)(wide >> 32), (unsigned)wide);
}
