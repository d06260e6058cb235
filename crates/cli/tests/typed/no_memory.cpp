#include <cstdlib>
#include <iostream>
#include <new>

void handler() {
    std::cout << "Allocation failed, giving up\n";
    std::set_new_handler(nullptr);
}

int main() {
    volatile std::size_t huge = static_cast<std::size_t>(-1) / 2 - 4096;
    char* volatile quiet = new (std::nothrow) char[huge];
    std::cout << (quiet == nullptr ? "null" : "got it") << '\n';
    void* volatile raw = std::malloc(huge);
    std::cout << (raw ? "got it" : "null again") << '\n';
    std::set_new_handler(handler);
    try {
        quiet = new char[huge];
    } catch (const std::exception& e) {
        std::cout << "bad_alloc " << (dynamic_cast<const std::bad_alloc*>(&e) != nullptr) << ' ' << (e.what()[0] != 0) << '\n';
    }
}
