struct Guard { Guard(); Guard(int); ~Guard(); };
void step(int);
bool ask();
int use(const Guard&, const Guard&);
#include "guarded.h"

void one_line() { Guard a; step(1); Guard b; step(2); }

struct Pair {
  Guard first, second;
  Pair() : first(1),
           second(2) {
    step(1);
  }
};

void loops(int n)
{
  try
  {
    // A comment.
    for (int i = 0; i < n; i++) {
      Guard each;
      if (ask()) continue;
      step(i);
    }
    use(Guard(1),
        Guard(2));
  }
  catch (int)
  {
    Guard inner;
    step(3);
    throw;
  }
  catch (...) {
  }
  step(4);
}

template <class T> void twice() {
  Guard guard;
  T copy = T();
  step(5);
}

int faults(int *p) {
	__try {
		__try {
			step(6);
		} __finally {
			step(7);
		}
	} __except (ask()) {
		step(8);
	}
	return ask();
}

void promises() noexcept {
  step(9);
  step(10);
}

void merged(int n) {
  Guard guard;
  if (n)
    step(11);
  else
    step(11);
}

int main() {
  Pair pair;
  auto lambda = [&] {
    Guard local;
    step(12);
  };
  lambda();
  twice<int>();
  twice<Guard>();
  in_header();
#include "statement.h"
}

int returned() {
  try {
    return ask();
  } catch (int) {
    throw;
  }
}

void whole() try {
  step(1);
} catch (...) {
  throw;
}

void turns() {
  for (int i = 0; i < 3; i++) {
    Guard tmp;
    step(i);
  }
}

void arrays() {
  Guard row[3];
  static Guard once;
  step(1);
}

int either(bool which) {
  return which ? use(Guard(1), Guard(2)) : 0;
}
