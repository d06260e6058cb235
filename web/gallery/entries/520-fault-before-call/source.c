void step(void);
void recover(void);

void f(int *p) {
  __try {
    *p = 1; // Inside the __try, yet a fault here is not caught.
    step();
  } __except (1) {
    recover();
  }
}
