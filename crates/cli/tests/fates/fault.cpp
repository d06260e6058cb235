#include <cstdio>
struct Noisy { const char *name; ~Noisy() { std::printf("~%s ", name); } };
// options: --eh s
int *volatile nowhere;
void load() { if (!nowhere) *nowhere = 1; else throw 1; }
void middle() { Noisy skipped{"skipped"}; load(); }
int main() { __try { middle(); } __except (1) {} }
