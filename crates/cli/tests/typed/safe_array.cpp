#include <iostream>
#include <vector>
#include <string>
#include <algorithm>
#include <cstring>
#include <cmath>
#include <ctime>
#include <cstdlib>
using namespace std;
template <class T> class SafeArray {
    T* a; int n;
public:
    class SubscriptError { public: int i; SubscriptError(int i) : i(i) {} };
    SafeArray(int n) : n(n) { try { a = new T[n]; } catch (bad_alloc&) { cout << "alloc"; exit(EXIT_FAILURE); } }
    ~SafeArray() { delete[] a; }
    T& operator[](int i) { if (i < 0 || i >= n) throw SubscriptError(i); return a[i]; }
};
int main() {
    srand(time(0)); (void)rand();
    SafeArray<string> s(2);
    try { s[0] = "hi"; s[1] = s[0] + '!' + "?"; cout << s[1] << s[1].length() << endl; s[2] = "x"; }
    catch (SafeArray<string>::SubscriptError e) { cout << "index " << e.i << endl; }
    int n = -1;
    try { int* p = new int[n]; delete[] p; } catch (const bad_array_new_length& e) { cout << "length" << endl; } catch (const bad_alloc&) { cout << "length" << endl; }
    try { vector<int> v(n); } catch (const length_error&) { cout << "too long" << endl; }
    vector<int> a{1, 2}, b{1, 3}; cout << (a < b) << (a != b) << abs(-2.5) << sqrt(16) << sqrtf(4.f) << lround(2.6) << pow(2, 10) << endl;
    string t = "hello"; t.append("abc", 1); t.insert(t.begin(), 'x'); t.assign(t.begin(), t.end() - 1); char buf[9] = {}; t.copy(buf, 3); cout << buf << t.back() << t.compare("y") << endl;
}
