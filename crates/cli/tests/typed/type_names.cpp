#include <iostream>
#include <stdexcept>
#include <typeinfo>
using namespace std;

struct Base { virtual ~Base() {} };
class Derived : public Base {};

void risky(int n) throw(int, runtime_error) {
    if (n == 1) throw 42;
    throw runtime_error("boom");
}

int main() {
    try { risky(1); } catch (int e) { cout << typeid(e).name() << endl; }
    try { risky(2); } catch (exception& e) { cout << typeid(e).name() << ": " << e.what() << endl; }
    Base b;
    try { Derived& d = dynamic_cast<Derived&>(b); (void)d; }
    catch (exception& e) { cout << typeid(e).name() << ": " << e.what() << endl; }
    try { string().at(1); } catch (logic_error& e) { cout << typeid(e).name() << ": " << e.what() << endl; }
    const type_info& t = typeid(b);
    cout << t.name() << ", " << typeid(const char*).name() << endl;
}
