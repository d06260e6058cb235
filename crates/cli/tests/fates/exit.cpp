#include <cstdio>
struct Noisy { const char *name; ~Noisy() { std::printf("~%s ", name); } };
#include <cstdlib>
Noisy global{"global"};
void step() { if (!global.name) throw 1; }
int main() { Noisy local{"local"}; step(); std::exit(0); }
