#include <iostream>
#include <stdexcept>
#include <random>
#include <chrono>
int attempt(int n) { if (n < 3) throw std::runtime_error("timeout"); return n; }
int main() {
    std::mt19937 gen(42); std::cout << gen() << " "; for (int i = 0; i < 700; i++) gen(); std::cout << gen() << "\n"; std::uniform_int_distribution<int> jitter(1, 5);
    for (int i = 1;; ++i) {
        try { std::cout << attempt(i) << "\n"; break; }
        catch (const std::exception& e) { std::cout << "retry: " << e.what() << "\n"; (void)std::chrono::milliseconds(jitter(gen)); }
    }
}
