#include <iostream>
#include <type_traits>
#include <vector>

template <bool Safe> struct Item {
    static inline int copies = 0, moves = 0;
    Item() = default;
    Item(const Item&) { ++copies; }
    Item(Item&&) noexcept(Safe) { ++moves; }
};

template <typename T> void grow(const char* label) {
    std::vector<T> v(4);
    v.reserve(v.capacity() + 1);
    std::cout << label << std::boolalpha << std::is_nothrow_move_constructible<T>::value
              << ": " << T::copies << " copies, " << T::moves << " moves\n";
}

void may() {}
void wont() noexcept {}

int main() {
    grow<Item<true>>("noexcept ");
    grow<Item<false>>("noexcept ");
    std::cout << noexcept(may()) << ' ' << noexcept(wont()) << std::endl;
}
