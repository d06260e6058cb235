struct Guard { ~Guard(); };
void step(int);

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
