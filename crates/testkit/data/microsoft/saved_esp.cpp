extern "C" int printf(const char *, ...);
void fail(int value) { throw value; }
char *depth() { return (char *)__builtin_frame_address(0); }
int main() {
  char *before = depth();
  try { try { fail(1); } catch (int) { fail(2); } } catch (int) {}
  try { try { fail(1); } catch (int) { throw; } } catch (int) {}
  printf("%d", before - depth());
}
