// One local is destroyed before the rethrow finds no catch block.
#include <cstdio>
struct Lock { ~Lock() { std::puts("unlock"); } };
void save() {
  try {
    throw "disk full";
  } catch (const char*) {
    Lock log;
    throw;
  }
}
int main() {
  Lock top;
  save();
}
