void lock(void), unlock(void);
void update(void), report(void);

void locked_update(void) {
  __try {
    lock();
    __try {
      update();
    } __finally {
      unlock();
    }
  } __except (1) {
    report();
  }
}
