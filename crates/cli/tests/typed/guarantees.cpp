// Makes each step of an operation throw in turn: every construction, copy, comparison and
// allocation. Nothing may leak, and where the guarantee is strong, nothing may change.
#include <algorithm>
#include <any>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>
using namespace std;

int fuse = -1, objects, blocks, dead_uses;
void step() { if (fuse >= 0 && fuse-- == 0) throw bad_alloc(); }
void* operator new(size_t size) { step(); ++blocks; return malloc(size); }
void operator delete(void* block) noexcept { blocks -= block != nullptr; free(block); }
void operator delete(void* block, size_t) noexcept { operator delete(block); }

// A move spoils its source first and may throw afterwards, so a careless one shows.
template <bool SafeMove> struct Item {
    int value;
    const void* self = this;
    int checked() const { dead_uses += self != this; return value; }
    Item(int value = 0) : value(value) { step(); ++objects; }
    Item(const Item& other) : value(other.checked()) { step(); ++objects; }
    Item(Item&& other) noexcept(SafeMove) : value(other.checked()) { other.value = -1; if (!SafeMove) step(); ++objects; }
    Item& operator=(const Item& other) { step(); checked(); value = other.checked(); return *this; }
    Item& operator=(Item&& other) noexcept(SafeMove) { if (!SafeMove) step(); checked(); value = other.checked(); return *this; }
    ~Item() { checked(); *(const void* volatile*)&self = nullptr; --objects; }
    bool operator<(const Item& other) const { step(); return checked() < other.checked(); }
};
using Risky = Item<false>;
using Safe = Item<true>;

template <bool B> unsigned sum(const Item<B>& item) { return item.checked(); }
unsigned sum(char c) { return c; }
template <class K, class V> unsigned sum(const pair<K, V>& p) { return sum(p.second); }
unsigned sum(const function<int()>& f) { return f(); }
unsigned sum(const any& a) { return sum(*any_cast<Risky>(&a)); }
unsigned sum(const optional<Risky>& o) { return o.has_value(); }
unsigned sum(const variant<int, Safe>& v) { return v.index(); }
unsigned sum(const shared_ptr<Risky>& p) { return sum(*p); }
unsigned sum(const unique_ptr<Risky>& p) { return p != nullptr; }
template <class C> auto sum(const C& all) -> decltype(all.size(), 0u) {
    unsigned total = all.size();
    for (auto& one : all) total = 31 * total + sum(one);
    return total;
}

enum Promise { basic, strong };

template <class C, class F> void check(const char* name, Promise promise, C (*make)(), F change) {
    int throws = 0, changes = 0, leaks = 0;
    for (bool is_done = false; !is_done;) {
        {
            C subject = make();
            unsigned before = sum(subject);
            fuse = throws;
            try {
                change(subject);
                is_done = true;
            } catch (const bad_alloc&) {
                ++throws;
                changes += sum(subject) != before;
            }
            fuse = -1;
        }
        leaks += objects != 0 || blocks != 0 || dead_uses != 0;
        objects = blocks = dead_uses = 0;
    }
    printf("%s: %s\n", name, !throws ? "NEVER THREW" : leaks ? "LEAKS" : promise == basic ? "basic" : changes ? "CHANGED" : "strong");
}

template <class C> C three() { return C{3, 1, 2}; }
template <class C> C keyed() { C c; c[1] = 10; c[5] = 50; return c; }
string word() { return "a text too long to fit inside the object"; }
function<int()> closure() { return [item = Risky(1)] { return item.checked(); }; }
any anything() { return Risky(1); }
optional<Risky> nothing() { return {}; }
variant<int, Safe> number() { return 1; }
shared_ptr<Risky> shared() { return make_shared<Risky>(1); }
unique_ptr<Risky> sole() { return make_unique<Risky>(1); }

#define CHECK(promise, make, ...) check(#make " " #__VA_ARGS__, promise, make, [](auto& c) { __VA_ARGS__; })

int main() {
    CHECK(strong, three<vector<Risky>>, c.push_back(c[0]));
    CHECK(strong, three<vector<Risky>>, c.emplace_back(7));
    CHECK(strong, three<vector<Safe>>, c.push_back(c[0]));
    CHECK(strong, three<vector<Risky>>, c.reserve(9));
    CHECK(strong, three<vector<Risky>>, c.resize(6));
    CHECK(strong, three<vector<Safe>>, c.resize(6, c[1]));
    CHECK(strong, three<vector<Risky>>, auto copy = c);
    CHECK(basic, three<vector<Risky>>, c = vector<Risky>(5, 7));
    CHECK(basic, three<vector<Risky>>, c.insert(c.begin() + 1, c[2]));
    CHECK(basic, three<vector<Risky>>, c.insert(c.begin() + 1, 3, c[2]));
    CHECK(basic, three<vector<Risky>>, c.erase(c.begin()));
    CHECK(basic, three<vector<Risky>>, sort(c.begin(), c.end()));
    CHECK(strong, three<list<Risky>>, c.push_front(c.back()));
    CHECK(strong, three<list<Risky>>, auto copy = c);
    CHECK(basic, three<list<Risky>>, c.sort());
    CHECK(strong, three<deque<Risky>>, c.push_front(c.back()));
    CHECK(strong, three<deque<Risky>>, c.emplace_back(4));
    CHECK(strong, three<deque<Risky>>, auto copy = c);
    using Map = map<Risky, Risky>;
    using Hashed = unordered_map<int, Risky>;
    CHECK(strong, keyed<Map>, c[3]);
    CHECK(strong, keyed<Map>, c.insert({3, 30}));
    CHECK(strong, keyed<Map>, c.emplace(9, 90));
    CHECK(strong, keyed<Map>, auto copy = c);
    CHECK(strong, keyed<Hashed>, c.emplace(9, 90));
    CHECK(strong, word, c += c);
    CHECK(strong, word, c.insert(2, c));
    CHECK(strong, word, c = c + "!" + c);
    CHECK(strong, closure, c = [item = Risky(2)] { return item.checked(); });
    CHECK(strong, closure, auto copy = c);
    CHECK(strong, anything, c = Risky(2));
    CHECK(strong, nothing, c.emplace(2));
    CHECK(strong, number, const Safe item(2); c = item);
    CHECK(strong, shared, c = make_shared<Risky>(2));
    CHECK(strong, shared, c.reset(new Risky(2)));
    CHECK(strong, sole, shared_ptr<Risky> p(move(c)));
    CHECK(strong, three<vector<Risky>>, alignas(Risky) char room[3 * sizeof(Risky)]; auto to = (Risky*)room; destroy(to, uninitialized_copy(c.begin(), c.end(), to)));
}
