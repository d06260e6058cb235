#include <intrin.h>
#include <stdio.h>

struct Guard { ~Guard() { printf(" end"); } };
void step(int n) { if (n == 1) throw n; }

void work(int n) {
  Guard guard;
  step(n);
  char *ebp = (char *)__builtin_frame_address(0);
  char *head = (char *)__readfsdword(0);
  printf("ebp%+d", (int)(head - ebp));
}
int main(int argc, char **) { work(argc + 1); }
