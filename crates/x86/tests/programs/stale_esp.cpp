// Wine resumes with the ESP of a dead catch funclet if that funclet was left by a throw. The function
// must still return properly, keep its caller's registers, and not lose stack each time round.
extern "C" int printf(const char *, ...);
#define NOINLINE __declspec(noinline)
NOINLINE void fail(int value) { throw value; }
NOINLINE unsigned depth() { return (unsigned)__builtin_frame_address(0); }

__forceinline int throw_out_of_catch(int n) {
  try {
    try { fail(n); } catch (int) {
      try { fail(n + 1); } catch (int inner) { throw (char)inner; }
    }
  } catch (char caught) { return caught; }
  return -1;
}
NOINLINE int in_body(int rounds) {
  int total = 0;
  unsigned first = depth();
  while (rounds--) total += throw_out_of_catch(rounds % 7);
  return total + (first - depth());
}
NOINLINE int in_funclet(int rounds) {
  int total = 0;
  try { fail(0); } catch (int) {
    unsigned first = depth();
    while (rounds--) total += throw_out_of_catch(rounds % 7);
    total += first - depth();
  }
  return total;
}
NOINLINE int with_alloca(int rounds) {
  volatile int *total = (int *)__builtin_alloca(rounds * sizeof(int));
  *total = 0;
  unsigned first = depth();
  while (rounds--) *total += throw_out_of_catch(rounds % 7);
  return *total + (first - depth());
}
int main() {
  for (int rounds = 1; rounds < 2000; rounds *= 10)
    printf("%d %d %d\n", in_body(rounds), in_funclet(rounds), with_alloca(rounds));
}
