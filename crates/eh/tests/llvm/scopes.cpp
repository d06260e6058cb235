void step(int);
struct Guard { Guard(int); ~Guard(); int id; };
struct Plain { ~Plain(); };
struct Error {};
struct Base { Base(); ~Base(); int id; };
void use(const Guard&);
void take(Guard, Guard);
int filter();

struct Both : Base {
    Guard first;
    Guard second;
    Both();
};
Both::Both()
    : first(1),
      second(2) {
    step(1);
}

void work() {
    Guard outer(1);
    try
    {
        int number = 1;  // }

        Guard inner(2);
        Plain plain;
        step(number);
        use(Guard(3));
        new Guard(4);
        Guard many[2] = {1, 2};
        take(1, 2);
    }
    catch (Error&) {
        Guard inner(3);
        step(2);
    }
    catch (...) {
        step(3);
    }
    try { step(1);
    } catch (int) {}
}

void by_value(Guard given) { step(1); }

void quiet() noexcept { step(4); }

void structured() {
    __try {
        __try
        {
            step(1);
        }
        __finally {
            step(2);
        }
    }
    __except (filter()) {
        step(3);
    }
}
