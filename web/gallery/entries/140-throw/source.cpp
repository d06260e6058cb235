extern "C" int printf(const char *, ...);

struct Noisy {
  ~Noisy() { printf("destroyed\n"); }
};

void fail(int code) {
  if (code) throw code;
}

void inner() {
  Noisy noisy;
  fail(42);
}

int main() {
  try {
    inner();
  } catch (int code) {
    printf("caught %d\n", code);
  }
}
