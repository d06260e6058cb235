#include <cstdio>
struct Noisy { const char *name; ~Noisy() { std::printf("~%s ", name); } };
#include <vector>
struct A { virtual ~A() {} int a = 1; };
struct B { virtual ~B() {} int b = 2; };
struct Both : A, B {};
struct Shared : virtual A { ~Shared() override {} };
struct Delegates { Delegates(int) {} Delegates() : Delegates(1) { throw Noisy{"thrown"}; } ~Delegates() {} };
Noisy make() { Noisy made{"made"}; std::printf("making "); return made; }
void take(Noisy) {}
int main() {
  delete static_cast<B *>(new Both);
  delete static_cast<A *>(new Shared);
  try { Delegates delegates; } catch (Noisy copy) {}
  for (int i = 0; i < 2; i++) take(make());
  std::vector<Both> many(3);
  many.resize(9);
  Both several[2];
  delete[] new Both[2];
}
