#include <iostream>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>

enum class Code { Missing = 1, Short };
struct StockError { Code code; std::string item; };

std::unordered_map<std::string, int> stock{{"nut", 10}, {"bolt", 2}};

std::tuple<std::string, int> take(const std::string& item, int n) {
    if (!stock.count(item)) throw StockError{Code::Missing, item};
    if (stock[item] < n) throw StockError{Code::Short, item};
    return std::make_tuple(item, stock[item] -= n);
}

int main() {
    std::map<std::string, int> order;
    order["nut"] = 4;
    order.insert(std::make_pair("bolt", 3));
    order.emplace("gear", 1);
    std::multimap<int, std::string> failures;
    for (const auto& [item, n] : order) {
        try {
            auto [name, left] = take(item, n);
            std::cout << name << ": " << left << " left\n";
        } catch (const StockError& e) {
            failures.insert({static_cast<int>(e.code), e.item});
        }
    }
    for (std::map<std::string, int>::reverse_iterator it = order.rbegin(); it != order.rend(); ++it) std::cout << it->first << ' ';
    for (auto& f : failures) std::cout << "\n" << f.first << " " << f.second;
    std::set<int> sizes{3, 1, 3, 2};
    std::cout << "\n" << sizes.size() << " " << *sizes.begin() << std::endl;
}
