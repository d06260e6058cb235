#include <cstdio>

struct LastError {
    int code = 0;
    LastError() { std::puts("made"); }
    ~LastError() { std::printf("dropped with %d\n", code); }
};
thread_local LastError last;

int main() {
    try { throw 4; } catch (int code) { last.code = code; }
}
