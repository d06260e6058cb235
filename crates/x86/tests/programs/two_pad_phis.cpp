// `value` reaches the outer pad's phis from the inner catchswitch's, both directly and by way of the
// inner handler. LLVM's own preparation loses it at -O2.
extern "C" int printf(const char *, ...);
#define NOINLINE __declspec(noinline)
NOINLINE void step(int number, int failing, bool as_int) {
  if (number != failing) return;
  if (as_int) throw number;
  throw 'c';
}

NOINLINE int run(int failing, bool as_int, int failing_in_handler, int seed) {
  int value = seed, noted = 0;
  try {
    step(0, failing, false);
    value = seed * 3;
    try {
      step(1, failing, as_int);
      value = seed * 5;
      step(2, failing, as_int);
      value = seed * 7;
    } catch (int) {
      noted = value;
      step(3, failing_in_handler, false);
      value = 1000;
      step(4, failing_in_handler, false);
    }
  } catch (char) { return -value - noted * 10000; }
  return value;
}
int main() {
  for (int failing = 0; failing < 4; failing++)
    printf("%d %d %d %d\n", run(failing, false, 0, 11), run(failing, true, 0, 11),
           run(failing, true, 3, 11), run(failing, true, 4, 11));
}
