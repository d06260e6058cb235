// Not a student's program: it goes through the containers' members with made-up data.
#include <bits/stdc++.h>
using namespace std;

unsigned seed = 1;
int roll(int sides) { return ((seed = seed * 1103515245 + 12345) >> 16) % sides; }
template <class C> void show(const char* name, const C& all) {
    cout << name << ':';
    for (auto& one : all) cout << ' ' << one;
    cout << '\n';
}

struct Point {
    string name;
    int x;
    auto operator<=>(const Point&) const = default;
};

void sequences() {
    vector<int> v;
    deque<int> d;
    list<int> l;
    for (int i = 0; i < 60; i++) {
        int at = roll(v.size() + 1);
        v.insert(v.begin() + at, roll(30));
        if (i % 3 == 2) v.erase(v.begin() + roll(v.size()));
        i % 2 ? d.push_front(i) : d.push_back(i);
        if (i % 5 == 4) d.pop_front(), d.pop_back();
        l.push_back(roll(9));
    }
    show("vector", v), show("deque", d);
    stable_sort(v.begin(), v.end(), [](int a, int b) { return a / 10 < b / 10; });
    show("by tens", v);
    sort(v.rbegin(), v.rend());
    v.erase(unique(v.begin(), v.end()), v.end());
    v.insert(v.begin() + 1, {-1, -2});
    rotate(v.begin(), v.begin() + 3, v.end());
    sort(d.begin(), d.end());
    l.remove(3), l.sort(), l.reverse();
    show("unique", v), show("sorted", d), show("list", l);
    cout << lower_bound(d.begin(), d.end(), 20) - d.begin() << count(l.begin(), l.end(), 5) << max({1, 7, 2}) << '\n';
    vector<bool> flags(3, true);
    flags[1] = false;
    vector<int> doubled;
    transform(v.cbegin(), v.cend(), back_inserter(doubled), [](int x) { return 2 * x; });
    cout << flags[0] << flags[1] << (doubled == v) << (doubled.size() == v.size()) << '\n';
}

void tables() {
    map<int, int> m;
    multiset<int> bag;
    unordered_set<string> seen;
    for (int i = 0; i < 80; i++) {
        m[roll(25)] += i;
        bag.insert(roll(8));
        seen.insert(to_string(roll(40)));
        if (i % 4 == 0) m.erase(roll(25));
    }
    for (auto it = m.begin(); it != m.end();) it = it->second % 2 ? m.erase(it) : next(it);
    for (auto [key, value] : m) cout << key << '=' << value << ' ';
    bag.erase(bag.find(2)), bag.erase(5);
    show("\nbag", bag);
    cout << bag.count(3) << ' ' << seen.size() << ' ' << seen.count("7") << ' ' << m.upper_bound(9)->first << '\n';
    set<Point> points{{"b", 1}, {"a", 2}, {"a", 1}};
    for (auto& p : points) cout << p.name << p.x;
    map<string, vector<int>> groups;
    groups["x"].push_back(1);
    auto moved = move(groups);
    cout << moved.at("x")[0] << (moved.find("y") == moved.end()) << '\n';
}

void text() {
    string s = "the quick brown fox";
    cout << s.find("quick") << ' ' << s.rfind('o') << ' ' << (s.find('z') == string::npos) << ' ' << s.find_first_of("aeiou", 3) << '\n';
    s.replace(4, 5, "slow").insert(0, "> ").erase(s.size() - 4).append(3, '!');
    s.erase(--s.end());
    s.erase(remove(s.begin(), s.end(), ' '), s.end());
    cout << s << ' ' << string(s.rbegin(), s.rend()) << ' ' << (s < "a") << (s >= s) << ("x"s != "x") << s.starts_with('>') << '\n';
    cout << showpos << 5 << ' ' << 2.5 << noshowpos << ' ' << 1e10 << ' ' << 1.0 / 3 << ' ' << 100.0f << ' ' << scientific << 1234.5 << defaultfloat << '\n';
    cout << setfill('*') << internal << setw(6) << -42 << left << setw(4) << 'c' << right << setw(6) << true << hex << showbase << ' ' << 255 << ' ' << -1 << oct << ' ' << 8 << dec << '\n';
    cout << fixed << setprecision(0) << 0.5 << ' ' << 1.5 << ' ' << 2.5 << ' ' << 1 / (double)roll(1) << ' ' << to_string(0.1) << ' ' << bitset<6>(37) << '\n';
    istringstream in("12 -3.5e1x ff 99999999999 word");
    int i, big; double x; char c; unsigned u; string word;
    in >> i >> x >> c >> hex >> u >> dec >> big;
    cout << i << ' ' << x << ' ' << c << ' ' << u << ' ' << big << ' ' << in.fail();
    in.clear();
    in >> word;
    cout << ' ' << word << in.eof() << in.fail() << '\n';
}

void values() {
    variant<int, double, string> v = 2.5;
    auto print = [](auto& held) { cout << held << ' '; };
    visit(print, v);
    v = "text";
    auto copy = v;
    visit(print, copy);
    int a; string b;
    tie(a, b, ignore) = make_tuple(1, "two", 3.0);
    optional<string> o = b;
    cout << a << o->size() << o.value_or("none") << (o == "two") << (o != nullopt) << (tie(a, b) < tie(a, b));
    int total = 0;
    auto add = bind([](int& to, int x) { to += x; }, ref(total), placeholders::_1);
    add(4), add(5);
    cout << total << numeric_limits<short>::min() << numeric_limits<unsigned>::max() << '\n';
}

int main() { sequences(), tables(), text(), values(); }
