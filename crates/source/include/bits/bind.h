// trylevel's own <bits/bind.h>, for teaching. It is not Microsoft's.
#pragma once
#include <tuple>

namespace std {

namespace _impl {

template <size_t I> struct Placeholder {};

template <size_t I, class... A> decltype(auto) pick(Placeholder<I>&, A&&... given) {
    return std::get<I - 1>(tuple<A&&...>(std::forward<A>(given)...));
}
template <class T, class... A> T& pick(T& bound, A&&...) { return bound; }

template <class F, class Indices, class... B> struct Bound;
template <class F, size_t... I, class... B> struct Bound<F, index_sequence<I...>, B...> {
    mutable F target;
    mutable tuple<B...> bound;
    template <class... A> decltype(auto) operator()(A&&... given) const {
        return std::invoke(target, _impl::pick(std::get<I>(bound), std::forward<A>(given)...)...);
    }
};

} // namespace _impl

namespace placeholders {
inline constexpr _impl::Placeholder<1> _1;
inline constexpr _impl::Placeholder<2> _2;
inline constexpr _impl::Placeholder<3> _3;
} // namespace placeholders

template <class F, class... B>
_impl::Bound<F, make_index_sequence<sizeof...(B)>, B...> bind(F target, B... bound) {
    return {std::move(target), tuple<B...>(std::move(bound)...)};
}

} // namespace std
