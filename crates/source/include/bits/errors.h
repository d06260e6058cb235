// trylevel's own <bits/errors.h>, for teaching. It is not Microsoft's.
// The classes of <stdexcept>. They need a string, and a string throws them, so they come first.
#pragma once
#include <new>
#include <typeinfo>

namespace std {

class string;

class logic_error : public exception {
public:
    explicit logic_error(const char* message) : exception(message) {}
    explicit logic_error(const string& message);
};
class domain_error : public logic_error {
    using logic_error::logic_error;
};
class invalid_argument : public logic_error {
    using logic_error::logic_error;
};
class length_error : public logic_error {
    using logic_error::logic_error;
};
class out_of_range : public logic_error {
    using logic_error::logic_error;
};

class runtime_error : public exception {
public:
    explicit runtime_error(const char* message) : exception(message) {}
    explicit runtime_error(const string& message);
};
class overflow_error : public runtime_error {
    using runtime_error::runtime_error;
};
class range_error : public runtime_error {
    using runtime_error::runtime_error;
};
class underflow_error : public runtime_error {
    using runtime_error::runtime_error;
};

// The containers throw through these, which are in the runtime, as on Windows. That keeps a dozen
// constructors and destructors out of every program's IR. The message must be a literal.
[[noreturn]] void _Xinvalid_argument(const char* message);
[[noreturn]] void _Xlength_error(const char* message);
[[noreturn]] void _Xout_of_range(const char* message);

} // namespace std
