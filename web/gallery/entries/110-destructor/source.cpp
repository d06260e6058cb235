struct Guard { ~Guard(); };
void step();

void work() {
  Guard guard;
  step();
}
