// flags: -fasync-exceptions
extern "C" int printf(const char *, ...);
struct L { const char *n; ~L() { printf("~%s ", n); } };
int *volatile nowhere;
// Clang ends a catch with a marker that names the scope of `a`, which must stay open.
void work() {
  L a{"a"};
  try { throw 1; } catch (int) { L b{"b"}; }
  try { *nowhere = 1; } catch (...) { L c{"c"}; *nowhere = 2; }
}
int main() { try { work(); } catch (...) { printf("outer"); } }
