#include <string>
struct Part { Part() {} ~Part() {} };
struct Node { std::string name; Node *next; };
Part *make(bool fails) { if (fails) throw 1; return new Part; }
void use() {
  Part *skipped = make(false);
  make(true);
  delete skipped;
}
int main() {
  Node *node = new Node{"Ann", nullptr};
  try { use(); } catch (int) {}
}
