// Not a student's program: it keeps exceptions of each kind that the runtime copies in its own way.
#include <exception>
#include <iostream>
#include <stdexcept>
#include <typeinfo>
#include <vector>

int alive;
struct Counted { Counted() { ++alive; } Counted(const Counted&) { ++alive; } ~Counted() { --alive; } };
struct Root : Counted { std::string text = "root"; virtual ~Root() = default; };
struct Left : virtual Root {};
struct Right : virtual Root {};
struct Both : Left, Right {};

template <class F> std::exception_ptr keep(F f) {
    try { f(); } catch (...) { return std::current_exception(); }
    return {};
}

int main() {
    std::cout << (std::current_exception() == nullptr) << '\n';
    {
        std::vector<std::exception_ptr> kept{
            keep([] { throw 2.5; }),
            keep([] { throw "text"; }),
            keep([] { throw Both(); }),
            keep([] { Root root; (void)dynamic_cast<Left&>(root); }),
            keep([] { try { throw 1; } catch (int) { throw; } }),
            std::make_exception_ptr(std::out_of_range("made")),
        };
        std::cout << alive << " alive\n";
        for (int round = 0; round < 2; round++)
            for (auto pointer : kept) {
                try { std::rethrow_exception(pointer); }
                catch (double d) { std::cout << d << ' '; }
                catch (const char* text) { std::cout << text << ' '; }
                catch (Right& right) { std::cout << right.text << ' '; }
                catch (std::bad_cast) { std::cout << "cast "; }
                catch (int i) { std::cout << i << ' '; }
                catch (std::logic_error& e) { std::cout << e.what() << '\n'; }
            }
    }
    std::cout << alive << " alive, " << std::uncaught_exceptions() << " uncaught\n";
}
