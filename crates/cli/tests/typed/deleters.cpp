#include <iostream>
#include <memory>
#include <string>
#include <vector>
#include <functional>
#include <map>
#include <sstream>
struct Conn { int id; };
int main() {
    auto closer = [](Conn* c) { std::cout << "close " << c->id << " \n"; delete c; };
    try {
        std::unique_ptr<Conn, decltype(closer)> c(new Conn{1}, closer);
        std::unique_ptr<Conn, std::function<void(Conn*)>> d(new Conn{2}, closer);
        std::shared_ptr<void> guard(nullptr, [](void*) { std::cout << "guard\n"; });
        std::shared_ptr<Conn> e(new Conn{3}, closer);
        auto buf = std::make_unique<int[]>(5);
        buf[2] = 4;
        std::unique_ptr<char[]> raw(new char[3]);
        std::map<std::string, std::unique_ptr<Conn>> pool;
        pool["a"] = std::make_unique<Conn>(Conn{7});
        pool.emplace("b", std::make_unique<Conn>());
        pool.insert(std::make_pair("c", std::make_unique<Conn>()));
        std::shared_ptr<Conn> none;
        std::ostringstream() << none; std::cout << (none.get() == nullptr) << pool.size() << buf[2] << "\n";
        throw std::string("fail");
    } catch (const std::string& s) { std::cout << s << std::endl; }
}
