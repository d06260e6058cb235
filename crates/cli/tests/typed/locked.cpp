#include <cerrno>
#include <cstdio>
#include <iostream>
#include <memory>
#include <mutex>
#include <system_error>

std::mutex m;

void read_config(const char* path) {
    std::lock_guard<std::mutex> lock(m);
    std::unique_ptr<FILE, decltype(&fclose)> file(fopen(path, "r"), &fclose);
    if (file == nullptr) throw std::system_error(errno, std::generic_category(), path);
}

int main() {
    try {
        read_config("absent.conf");
    } catch (const std::system_error& e) {
        std::cout << e.code().value() << " " << (e.code() == std::errc::no_such_file_or_directory) << "\n";
    }
    std::cout << (m.try_lock() ? "unlocked" : "still locked") << std::endl;
    m.unlock();
}
