#include <stdio.h>

struct Loud {
  char name;
  ~Loud() { printf("~%c ", name); }
};
void step(int n) { if (n == 2) throw n; }

void work(int n) {
  Loud a{'a'};
  step(n);
  Loud b{'b'};
  step(n + 1);
  Loud c{'c'};
  step(n + 2);
}
int main() {
  try { work(1); }
  catch (int) { printf("caught"); }
}
