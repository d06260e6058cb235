// A throw out of a variadic callee skips the caller's pop of the arguments. The stack must not creep.
extern "C" int printf(const char *, ...);
#define NOINLINE __declspec(noinline)
struct Trace {
  ~Trace() { count++; }
  static int count;
};
int Trace::count;

NOINLINE int total_or_throw(int count, ...) {
  Trace trace;
  __builtin_va_list args;
  __builtin_va_start(args, count);
  double total = 0;
  while (count--) total += __builtin_va_arg(args, double);
  __builtin_va_end(args);
  if (total > 5) throw total;
  return (int)total;
}
NOINLINE unsigned depth() { return (unsigned)__builtin_frame_address(0); }

int main() {
  unsigned first = depth();
  double thrown = 0;
  int returned = 0;
  for (int i = 0; i < 50; i++) {
    try {
      returned += total_or_throw(4, 0.5, 1.0, 1.5, (double)(i % 5));
    } catch (double total) { thrown += total; }
  }
  printf("%d %.1f %d %u\n", returned, thrown, Trace::count, first - depth());
}
