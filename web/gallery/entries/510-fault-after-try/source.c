void step(void);
void recover(void);

void f(int *p) {
  __try {
    step();
  } __except (1) {
    recover();
  }
  *p = 1; // Outside the __try, yet a fault here runs recover().
}
