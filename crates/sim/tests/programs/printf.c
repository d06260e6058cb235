// The formats of msvcrt.dll, oddities included.
int printf(const char *, ...);
volatile double zero = 0;
int main(void) {
  double inf = 1 / zero, nan = zero / zero;
  printf("%e|%g|%g|%g|%G|%#g|%.0e|%#.0f|%10.3e\n", 1.5, 1e5, 1e6, 1e-5, 1e-10, 1.0, 25.0, 3.0, -12345.678);
  printf("%f|%f|%f|%e|%g|%.2f|%.0f|%10f|%.1f\n", inf, -inf, nan, inf, inf, inf, inf, -nan, nan);
  printf("%.0f|%.0f|%.0f|%.1f|%.2f|%.2f|%.3f|%.1f\n", 0.5, 1.5, 2.5, 0.25, 0.125, 1.005, 0.0005, 9.96);
  printf("%f|%.20f|%f|%.3g|%g|%.17g|%.25e|%.2f\n", 1e22 / 3, 0.1, -0.0, 0.0001234, 0.0, 0.1, 1.0 / 3, 1e-9);
  printf("%p|%10p|%s|%.3s|%5s|%-5s|%05s|%c|%3c|%%\n", (void *)0xabc, (void *)1, (char *)0, "abcdef", "ab", "ab", "ab", 'x', 'y');
  printf("%+d|% d|%05d|%-5d|%.3d|%8.3d|%08.3d|%.0d|%hd|%+u\n", 5, 5, -5, 5, 5, -5, 5, 0, (short)70000, 5);
  printf("%#x|%#X|%#o|%#x|%#010x|%lld|%I64x|%zu\n", 255, 255, 8, 0, 255, -(1LL << 40), 1LL << 40, 7);
  printf("%*d|%-*d|%.*f|%*d|%i|%ls|%010.2f|%+.1f\n", 4, 1, 4, 2, 2, 3.14159, -4, 3, 9, L"wide", -3.14159, 2.0);
  return 0;
}
