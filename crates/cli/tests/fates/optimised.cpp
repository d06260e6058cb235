#include <cstdio>
struct Noisy { const char *name; ~Noisy() { std::printf("~%s ", name); } };
// options: -O 2
struct Part { Part() { std::puts("made"); } __declspec(noinline) ~Part(); };
Part::~Part() { std::puts("gone"); }
int main() { Part part; }
