// flags: -fasync-exceptions
extern "C" int printf(const char *, ...);
struct L { const char *n; ~L() { printf("~%s ", n); } };
int *volatile nowhere;
// Clang ends the array with a marker that names the scope of `a`, which must stay open.
void work(int n) { L a{"a"}; { int cells[n]; cells[0] = 1; } *nowhere = 1; }
int main() { try { work(4); } catch (...) { printf("outer"); } }
