#include <cstdio>
#include <fstream>
#include <iostream>
#include <string>

void write_log() {
    std::ofstream out("log.txt");
    out << "apples " << 3 << std::endl << "pears " << 4.5 << "\n";
    throw std::runtime_error("interrupted");
}

int main() {
    try { write_log(); } catch (const std::exception& e) { std::cout << e.what() << std::endl; }

    std::ifstream in;
    in.exceptions(std::ifstream::failbit | std::ifstream::badbit);
    try {
        in.open("log.txt");
        in.seekg(0, std::ios::end);
        std::cout << "empty: " << (in.tellg() == 0) << "\n";
        in.seekg(0);
        std::string name;
        double amount;
        while (true) { in >> name >> amount; std::cout << name << "=" << amount << "\n"; }
    } catch (const std::ifstream::failure&) {
        std::cout << "stopped, eof " << in.eof() << "\n";
    }
    in.clear();
    in.close();
    std::remove("log.txt");
    try { in.open("log.txt"); } catch (const std::ios_base::failure&) { std::cout << "gone\n"; }
}
