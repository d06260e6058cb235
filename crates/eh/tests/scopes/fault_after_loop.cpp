// flags: -fasync-exceptions
extern "C" int printf(const char *, ...);
struct L { const char *n; ~L() { printf("~%s ", n); } };
int *volatile nowhere;
// No marker shows that `break` leaves the `try`. The other way out of the loop does.
void work(int rounds) {
  for (int i = 0; i < rounds; i++) {
    try { if (i == 2) break; printf("%d ", 6 / i); } catch (...) { printf("inner "); }
  }
  *nowhere = 1;
}
int main() { try { work(5); } catch (...) { printf("outer"); } }
