// trylevel's own <bits/unique_ptr.h>, for teaching. It is not Microsoft's.
#pragma once
#include <new>
#include <typeinfo>

namespace std {

template <class T> struct default_delete {
    default_delete() = default;
    template <class U> default_delete(default_delete<U>) noexcept {}
    void operator()(remove_extent_t<T>* pointer) const {
        static_assert(sizeof(*pointer) > 0, "cannot delete an incomplete type");
        if constexpr (is_array_v<T>)
            delete[] pointer;
        else
            delete pointer;
    }
};

template <class T, class Deleter = default_delete<T>> class unique_ptr {
    using E = remove_extent_t<T>;
    E* pointer_ = nullptr;
    [[msvc::no_unique_address]] Deleter deleter_{};

public:
    using element_type = E;

    constexpr unique_ptr() noexcept = default;
    constexpr unique_ptr(nullptr_t) noexcept {}
    explicit unique_ptr(E* pointer) noexcept : pointer_(pointer) {}
    unique_ptr(E* pointer, Deleter deleter) noexcept
        : pointer_(pointer), deleter_(std::move(deleter)) {}
    unique_ptr(unique_ptr&& other) noexcept
        : pointer_(other.release()), deleter_(std::move(other.deleter_)) {}
    template <class U, class D>
        requires is_convertible_v<U*, T*>
    unique_ptr(unique_ptr<U, D>&& other) noexcept
        : pointer_(other.release()), deleter_(std::move(other.get_deleter())) {}
    unique_ptr& operator=(unique_ptr&& other) noexcept {
        reset(other.release());
        deleter_ = std::move(other.deleter_);
        return *this;
    }
    unique_ptr& operator=(nullptr_t) noexcept {
        reset();
        return *this;
    }
    ~unique_ptr() {
        if (pointer_) deleter_(pointer_);
    }

    E* get() const noexcept { return pointer_; }
    E* operator->() const noexcept { return pointer_; }
    decltype(auto) operator*() const { return *pointer_; }
    decltype(auto) operator[](size_t index) const
        requires is_array_v<T>
    {
        return pointer_[index];
    }
    explicit operator bool() const noexcept { return pointer_; }
    Deleter& get_deleter() noexcept { return deleter_; }
    bool operator==(nullptr_t) const noexcept { return !pointer_; }
    bool operator==(const unique_ptr& other) const noexcept { return pointer_ == other.pointer_; }

    E* release() noexcept { return std::exchange(pointer_, nullptr); }
    void reset(E* pointer = nullptr) noexcept {
        if (E* old = std::exchange(pointer_, pointer)) deleter_(old);
    }
    void swap(unique_ptr& other) noexcept { std::swap(*this, other); }
};

// If the constructor throws, `new` frees the memory.
template <class T, class... A> unique_ptr<T> make_unique(A&&... parts) {
    if constexpr (is_array_v<T>)
        return unique_ptr<T>(new remove_extent_t<T>[(parts, ...)]());
    else
        return unique_ptr<T>(new T(std::forward<A>(parts)...));
}

} // namespace std
