// trylevel's own <bits/operators.h>, for teaching. It is not Microsoft's.
// The function objects that containers and algorithms use by default.
#pragma once
#include <string_view>

namespace std {

#define _OPERATOR(name, sign)                                                                 \
    template <class T = void> struct name {                                                   \
        constexpr auto operator()(const T& a, const T& b) const { return a sign b; }          \
    };                                                                                        \
    template <> struct name<void> {                                                           \
        template <class A, class B> constexpr auto operator()(const A& a, const B& b) const { \
            return a sign b;                                                                  \
        }                                                                                     \
    };
_OPERATOR(less, <)
_OPERATOR(greater, >)
_OPERATOR(equal_to, ==)
_OPERATOR(plus, +)
_OPERATOR(minus, -)
_OPERATOR(multiplies, *)
_OPERATOR(divides, /)
#undef _OPERATOR

template <class T> struct hash {
    size_t operator()(const T& value) const noexcept {
        if constexpr (is_class_v<T>) {
            size_t sum = 0;
            for (char c : string_view(value)) sum = 31 * sum + c;
            return sum;
        } else {
            return size_t(value);
        }
    }
};

} // namespace std
