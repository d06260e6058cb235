#include <iostream>
#include <map>
#include <string>
#include <vector>
#include <typeinfo>
#include <algorithm>
#include <limits>
using namespace std;
struct Base { virtual ~Base() = default; virtual void raise() const { throw *this; } };
struct Derived : Base { void raise() const override { throw *this; } };
struct ByLen { bool operator()(const string& a, const string& b) const { return a.size() < b.size(); } };
int add(int a, int b) { if (b > 0 && a > numeric_limits<int>::max() - b) throw overflow_error("overflow"); return a + b; }
int main() {
    Derived d; const Base& b = d;
    try { b.raise(); } catch (Derived&) { cout << "Derived\n"; } catch (Base&) { cout << "Base\n"; }
    map<string, int, ByLen> m{{"ccc", 1}, {"a", 2}};
    for (map<string, int, ByLen>::const_iterator it = m.begin(); it != m.end(); it++) cout << it->first << (*it).second;
    map<int, string> x = {{1, "a"}}, y = x; cout << (x == y); x.insert(pair<int, string>(2, "b")); x.insert(map<int, string>::value_type(3, "c"));
    vector<pair<int, string>> v(x.begin(), x.end()); sort(v.begin(), v.end(), greater<>()); cout << v[0].second << (v[0] >= v[1]) << typeid(b).hash_code() * 0;
    try { add(2000000000, 2000000000); } catch (overflow_error e) { cout << e.what() << endl; }
    vector<int> w{3, 1, 2}; partition(w.begin(), w.end(), [](int i) { return i < 2; }); cout << w[0]; sort(w.begin(), w.end()); next_permutation(w.begin(), w.end()); cout << w[1] << endl;
}
