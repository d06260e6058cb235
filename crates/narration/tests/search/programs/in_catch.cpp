struct Guard { Guard(); ~Guard(); };
struct Failure { int code; const char *where; };
bool may_retry();
void step(int);
void attempt(int tries) {
  try {
    if (tries == 33) { Guard g; step(1); }
  } catch (int number) {
    if (number == 5) { Guard a; step(2); }
  } catch (const Failure &failure) {
    if (failure.code == 503 && may_retry()) {
      try { step(3); } catch (...) { if (*failure.where == 'x') step(4); }
    }
  }
}
