// Throws from each call in turn. No destructor reads its object, so one that runs at the wrong time
// prints the same wherever it runs.
extern "C" int printf(const char *, ...);
template <char Name> struct Guard {
  ~Guard() { printf(" ~%c", Name); }
};
int throw_at;
__declspec(noinline) void step(int site) {
  if (site == throw_at) throw site;
  if (site == -throw_at) throw 'c';
}
extern "C" __declspec(noinline) void scopes() {
  step(1);
  Guard<'a'> a;
  step(2);
  try {
    step(3);
    Guard<'b'> b;
    step(4);
    try { step(5); } catch (char) { printf(" inner"); }
    step(6);
  } catch (int) { printf(" outer"); }
  step(7);
}
int main() {
  for (throw_at = -7; throw_at <= 7; throw_at++) {
    printf("%d:", throw_at);
    try { scopes(); } catch (...) { printf(" escaped"); }
    printf("\n");
  }
}
