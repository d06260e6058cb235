#include <iostream>
#include <sstream>
#include <vector>
using std::cout; using std::endl; using std::vector;

class Mismatch : public std::logic_error {
    static std::string describe(size_t a, size_t b) {
        std::stringstream ss;
        ss << "cannot multiply " << a << " columns by " << b << " rows";
        return ss.str();
    }
public:
    Mismatch(size_t a, size_t b) : std::logic_error(describe(a, b)) {}
};

typedef vector<vector<long long> > Matrix;

Matrix operator*(const Matrix& a, const Matrix& b) {
    if (a[0].size() != b.size()) throw Mismatch(a[0].size(), b.size());
    Matrix c(a.size(), vector<long long>(b[0].size(), 0));
    for (unsigned i = 0; i < a.size(); i++)
        for (unsigned j = 0; j < b[0].size(); j++)
            for (unsigned k = 0; k < b.size(); k++) c[i][j] += a[i][k] * b[k][j];
    return c;
}

int main() {
    Matrix a = {{100000, 2, 3}, {4, 5, -6}}, b = {{700000}, {8}, {9}};
    try {
        for (auto& row : a * b) { cout.width(14); cout << row.front() << endl; }
        b * a;
    } catch (Mismatch const& e) { cout << e.what() << endl; }
}
