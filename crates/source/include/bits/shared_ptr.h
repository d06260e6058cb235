// trylevel's own <bits/shared_ptr.h>, for teaching. It is not Microsoft's.
#pragma once
#include <bits/unique_ptr.h>

namespace std {

class bad_weak_ptr : public exception {
public:
    bad_weak_ptr() noexcept : exception(Literal{"bad_weak_ptr"}) {}
};

template <class T> class weak_ptr;
template <class T> class enable_shared_from_this;

namespace _impl {

// The object dies with its last owner. The counts live on until nothing watches them either.
struct Counts {
    long owners = 1, watchers = 1; // The owners together count as one watcher.
    virtual void destroy_object() noexcept = 0;
    virtual ~Counts() = default;

    void drop_watcher() noexcept {
        if (--watchers == 0) delete this;
    }
    void drop_owner() noexcept {
        if (--owners == 0) {
            destroy_object();
            drop_watcher();
        }
    }
};

template <class Pointer, class Deleter> struct CountsOf : Counts {
    Pointer object;
    Deleter deleter;
    CountsOf(Pointer object, Deleter& deleter) noexcept
        : object(object), deleter(std::move(deleter)) {}
    void destroy_object() noexcept override { deleter(object); }
};

} // namespace _impl

template <class T> class shared_ptr {
    template <class> friend class shared_ptr;
    template <class> friend class weak_ptr;
    using E = remove_extent_t<T>;
    E* pointer_ = nullptr;
    _impl::Counts* counts_ = nullptr;

    shared_ptr(_impl::Counts* counts, E* pointer) noexcept : pointer_(pointer), counts_(counts) {
        if (counts_) ++counts_->owners;
    }
    template <class U, class Whole>
    void introduce(const enable_shared_from_this<U>* base, Whole* object) {
        base->self_ = shared_ptr<U>(counts_, const_cast<remove_const_t<Whole>*>(object));
    }
    void introduce(...) {}

public:
    using element_type = E;

    constexpr shared_ptr() noexcept = default;
    constexpr shared_ptr(nullptr_t) noexcept {}
    // If there is no memory for the counts, `owner` still has the object, and so nothing leaks.
    template <class U, class D>
        requires is_convertible_v<U*, T*> || is_array_v<T>
    shared_ptr(unique_ptr<U, D>&& owner) : pointer_(owner.get()) {
        auto object = owner.get();
        if (!object) return;
        counts_ = new _impl::CountsOf(owner.get(), owner.get_deleter());
        introduce(owner.release(), object);
    }
    template <class U>
    explicit shared_ptr(U* pointer)
        : shared_ptr(pointer, default_delete<conditional_t<is_array_v<T>, T, U>>()) {}
    template <class P, class D>
        requires is_convertible_v<P, E*> && is_invocable_v<D&, P>
    shared_ptr(P pointer, D deleter) : pointer_(pointer) {
        try {
            counts_ = new _impl::CountsOf(pointer, deleter);
        } catch (...) {
            deleter(pointer);
            throw;
        }
        introduce(pointer, pointer);
    }
    template <class U>
    shared_ptr(const shared_ptr<U>& owner, E* part) noexcept : shared_ptr(owner.counts_, part) {}
    template <class U>
    explicit shared_ptr(const weak_ptr<U>& watcher) : shared_ptr(watcher.lock()) {
        if (!counts_) throw bad_weak_ptr();
    }
    shared_ptr(const shared_ptr& other) noexcept : shared_ptr(other, other.pointer_) {}
    shared_ptr(shared_ptr&& other) noexcept { swap(other); }
    template <class U>
        requires is_convertible_v<U*, T*>
    shared_ptr(const shared_ptr<U>& other) noexcept : shared_ptr(other, other.pointer_) {}
    template <class U>
        requires is_convertible_v<U*, T*>
    shared_ptr(shared_ptr<U>&& other) noexcept : shared_ptr(other, other.pointer_) {
        other.reset();
    }
    shared_ptr& operator=(shared_ptr other) noexcept {
        swap(other);
        return *this;
    }
    ~shared_ptr() {
        if (counts_) counts_->drop_owner();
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
    long use_count() const noexcept { return counts_ ? counts_->owners : 0; }
    bool operator==(nullptr_t) const noexcept { return !pointer_; }
    template <class U> bool operator==(const shared_ptr<U>& p) const noexcept {
        return get() == p.get();
    }

    template <class... A> void reset(A... parts) { shared_ptr(parts...).swap(*this); }
    void swap(shared_ptr& other) noexcept {
        std::swap(pointer_, other.pointer_);
        std::swap(counts_, other.counts_);
    }
};

template <class T, class... A> shared_ptr<T> make_shared(A&&... parts) {
    return std::make_unique<T>(std::forward<A>(parts)...);
}
template <class T, class U> shared_ptr<T> static_pointer_cast(const shared_ptr<U>& from) noexcept {
    return {from, static_cast<T*>(from.get())};
}
template <class T, class U> shared_ptr<T> dynamic_pointer_cast(const shared_ptr<U>& from) noexcept {
    T* to = dynamic_cast<T*>(from.get());
    return to ? shared_ptr<T>(from, to) : nullptr;
}

template <class T> class weak_ptr {
    T* pointer_ = nullptr;
    _impl::Counts* counts_ = nullptr;

public:
    constexpr weak_ptr() noexcept = default;
    template <class U>
        requires is_convertible_v<U*, T*>
    weak_ptr(const shared_ptr<U>& owner) noexcept
        : pointer_(owner.pointer_), counts_(owner.counts_) {
        if (counts_) ++counts_->watchers;
    }
    weak_ptr(const weak_ptr& other) noexcept : pointer_(other.pointer_), counts_(other.counts_) {
        if (counts_) ++counts_->watchers;
    }
    weak_ptr& operator=(weak_ptr other) noexcept {
        std::swap(pointer_, other.pointer_);
        std::swap(counts_, other.counts_);
        return *this;
    }
    ~weak_ptr() {
        if (counts_) counts_->drop_watcher();
    }

    long use_count() const noexcept { return counts_ ? counts_->owners : 0; }
    bool expired() const noexcept { return use_count() == 0; }
    shared_ptr<T> lock() const noexcept {
        return expired() ? nullptr : shared_ptr<T>(counts_, pointer_);
    }
    void reset() noexcept { *this = weak_ptr(); }
};
template <class T> weak_ptr(shared_ptr<T>) -> weak_ptr<T>;

template <class T> class enable_shared_from_this {
    template <class> friend class shared_ptr;
    mutable weak_ptr<T> self_;

protected:
    enable_shared_from_this() = default;
    enable_shared_from_this(const enable_shared_from_this&) noexcept {}
    enable_shared_from_this& operator=(const enable_shared_from_this&) noexcept { return *this; }

public:
    shared_ptr<T> shared_from_this() { return shared_ptr<T>(self_); }
    shared_ptr<const T> shared_from_this() const { return shared_ptr<const T>(self_); }
};

} // namespace std
