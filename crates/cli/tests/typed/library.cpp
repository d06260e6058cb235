#include <iostream>
#include <string>
#include <stdexcept>
#include <vector>
using namespace std;
class BookNotFoundException : public exception {
    string msg;
public:
    BookNotFoundException(string title) { msg = "Book \"" + title + "\" not found"; }
    const char* what() const noexcept override { return msg.c_str(); }
};
struct Book { string title, author; bool out = false; };
class Library {
    vector<Book> books;
public:
    void add(const string& t, const string& a) { books.push_back({t, a}); }
    Book& find(const string& t) { for (auto& b : books) if (b.title == t) return b; throw BookNotFoundException(t); }
    void borrow(const string& t) { Book& b = find(t); if (b.out) throw runtime_error(t + " is out"); b.out = true; }
    size_t size() const { return books.size(); }
};
int main() {
    Library l; l.add("Dune", "Herbert"); l.add("Emma", "Austen");
    const char* wanted[] = {"Dune", "Dune", "It"};
    for (int i = 0; i < 3; i++) try { l.borrow(wanted[i]); cout << "ok" << endl; } catch (const exception& e) { cerr << "x"; cout << e.what() << endl; }
    cout << l.size() << " books, " << 100.0 * 1 / l.size() << '%' << endl;
}
