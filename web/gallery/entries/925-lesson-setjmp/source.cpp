#include <setjmp.h>
#include <stdio.h>

struct Loud {
  char name;
  ~Loud() { printf("~%c ", name); }
};
jmp_buf target;
void jump() { longjmp(target, 1); }

int main() {
  Loud a{'a'};
  if (setjmp(target) == 0) {
    Loud b{'b'};
    jump();
  }
  printf("back ");
}
