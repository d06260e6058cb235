struct Guard { Guard(); ~Guard(); };
struct Node { Node *next; int key; };
bool more();
int token();
void step(int);
void walk(Node *list, int count) {
  Guard g;
  for (Node *node = list; node; node = node->next)
    if (node != list && node->key == 12) { Guard a; step(1); }
  for (int i = 0; i < count; i++)
    if (i == 3) step(2);
  while (more()) {
    if (token() == '(' && token() == ')') step(3);
  }
}
