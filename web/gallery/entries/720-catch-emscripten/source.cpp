extern "C" int puts(const char *);

struct Guard { ~Guard() { puts("destroyed"); } };
void step(int n) { if (n == 2) throw n; }

int work() {
  try {
    Guard guard;
    step(1);
    step(2);
    step(3);
  } catch (int code) {
    return code;
  }
  return 0;
}
int main() { work(); }
