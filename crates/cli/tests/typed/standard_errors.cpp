#include <any>
#include <array>
#include <bitset>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

template <class E, class F> void expect(const char* name, F f) {
    try { f(); std::cout << "no " << name << "\n"; }
    catch (const E&) { std::cout << name << "\n"; }
}

int main() {
    expect<std::out_of_range>("substr", [] { (void)std::string("abc").substr(10); });
    expect<std::out_of_range>("array", [] { std::array<int, 3> a{1, 2, 3}; a.at(3) = 1; });
    expect<std::out_of_range>("stoi", [] { std::stoi("99999999999"); });
    expect<std::length_error>("resize", [] { std::vector<int> v; v.resize(v.max_size() + 1); });
    expect<std::length_error>("reserve", [] { std::string s; s.reserve(s.max_size() + 1); });
    expect<std::invalid_argument>("bitset", [] { std::bitset<5> b(std::string("01234")); });
    expect<std::bad_optional_access>("optional", [] { std::optional<int> o; o.value(); });
    expect<std::bad_variant_access>("variant", [] { std::variant<int, std::string> v = "x"; std::get<int>(v); });
    expect<std::bad_any_cast>("any", [] { std::any a = 1; std::any_cast<double>(a); });
    expect<std::bad_weak_ptr>("weak", [] { std::weak_ptr<int> w = std::make_shared<int>(1); std::shared_ptr<int> p(w); });
}
