void __stdcall RaiseException(unsigned, unsigned, unsigned, const unsigned *);
static NOINLINE void fail(unsigned kind) { RaiseException(0xE0000000 + kind, 0, 0, 0); }
static NOINLINE unsigned step(unsigned site, unsigned value) {
  unsigned kind = doom(site, value);
  if (kind) fail(kind);
  return value * 69069 + site;
}
static NOINLINE int wants(unsigned site, unsigned code, unsigned kinds, unsigned local) {
  printf("filter %u: %x %u\n", site, code, local);
  return kinds >> (code & 7) & 1;
}
#define ATTEMPT(call) __try { call; } __except (1) { printf("escaped\n"); }
