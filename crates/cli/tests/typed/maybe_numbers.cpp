#include <iostream>
#include <optional>
#include <string>
#include <array>
#include <algorithm>
#include <utility>
std::optional<int> parse(const std::string& s) noexcept { try { return std::stoi(s); } catch (...) { return {}; } }
std::pair<bool, std::string> check(int x) { if (x > 3) return {false, "big"}; return std::make_pair(true, ""); }
int main() {
    std::array<std::string, 3> in = {"4", "x", "1"};
    std::array<int, 3> nums{};
    std::transform(in.begin(), in.end(), nums.begin(), [](const auto& s) { return parse(s).value_or(-1); });
    auto [lo, hi] = std::minmax_element(nums.begin(), nums.end());
    auto [a, b, c] = nums;
    std::cout << *lo << *hi << a << b << c << std::get<0>(nums) << std::get<1>(check(9)) << (parse("5") > 3) << '\n';
    try { parse("?").value(); } catch (const std::bad_optional_access& e) { std::cout << "none\n"; }
    std::cout << std::max(a, b, std::greater<int>()) << std::endl;
}
