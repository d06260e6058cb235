#include <cstdio>
struct Noisy { const char *name; ~Noisy() { std::printf("~%s ", name); } };
#include <string>
struct Base { int n = 0; ~Base() { std::puts("~Base"); } };
struct Derived : Base { std::string text = "long enough to be on the heap"; };
int main() {
  Derived whole;
  Base *base = new Derived;
  delete base;
  for (int i = 0; i < 3; i++) new int[4];
}
