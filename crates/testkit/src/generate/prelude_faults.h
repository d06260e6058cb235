// With FAULTS a doomed step reads through a null pointer, in the function itself. Without, it raises
// from a call, which needs no /EHa. The program should print the same either way.
static unsigned stepped;
#ifdef FAULTS
#define DOOMED return 0
__attribute__((nothrow))
#elif defined __cplusplus
#define DOOMED throw 'F'
#else
#define DOOMED RaiseException(0xC0000005, 0, 0, 0)
#endif
static NOINLINE unsigned *aim(unsigned site, unsigned value) {
  if (doom(site, value)) DOOMED;
  stepped = value * 69069 + site;
  return &stepped;
}
#define step(site, value) (*aim(site, value))
