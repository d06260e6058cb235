#include <intrin.h>
#include <stdio.h>

struct Record { Record *next; void *handler; };

void report(const char *who) {
  static Record *first;
  auto *record = (Record *)__readfsdword(0);
  if (!first) first = record;
  int added = 0;
  for (; record != first; record = record->next)
    added++;
  if (printf("%s+%d ", who, added) < 0)
    throw 0;
}
void plain() { report("plain"); }
void guarded() {
  try { plain(); } catch (int) {}
}
int main() {
  report("main");
  guarded();
  report("main");
}
