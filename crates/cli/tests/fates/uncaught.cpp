#include <cstdio>
struct Noisy { const char *name; ~Noisy() { std::printf("~%s ", name); } };
void fail() { Noisy inner{"inner"}; throw 1; }
int main() { Noisy outer{"outer"}; fail(); }
