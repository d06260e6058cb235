// Thrown objects have no destructors: Wine and Windows would run them in different orders.
struct Base { unsigned code; };
struct Pad { unsigned pad; };
struct Derived : Pad, Base {};
struct Guard {
  unsigned site, &watched;
  ~Guard() {
    printf("~%u: %u\n", site, watched);
    total += watched;
  }
};
// The optimiser cannot tell that `release` never throws. So where it inlines this destructor into a
// cleanup, the destructor's own pads come along.
static volatile unsigned never;
static NOINLINE void release(unsigned site) {
  if (never) throw site;
  printf("release %u\n", site);
}
struct Handle {
  Guard member;
  __attribute__((always_inline)) ~Handle() { release(member.site); }
};
static NOINLINE unsigned step(unsigned site, unsigned value) {
  switch (doom(site, value)) {
  case 1: throw value;
  case 2: throw Base{value};
  case 3: throw Derived{{site}, {value}};
  case 4: throw (u64)value << 20;
  }
  return value * 69069 + site;
}
#define ATTEMPT(call) try { call; } catch (...) { printf("escaped\n"); }
