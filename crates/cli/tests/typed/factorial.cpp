#include <iostream>
#include <climits>
#include <cstdint>
#include <chrono>
using namespace std;

#define FAIL(text) throw Error(text, __LINE__)

class Error {
    const char* text; int line;
public:
    Error(const char* t, int l) : text(t), line(l) {}
    friend ostream& operator<<(ostream& out, const Error& e) { return out << e.text << " on line " << e.line; }
};

uint64_t factorial(int n) {
    if (n < 0) FAIL("negative");
    if (n == 0) return 1;
    uint64_t below = factorial(n - 1);
    if (below > ULLONG_MAX / n) FAIL("overflow");
    return n * below;
}

int main() {
    auto start = chrono::steady_clock::now();
    int inputs[] = {5, 20, 21, -1};
    for (int n : inputs) {
        try { auto f = factorial(n); cout << n << "! = " << f << " = 0x" << hex << uppercase << f << dec << endl; }
        catch (Error e) { cout << e << endl; }
    }
    auto took = chrono::duration_cast<chrono::microseconds>(chrono::steady_clock::now() - start);
    cout << (took.count() >= 0) << endl;
}
