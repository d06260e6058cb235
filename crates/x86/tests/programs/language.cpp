// What ordinary programs need besides exceptions: thread-locals, guarded statics, global
// constructors, reference counts, thunks, objects by value, bit-fields and computed jumps.
extern "C" int printf(const char *, ...);
extern "C" __declspec(dllimport) int puts(const char *);
#define NOINLINE __declspec(noinline)

struct Announce {
  int value;
  Announce(int v) : value(v) { printf("constructed %d\n", v); }
  ~Announce() { printf("destroyed %d\n", value); }
};
Announce global(1);
__attribute__((constructor(101))) static void early() { puts("early"); }
__declspec(thread) int counters[4] = {1, 2, 3, 4};
__declspec(thread) long long wide_counter;
NOINLINE int guarded(int v) {
  static Announce once(v);
  return once.value;
}

struct Shared {
  long count = 1;
  NOINLINE void retain() { __atomic_fetch_add(&count, 1, __ATOMIC_RELAXED); }
  NOINLINE bool release() { return __atomic_sub_fetch(&count, 1, __ATOMIC_ACQ_REL) == 0; }
};

// Pointers to virtual members and second bases need `musttail` thunks, one of them variadic.
struct Left { virtual int left(int a, int b) { return a - b; } int pad = 3; };
struct Right {
  virtual int right(Announce by_value, double x) = 0;
  virtual int __fastcall quick(int a, int b) = 0;
  virtual int many(int count, ...) = 0;
};
struct Other {
  virtual int right(Announce by_value, double x) = 0;
  virtual int many(int count, ...) = 0;
};
struct Both : Left, Right, Other {
  int right(Announce by_value, double x) override { return by_value.value + (int)x + pad; }
  int __fastcall quick(int a, int b) override { return a * 10 + b + pad; }
  int many(int count, ...) override {
    __builtin_va_list args;
    __builtin_va_start(args, count);
    return __builtin_va_arg(args, int) + count + pad;
  }
};
NOINLINE int count_down(int n, int a, int b) {
  if (n == 0) return a * 1000 + b;
  [[clang::musttail]] return count_down(n - 1, b, a + 1);
}
NOINLINE int __stdcall swapped(int a, int b) { return a * 100 + b; }
NOINLINE int __stdcall swap(int a, int b) { [[clang::musttail]] return swapped(b, a); }

struct Odd { char bytes[7]; };
struct Large { int words[2000]; };
NOINLINE int by_value(Odd odd, Large large, char last) { return odd.bytes[6] + large.words[1999] + last; }
NOINLINE int __attribute__((regparm(3))) probed(int a, int b, int c) {
  volatile char room[20000];
  room[0] = a, room[19999] = b;
  return room[0] * 100 + room[19999] * 10 + c;
}
struct __attribute__((packed)) Fields { int a : 3; unsigned b : 20; long long c : 37; };
NOINLINE void bump(Fields &fields) { fields.a--, fields.b += 5, fields.c *= -3; }

NOINLINE int interpret(const char *code) {
  static void *const table[] = {&&stop, &&add, &&twice};
  int total = 0;
  goto *table[*code++];
add:
  total += 3;
  goto *table[*code++];
twice:
  total *= 2;
  goto *table[*code++];
stop:
  return total;
}

int main() {
  for (int i = 0; i < 4; i++) wide_counter += (long long)counters[i]++ << 31;
  printf("%lld %d\n", wide_counter, counters[3]);
  int first = guarded(2);
  printf("%d %d\n", first, guarded(3));
  Shared shared;
  shared.retain();
  bool early_release = shared.release();
  printf("%d %d\n", early_release, shared.release());

  Both both;
  Other *volatile other = &both;
  auto volatile left = &Left::left;
  auto volatile quick = &Right::quick;
  printf("%d %d\n", (both.*left)(9, 2), (both.*quick)(4, 5));
  printf("%d %d\n", other->right(Announce(4), 2.5), other->many(1, 50));
  printf("%d %d\n", count_down(300001, 0, 0), swap(1, 2));

  static Large large;
  large.words[1999] = 70;
  printf("%d %d\n", by_value({{1, 2, 3, 4, 5, 6, 7}}, large, 100), probed(1, 2, 3));
  Fields fields = {-3, 0xFFFFF, 1LL << 33};
  bump(fields);
  printf("%d %u %lld\n", fields.a, fields.b, fields.c);
  printf("%d\n", interpret("\1\2\1\2\2"));
}
