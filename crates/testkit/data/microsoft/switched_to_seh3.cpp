// switch: seh3
extern "C" int printf(const char *, ...);
extern "C" int __uncaught_exceptions();
struct Loud { int id; ~Loud() { printf("~%d ", id); } };
void fail() { throw 7; }
void dies_early() { try { Loud local{1}; throw Loud{2}; } catch (Loud &) { printf("caught "); } }
void rethrows() {
  try { try { fail(); } catch (int) { printf("inner "); throw; } }
  catch (int) { printf("outer "); } catch (...) { printf("any "); }
}
int main() { dies_early(); rethrows(); printf("%d", __uncaught_exceptions()); }
