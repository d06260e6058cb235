#include <stdio.h>

void fail() { throw 'x'; }

int main() {
  try {
    fail();
  } catch (int) {
    printf("int");
  } catch (const char &) {
    printf("char");
  } catch (...) {
    printf("anything");
  }
}
