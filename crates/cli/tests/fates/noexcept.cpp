#include <cstdio>
struct Noisy { const char *name; ~Noisy() { std::printf("~%s ", name); } };
void fail() { Noisy inner{"inner"}; throw 1; }
void promise() noexcept { fail(); }
int main() { try { Noisy outer{"outer"}; promise(); } catch (int) {} }
