// The runtime builds the catch object before it runs the try body's cleanups, so although their
// lifetimes look disjoint, the object and a cleanup's temporary must not share a slot.
extern "C" int printf(const char *, ...);
#define NOINLINE __declspec(noinline)
struct Payload { int words[8]; };
NOINLINE void fill(Payload &payload, int value) noexcept {
  for (int &word : payload.words) word = value++;
}
NOINLINE void show(const char *what, const Payload &payload) noexcept {
  printf("%s %d %d\n", what, payload.words[0], payload.words[7]);
}
NOINLINE void fail(int value) {
  Payload payload;
  fill(payload, value);
  throw payload;
}
struct Noisy {
  __forceinline ~Noisy() {
    Payload temporary;
    fill(temporary, 500);
    show("cleanup", temporary);
  }
};

int main() {
  try {
    Noisy noisy;
    Payload local;
    fill(local, 1);
    show("local", local);
    fail(100);
  } catch (Payload caught) { show("caught", caught); }
}
