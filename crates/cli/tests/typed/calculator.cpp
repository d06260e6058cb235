#include <cctype>
#include <cmath>
#include <functional>
#include <iostream>
#include <map>
#include <sstream>
#include <stack>
#include <stdexcept>
using namespace std;

map<string, function<double(double, double)>> ops = {
    {"+", plus<double>()},
    {"*", [](double a, double b) { return a * b; }},
    {"^", [](double a, double b) { return pow(a, b); }},
    {"/", [](double a, double b) { if (fabs(b) < 1e-9) throw domain_error("divide by zero"); return a / b; }},
};

double evaluate(const string& line) {
    istringstream in(line);
    stack<double> s;
    string token;
    while (in >> token) {
        if (isdigit(token[0])) { s.push(stod(token)); continue; }
        auto it = ops.find(token);
        if (it == ops.end()) throw invalid_argument("unknown token '" + token + "'");
        if (s.size() < 2) throw underflow_error("too few operands");
        double b = s.top(); s.pop();
        double a = s.top(); s.pop();
        s.push(it->second(a, b));
    }
    return s.top();
}

int main() {
    for (string line : {"3 4 + 2.5 *", "1 0 /", "2 40 ^", "1 +", "1 2 %"}) {
        try { double value = evaluate(line); cout << line << " = " << value << endl; }
        catch (const logic_error& e) { cout << "logic: " << e.what() << endl; }
        catch (const runtime_error& e) { cout << "runtime: " << e.what() << endl; }
    }
}
