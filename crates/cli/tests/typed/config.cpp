#include <exception>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>

void print_exception(const std::exception& e, int level = 0) {
    std::cout << std::string(level * 2, ' ') << "exception: " << e.what() << '\n';
    try {
        std::rethrow_if_nested(e);
    } catch (const std::exception& inner) {
        print_exception(inner, level + 1);
    } catch (...) {
        std::cout << "something else\n";
    }
}

void open_file(const std::string& name) {
    try {
        std::ifstream file(name);
        if (!file.is_open()) throw std::runtime_error("no such file");
    } catch (...) {
        std::throw_with_nested(std::runtime_error("Couldn't open " + name));
    }
}

void load() {
    try { open_file("settings.ini"); }
    catch (...) { std::throw_with_nested(std::logic_error("load() failed")); }
}

int main() {
    try { load(); } catch (const std::exception& e) { print_exception(e); }
}
