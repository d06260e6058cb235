void step(int);
void tidy(void);

void work(void) {
  __try {
    __try {
      step(1);
    } __finally {
      tidy();
    }
    step(2);
  } __except (1) {
    step(3);
  }
}
