#include <exception>
#include <stdio.h>
#include <stdlib.h>

struct Loud {
  char name;
  ~Loud() { printf("~%c ", name); }
};
void stop() { printf("terminate"); exit(3); }
void step(int n) { if (n == 1) throw n; }

void work(int n) {
  Loud a{'a'};
  step(n);
}
int main() {
  std::set_terminate(stop);
  try { work(1); }
  catch (char) { printf("caught "); }
}
