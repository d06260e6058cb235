#include <algorithm>
#include <cassert>
#include <cstddef>
#include <iostream>
#include <iterator>
#include <stdexcept>

struct Cell {
    static int budget;
    int value = 0;
    Cell& operator=(const Cell& o) { if (budget-- == 0) throw std::runtime_error("copy failed"); value = o.value; return *this; }
};
int Cell::budget = 100;
std::ostream& operator<<(std::ostream& o, const Cell& c) { return o << c.value; }

class Row {
    std::size_t n;
    Cell* cells;
public:
    Row(std::size_t n, int v) : n(n), cells(new Cell[n]) { for (std::size_t i = 0; i < n; ++i) cells[i].value = v; }
    Row(const Row& o) : Row(o.n, 0) { std::copy(o.cells, o.cells + n, cells); }
    ~Row() { delete[] cells; }
    friend void swap(Row& a, Row& b) noexcept { using std::swap; swap(a.n, b.n); swap(a.cells, b.cells); }
    Row& operator=(Row o) { swap(*this, o); return *this; }
    void show() const { std::copy(cells, cells + n, std::ostream_iterator<Cell>(std::cout, " ")); std::cout << "\n"; }
};

int main() {
    Row a(2, 1), b(4, 7);
    Cell::budget = 2;
    try { a = b; assert(false); } catch (const std::exception& e) { std::cout << e.what() << ": "; }
    a.show();
    Cell::budget = 9;
    a = b;
    a.show();
}
