#include <stdio.h>

void fail() { throw 1; }
void fail_again() { throw 'x'; }

int main() {
  try {
    try {
      fail();
    } catch (int) {
      printf("first ");
      fail_again();
    } catch (char) {
      printf("sibling ");
    }
  } catch (char) {
    printf("outer ");
  }
}
