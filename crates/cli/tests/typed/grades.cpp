#include <iostream>
#include <iomanip>
#include <vector>
#include <algorithm>
#include <numeric>
using namespace std;

struct Student {
    string name;
    vector<int> marks;
    double average() const {
        if (marks.empty()) throw runtime_error(name + " has no marks");
        return accumulate(marks.begin(), marks.end(), 0.0) / marks.size();
    }
};

ostream& operator<<(ostream& os, const Student& s) {
    double a = s.average();
    return os << left << setw(10) << s.name << right << setw(7) << fixed << setprecision(1) << a;
}

int main() {
    vector<Student> all = {{"Cy", {70, 85}}, {"Ann", {90, 95, 99}}, {"Bo", {}}, {"Di", {40, 41, 41, 43}}};
    sort(all.begin(), all.end(), [](const Student& a, const Student& b) { return a.name < b.name; });
    cout << setfill('-') << setw(17) << "" << setfill(' ') << endl;
    for (vector<Student>::iterator it = all.begin(); it != all.end(); ++it) {
        try { cout << *it << endl; } catch (exception& e) { cout << "(" << e.what() << ")" << endl; }
    }
    all.erase(remove_if(all.begin(), all.end(), [](auto& s) { return s.marks.empty(); }), all.end());
    cout << "best: " << max_element(all.begin(), all.end(), [](auto& a, auto& b) { return a.average() < b.average(); })->name << endl;
    cout << "last: " << (--all.end())->name << endl;
}
