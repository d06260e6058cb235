// eh: a
#include <Windows.h>
#include <eh.h>
#include <iostream>
#include <exception>

class SE_Exception : public std::exception {
    const unsigned int code;
public:
    SE_Exception(unsigned int n) noexcept : code{n} {}
    unsigned int getSeNumber() const noexcept { return code; }
    const char* what() const override { return "structured"; }
};

class ScopedTranslator {
    const _se_translator_function old;
public:
    ScopedTranslator(_se_translator_function f) noexcept : old{_set_se_translator(f)} {}
    ~ScopedTranslator() noexcept { _set_se_translator(old); }
};

void Crash() {
    __try { int* p = nullptr; *p = 13; }
    __finally { std::cout << "In finally" << std::endl; }
}

int main() {
    ScopedTranslator scoped{[](unsigned int u, EXCEPTION_POINTERS*) { throw SE_Exception(u); }};
    try {
        Crash();
    } catch (const SE_Exception& e) {
        std::cout << e.what() << " 0x" << std::hex << e.getSeNumber() << std::endl;
    }
    std::wcout << L"done" << std::endl;
}
