extern "C" int printf(const char *, ...);
struct L { const char *n; ~L() { printf("~%s ", n); } };
void fail() { throw 1; }
void again() { throw; }
void fault() { if (printf("") < 0) throw 0; *(volatile int *)0 = 0; }
void interrupt() { __try { again(); } __finally { fault(); } }
void rethrows() { L l{"rethrows"}; try { fail(); } catch (int) { interrupt(); } }
void faults() { L l{"faults"}; fault(); }
void attempt(void (*f)()) { __try { f(); } __except (1) { printf("except\n"); } }
int main() { attempt(faults); attempt(rethrows); attempt(faults); }
