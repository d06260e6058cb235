#include <stdio.h>

struct Part {
  char name;
  Part(char name) : name(name) {
    if (name == 'c') throw name;
  }
  ~Part() { printf("~%c ", name); }
};
void build(char last) {
  Part a('a');
  Part *b = new Part('b');
  Part c(last);
  delete b;
}
int main() {
  try { build('c'); }
  catch (char) { printf("caught"); }
}
