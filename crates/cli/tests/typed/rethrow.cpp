#include <cstdio>
#include <cstring>
#include <new>
#include <stdexcept>

struct Trace {
    char name[16];
    Trace(const char* n) { std::strncpy(name, n, sizeof name); std::printf("enter %s\n", name); }
    ~Trace() { std::printf("leave %s\n", name); }
};

int translate() noexcept {
    try { throw; }
    catch (const std::bad_alloc&) { return 1; }
    catch (const std::overflow_error& e) { std::printf("%s\n", e.what()); return 2; }
    catch (double d) { std::printf("%5.2f %e %g\n", d, d, d * 1e9); return 3; }
    catch (...) { return -1; }
}

void inner(int kind) {
    Trace t(__func__);
    switch (kind) {
    case 0: throw std::bad_alloc();
    case 1: throw std::overflow_error("too much");
    case 2: throw 0.125;
    default: throw 'x';
    }
}

int main() {
    for (int kind = 0; kind < 4; ++kind) {
        try { inner(kind); } catch (...) { std::printf("code %d\n", translate()); }
    }
}
