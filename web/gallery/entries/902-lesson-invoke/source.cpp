#include <stdio.h>

struct Loud {
  char name;
  ~Loud() { printf("~%c ", name); }
};
void step(int n) { if (n == 1) throw n; }

void work(int n) {
  Loud outer{'o'};
  step(n);
  Loud inner{'i'};
  step(n + 1);
}
int main() {
  try { work(0); }
  catch (int) { printf("caught"); }
}
