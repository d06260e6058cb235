#include <iostream>
#include <exception>
#include <string>

class StackError : public std::exception {
protected:
    std::string message;
public:
    explicit StackError(const std::string& m) : message(m) {}
    virtual ~StackError() throw() {}
    virtual const char* what() const throw() { return message.c_str(); }
};
struct Full : StackError { Full(std::size_t n) : StackError("full at " + std::to_string(n)) {} };
struct Empty : StackError { Empty() : StackError("empty") {} };

template <typename T, std::size_t N>
class Stack {
    T data[N];
    std::size_t count = 0;
public:
    void push(const T& x) { if (count == N) throw Full(N); data[count++] = x; }
    T pop() { if (!count) throw Empty(); return data[--count]; }
};

int main() {
    Stack<std::string, 2> s;
    try {
        for (auto word : {"red", "green", "blue"}) s.push(word);
    } catch (Full& e) {
        std::cout << "Caught: " << e.what() << std::endl;
    }
    try {
        while (true) std::cout << s.pop() << "\n";
    } catch (std::exception& e) {
        std::cout << "Caught: " << e.what() << std::endl;
    }
}
