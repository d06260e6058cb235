#include <cstdio>
struct Noisy { const char *name; ~Noisy() { std::printf("~%s ", name); } };
// options: --switch store:work#3
void step(int n) { if (n == 2) throw n; }
void work() { Noisy first{"first"}; step(1); Noisy second{"second"}; step(2); }
int main() { try { work(); } catch (int) {} }
