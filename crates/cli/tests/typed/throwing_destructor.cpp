#include <iostream>
#include <exception>
#include <cstdlib>
using namespace std;
class A { public: ~A() noexcept(false) { cout << "~A " << uncaught_exceptions() << endl; throw 2; } };
void bye() { auto e = current_exception(); cout << "terminate called" << endl; quick_exit(0); }
int main() {
    set_terminate(bye);
    try { A a; } catch (int i) { cout << "caught " << i << endl; }
    try { A a; throw 1; } catch (...) { cout << "never"; }
}
