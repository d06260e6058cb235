#include <stdio.h>

void fail() { throw 1; }

void by_value() {
  try { fail(); }
  catch (int n) { n += 10; throw; }
}
void by_reference() {
  try { by_value(); }
  catch (int &n) { n += 100; throw; }
}
int main() {
  try { by_reference(); }
  catch (int n) { printf("%d", n); }
}
