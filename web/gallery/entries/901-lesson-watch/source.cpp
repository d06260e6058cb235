#include <stdio.h>

struct Loud {
  char name;
  ~Loud() { printf("~%c ", name); }
};
void check(int n) { if (n < 0) throw n; }

void work(int n) {
  Loud a{'a'};
  check(n);
  printf("done ");
}
int main() {
  try {
    work(-1);
  } catch (int) {
    printf("caught ");
  }
}
