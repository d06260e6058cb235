#include <iostream>
#include <memory>
#include <string>

struct Noisy {
    std::string name;
    Noisy(std::string n) : name(std::move(n)) {
        if (name == "engine") throw std::runtime_error("cannot build " + name);
        std::cout << "+" << name << '\n';
    }
    ~Noisy() { std::cout << "-" << name << '\n'; }
};

class Car : Noisy {
    std::unique_ptr<Noisy> wheel;
    Noisy engine;
public:
    Car() try : Noisy("base"), wheel(new Noisy("wheel")), engine("engine") {
        std::cout << "never\n";
    } catch (const std::exception& e) {
        std::cout << "function-try-block: " << e.what() << '\n';
    }
};

int main() {
    try { Car car; } catch (const std::exception& e) { std::cout << "main: " << e.what() << '\n'; }
    try { Noisy* parts = new Noisy[3]{{"a"}, {"b"}, {"engine"}}; delete[] parts; }
    catch (...) { std::cout << "array abandoned\n"; }
}
