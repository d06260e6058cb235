struct _EXCEPTION_POINTERS { unsigned *record, *context; };
typedef _EXCEPTION_POINTERS *Pointers;
typedef int jmp_buf[16];
extern "C" {
int printf(const char *, ...);
int _setjmp(jmp_buf);
void longjmp(jmp_buf, int);
int __uncaught_exceptions();
unsigned **__current_exception();
void *set_terminate(void (*)());
void *_set_se_translator(void (*)(unsigned, Pointers));
void __stdcall RaiseException(unsigned, unsigned, unsigned, const unsigned *);
void *__stdcall AddVectoredExceptionHandler(unsigned, long(__stdcall *)(Pointers));
void *__stdcall SetUnhandledExceptionFilter(long(__stdcall *)(Pointers));
}
#define NOINLINE __declspec(noinline)

unsigned dice, troubles_left, thrown;
int *volatile nowhere;

NOINLINE unsigned roll(unsigned sides) {
  dice = dice * 1664525 + 1013904223;
  return (dice >> 12) % sides;
}
// A lap has only so many troubles, or a filter that faults would do so for ever.
NOINLINE bool trouble(unsigned odds) { return troubles_left && !roll(odds) && troubles_left--; }

NOINLINE void mishap(unsigned odds);

struct Base {
  unsigned id = ++thrown;
  Base() {}
  Base(const Base &from) : id(from.id + 100) { printf("copy%u ", id); mishap(60); }
  ~Base() noexcept(false) { printf("~e%u ", id); mishap(60); }
};
struct Derived : Base {};

// What may go wrong where it is fatal more often than not.
NOINLINE void mishap(unsigned odds) {
  if (!trouble(odds)) return;
  printf("oops ");
  if (!roll(4)) throw 0;
  *nowhere = 0;
}

// It prints no member, since a wrong state can destroy one that was never made.
template <int site> struct Local {
  NOINLINE ~Local() noexcept(false) { printf("~%d/%d ", site, __uncaught_exceptions()); mishap(25); }
};

// A filter must not go on after an exception of its own, which has replaced its frame's pointers.
NOINLINE void step(int site, int *jump, bool in_filter = false) {
  if (!trouble(3)) return;
  unsigned kind = roll(14);
  printf("%d!%u ", site, kind);
  switch (kind) {
  case 0: case 1: throw (int)++thrown;
  case 2: case 3: throw Base();
  case 4: case 5: case 6: throw Derived();
  case 7: case 8: *nowhere = 0; return;
  case 9: if (!in_filter) RaiseException(0xE0000001, roll(2), 0, 0); return;
  case 10: if (!roll(3)) __debugbreak(); return;
  case 11: if (*__current_exception() || !roll(4)) throw; return;
  default: if (jump) longjmp(jump, 1);
  }
}

NOINLINE int filter(int site, void *pointers) {
  unsigned *record = ((Pointers)pointers)->record;
  printf("%d?%x/%x ", site, record[0], record[1]);
  return trouble(8) ? -1 : roll(2);
}

void translator(unsigned code, Pointers) {
  Local<0> local;
  printf("translator:%x ", code);
  switch (roll(6)) {
  case 0: return mishap(3);
  case 1: case 2: throw (int)++thrown;
  default: throw Derived();
  }
}

template <int rank> long __stdcall vectored(Pointers pointers) {
  printf("vectored%d:%x ", rank, pointers->record[0]);
  return pointers->record[0] == 0xE0000001 && trouble(4) ? -1 : 0;
}

long __stdcall last_filter(Pointers pointers) {
  printf("last:%x ", pointers->record[0]);
  troubles_left = 0;
  return 1;
}

void last_words() { printf("terminate"); }
