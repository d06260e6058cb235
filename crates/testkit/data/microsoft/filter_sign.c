int printf(const char *, ...);
void __stdcall RaiseException(unsigned, unsigned, unsigned, const unsigned *);
int main() {
  __try { RaiseException(1, 0, 0, 0); printf("resumed "); } __except (-5) {}
  __try { RaiseException(1, 0, 0, 0); } __except (5) { printf("handled "); }
}
