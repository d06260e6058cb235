#include <iostream>
#include <sstream>
#include <iomanip>
#include <string>
#include <stdexcept>
class MyException : public std::runtime_error {
    std::string full;
public:
    MyException(const std::string& arg, const char* fn, int line) : std::runtime_error(arg) {
        std::ostringstream o; o << fn << ":" << line << ": " << arg; full = o.str();
    }
    ~MyException() throw() {}
    const char* what() const throw() { return full.c_str(); }
};
template <typename T> T convert(const std::string& s) {
    T v; 
    if (!(std::istringstream(s) >> v)) throw MyException("bad " + s, __FUNCTION__[0] ? "convert" : "", __LINE__);
    return v;
}
struct P { int x; };
std::ostream& operator<<(std::ostream& o, const P& p) { return o << '(' << p.x << ')'; }
std::istream& operator>>(std::istream& i, P& p) { return i >> p.x; }
int main() {
    try { std::cout << convert<int>("4") << convert<float>("2.50") << convert<P>("3") << std::endl; convert<long>("z"); }
    catch (const std::runtime_error& ex) { std::cout << ex.what() << std::endl; }
    std::stringstream ss; ss << std::setw(4) << P{1} << std::setprecision(3) << 3.14159; ss << P{2};
    std::cout << ss.str() << (std::ostringstream() << "tmp" << 1).str() << std::endl;
    ss.str(""); ss.clear(); ss << "5 6"; int x, y; ss >> x >> y; std::cout << x + y << std::flush;
    std::ios old(nullptr); old.copyfmt(std::cout); std::cout << std::hex << 255; std::cout.copyfmt(old); std::cout << 255;
}
