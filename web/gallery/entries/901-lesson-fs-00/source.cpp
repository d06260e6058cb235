extern "C" int printf(const char *, ...);
struct Node { Node *next; void *handler; };
extern "C" unsigned long
__readfsdword(unsigned long);

void report(const char *who) {
  static Node *first;
  Node *node = (Node *)__readfsdword(0);
  if (!first) first = node;
  int added = 0;
  for (; node != first; node = node->next)
    added++;
  if (printf("%s+%d ", who, added) < 0)
    throw 0;
}
void plain() { report("plain"); }
void guarded() {
  try { plain(); } catch (int) {}
}
int main() {
  report("main"); guarded(); report("main");
}
