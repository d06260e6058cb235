struct Guard { Guard(); ~Guard(); };
void step(int);

int work(int n) {
  Guard outer;
  try {
    Guard inner;
    step(n);
    step(n + 1);
  } catch (int code) {
    return code;
  }
  step(0);
  return 0;
}
