// trylevel's own <bits/exception.h>, for teaching. It is not Microsoft's.
#pragma once
#include <cstdlib>
#include <cstring>

namespace std {

// It is laid out as Microsoft's is, since the runtime throws some of its subclasses by itself.
// Copying one must never throw. If there is no memory for the message, the copy goes without.
class exception {
    const char* what_ = nullptr;
    bool owns_what_ = false;

protected:
    struct Literal {
        const char* text;
    };
    exception(Literal message) noexcept : what_(message.text) {}

public:
    exception() noexcept {}
    // Microsoft's library has this constructor, and the standard does not.
    explicit exception(const char* message) noexcept : what_(_strdup(message)), owns_what_(true) {}
    exception(const exception& other) noexcept
        : what_(other.owns_what_ ? _strdup(other.what_) : other.what_),
          owns_what_(other.owns_what_) {}
    exception& operator=(const exception& other) noexcept {
        const char* message = other.owns_what_ ? _strdup(other.what_) : other.what_;
        if (owns_what_) free(const_cast<char*>(what_));
        what_ = message;
        owns_what_ = other.owns_what_;
        return *this;
    }
    virtual ~exception() {
        if (owns_what_) free(const_cast<char*>(what_));
    }
    virtual const char* what() const noexcept { return what_ ? what_ : "Unknown exception"; }
};

class bad_exception : public exception {
public:
    bad_exception() noexcept : exception(Literal{"bad exception"}) {}
};

class bad_alloc : public exception {
protected:
    bad_alloc(Literal message) noexcept : exception(message) {}

public:
    bad_alloc() noexcept : exception(Literal{"bad allocation"}) {}
};

class bad_array_new_length : public bad_alloc {
public:
    bad_array_new_length() noexcept : bad_alloc(Literal{"bad array new length"}) {}
};

} // namespace std
