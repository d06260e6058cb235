void recover();

void f(int *p) {
  try {
    *p = 1; // Under /EHa catch (...) should take this fault, but does not.
  } catch (...) {
    recover();
  }
}
