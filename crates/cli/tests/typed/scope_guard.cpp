#include <exception>
#include <functional>
#include <iostream>
#include <list>
#include <utility>

template <class F> class OnFailure {
    F undo;
    int pending = std::uncaught_exceptions();
public:
    explicit OnFailure(F f) : undo(std::move(f)) {}
    ~OnFailure() noexcept { if (std::uncaught_exceptions() > pending) undo(); }
};

std::list<int> ledger;

void add(int x, std::function<void(int)> check) {
    ledger.push_back(x);
    OnFailure guard([&] { ledger.pop_back(); std::cout << "undid " << x << "\n"; });
    check(x);
}

void at_most(int limit, int x) { if (x > limit) throw std::range_error("too big"); }

int main() {
    using namespace std::placeholders;
    for (int x : {5, 50, 7}) {
        try { add(x, std::bind(at_most, 10, _1)); } catch (const std::range_error& e) { std::cout << e.what() << "\n"; }
    }
    try { add(1, nullptr); } catch (const std::bad_function_call&) { std::cout << "no check\n"; }
    ledger.reverse();
    for (int x : ledger) std::cout << x << ' ';
    std::cout << std::endl;
}
