// Plain loops and copies, which -O2 turns into vectors and closed forms.
// flags: -msse2
extern "C" int printf(const char *, ...);
#define NOINLINE __declspec(noinline)
NOINLINE int dot(const short *a, const short *b, int n) {
  int total = 0;
  for (int i = 0; i < n; i++) total += a[i] * b[i];
  return total;
}
NOINLINE void brighten(unsigned char *pixels, int n, int by) {
  for (int i = 0; i < n; i++) pixels[i] = pixels[i] + by > 255 ? 255 : pixels[i] + by;
}
NOINLINE void scale(float *to, const int *from, int n, float factor) {
  for (int i = 0; i < n; i++) to[i] = from[n - 1 - i] * factor;
}
NOINLINE bool any_negative(const int *numbers, int n) {
  bool found = false;
  for (int i = 0; i < n; i++) found |= numbers[i] < 0;
  return found;
}
NOINLINE long long largest(const int *numbers, int n) {
  long long best = 0;
  for (int i = 0; i < n; i++) best = best > numbers[i] * 5000000000LL ? best : numbers[i] * 5000000000LL;
  return best;
}
NOINLINE unsigned long long cubes(unsigned long long n) {
  unsigned long long total = 0;
  for (unsigned long long i = 0; i < n; i++) total += i * i * i;
  return total;
}
struct Point { double x, y; };
NOINLINE Point halfway(Point a, Point b) { return {(a.x + b.x) / 2, (a.y + b.y) / 2}; }

int main() {
  short shorts[71];
  unsigned char pixels[71];
  int numbers[71];
  float scaled[71];
  for (int i = 0; i < 71; i++) shorts[i] = i * 37 - 900, pixels[i] = i * 5, numbers[i] = 60 - i;
  for (int n = 1; n <= 71; n += 35) {
    brighten(pixels, n, 40);
    scale(scaled, numbers, n, 0.25f);
    printf("%d %d %d %.2f %d %lld %llu\n", dot(shorts, shorts, n), pixels[n / 2], pixels[n - 1], scaled[n / 3],
           any_negative(numbers, n), largest(numbers, n), cubes(n * 1000));
  }
  Point middle = halfway({1, 2}, {4, 8});
  printf("%.1f %.1f\n", middle.x, middle.y);
}
