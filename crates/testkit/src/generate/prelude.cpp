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
