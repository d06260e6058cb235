#include <iostream>
#include <string>
#include <stdexcept>
#include <utility>
#include <initializer_list>
template <typename T> class List {
    struct Node { T v; Node* next; };
    Node* head = nullptr; std::size_t n = 0;
public:
    List() = default;
    List(std::initializer_list<T> il) { try { for (const T& v : il) push(v); } catch (...) { clear(); throw; } }
    List(List&& o) noexcept : head(std::exchange(o.head, nullptr)), n(o.n) {}
    ~List() { clear(); }
    void clear() noexcept { while (head) delete std::exchange(head, head->next); }
    void push(const T& v) { head = new Node{v, head}; ++n; }
    const T& at(std::size_t i) const { if (i >= n) throw std::out_of_range(std::string("index ") + std::to_string(i) + " >= " + std::to_string(n)); Node* p = head; while (i--) p = p->next; return p->v; }
};
int main() try {
    List<std::string> l{"a", "b"};
    static_assert(std::is_nothrow_move_constructible<List<int>>::value && std::is_same<std::remove_pointer<int*>::type, int>::value, "");
    std::cout << l.at(0) << std::endl << l.at(5);
} catch (const std::logic_error& e) { std::cout << e.what() << std::endl; }
