// Exceptions that are raised while another is being dealt with, and filters that meddle.
int printf(const char *, ...);
void __stdcall RaiseException(unsigned, unsigned, unsigned, const unsigned *);
#define NOINLINE __declspec(noinline)
#define REPORT(result) (printf("filter %lx\n", _exception_code()), result)
#define CAUGHT(code) __try { code; } __except (REPORT(1)) { printf("caught %lx\n", _exception_code()); }
typedef struct Node { struct Node *next; } Node;

NOINLINE void fail(unsigned code) { RaiseException(code, 0, 0, 0); }
NOINLINE void finally_raises(void) {
  __try {
    __try { fail(1); } __finally { printf("first\n"); fail(2); }
  } __finally { printf("second\n"); }
}
NOINLINE void finally_raises_to_own_frame(void) {
  __try {
    __try { fail(1); } __finally { fail(2); }
  } __except (REPORT(_exception_code() == 2)) { printf("own\n"); }
}
NOINLINE int raising_filter(unsigned code) { if (code == 1) fail(3); return 0; }
NOINLINE void filter_raises(void) { __try { fail(1); } __except (REPORT(raising_filter(_exception_code()))) {} }
NOINLINE void resumes_in_vain(void) {
  __try { RaiseException(5, 1, 0, 0); } __except (REPORT(_exception_code() == 5 ? -1 : 0)) {}
}
NOINLINE int chain_length(void) {
  int length = 0;
  for (Node *node = *(Node * volatile __seg_fs *)0; node != (Node *)-1; node = node->next) length++;
  return length;
}
NOINLINE void guard_is_on_the_chain(void) {
  __try {
    volatile int before = chain_length();
    __try { fail(6); } __except (printf("%d more in a filter\n", chain_length() - before), 1) {
      printf("%d more in the handler\n", chain_length() - before);
    }
  } __finally { printf("done\n"); }
}
int main(void) {
  CAUGHT(finally_raises());
  CAUGHT(finally_raises_to_own_frame());
  CAUGHT(filter_raises());
  CAUGHT(resumes_in_vain());
  guard_is_on_the_chain();
  return 0;
}
