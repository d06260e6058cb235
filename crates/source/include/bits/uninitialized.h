// trylevel's own <bits/uninitialized.h>, for teaching. It is not Microsoft's.
// What a container of one's own is built from. If a constructor throws, the functions that build
// several objects destroy those that they have built.
#pragma once
#include <iterator>
#include <new>

namespace std {

template <class T> struct allocator {
    using value_type = T;
    T* allocate(size_t count) {
        if (count > size_t(-1) / sizeof(T)) throw bad_array_new_length();
        return static_cast<T*>(::operator new(count * sizeof(T)));
    }
    void deallocate(T* block, size_t) noexcept { ::operator delete(block); }
};

template <class T, class... A> T* construct_at(T* place, A&&... parts) {
    return ::new (static_cast<void*>(place)) T(std::forward<A>(parts)...);
}
template <class T> void destroy_at(T* place) { place->~T(); }
template <class T> void destroy(T* first, T* last) {
    for (; first != last; ++first) first->~T();
}
template <class T> void destroy_n(T* first, size_t count) { std::destroy(first, first + count); }

namespace _impl {
// Destroys the objects from `first` to `last`, unless `first` has been moved up to `last`.
template <class T> struct Undo {
    T* first;
    T* const& last;
    ~Undo() {
        for (; first != last; ++first) first->~T();
    }
};
} // namespace _impl

template <class I, class T> T* uninitialized_copy(I first, I last, T* to) {
    _impl::Undo<T> built{to, to};
    for (; first != last; ++first, ++to) std::construct_at(to, *first);
    return built.first = to;
}
template <class I, class T> T* uninitialized_move(I first, I last, T* to) {
    _impl::Undo<T> built{to, to};
    for (; first != last; ++first, ++to) std::construct_at(to, std::move(*first));
    return built.first = to;
}
template <class T, class V> T* uninitialized_fill_n(T* to, size_t count, const V& value) {
    _impl::Undo<T> built{to, to};
    for (; count > 0; --count, ++to) std::construct_at(to, value);
    return built.first = to;
}
template <class T, class V> void uninitialized_fill(T* first, T* last, const V& value) {
    std::uninitialized_fill_n(first, last - first, value);
}

} // namespace std
