struct Guard { ~Guard(); };
void step(int);

void work() {
  try {
    step(1);
    Guard guard;
    step(2);
  } catch (...) {
    step(4);
  }
  step(3);
}
