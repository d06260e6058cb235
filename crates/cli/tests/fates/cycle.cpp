#include <memory>
struct Node { std::shared_ptr<Node> other; Node() {} };
void link() {
  auto a = std::make_shared<Node>();
  a->other = a;
  throw 1;
}
int main() { try { link(); } catch (int) {} }
