// trylevel's own <bits/exception_ptr.h>, for teaching. It is not Microsoft's.
// On Windows a thrown object lives on the thrower's stack, and dies with its last catch. So to keep
// an exception is to copy it, and to throw it again is to copy it once more. The type is known only
// from the tables that the compiler made for the `throw`.
#pragma once
#include <bits/exception.h>
#include <utility>

namespace std {

#ifndef __i386__

// Only Win32 programs are run, so for the other targets it is enough to declare these.
class exception_ptr {
    void* kept_ = nullptr;

public:
    exception_ptr() noexcept = default;
    exception_ptr(nullptr_t) noexcept {}
    exception_ptr(const exception_ptr&) noexcept;
    exception_ptr& operator=(const exception_ptr&) noexcept;
    ~exception_ptr();
    explicit operator bool() const noexcept { return kept_; }
    bool operator==(const exception_ptr& other) const noexcept { return kept_ == other.kept_; }
};

exception_ptr current_exception() noexcept;
[[noreturn]] void rethrow_exception(exception_ptr);

#else

namespace _impl {

// One of the types that a thrown object can be caught as. The first is its own.
struct CatchableType {
    enum { has_virtual_bases = 4 };
    unsigned flags;
    const void* descriptor;
    int displacement[3];
    size_t size;
    void* copy_constructor;
};

struct CatchableTypes {
    int count;
    const CatchableType* types[1];
};

struct ThrowInfo {
    unsigned attributes;
    void(__thiscall* destructor)(void*);
    void* unused;
    const CatchableTypes* catchable;
};

// The EXCEPTION_RECORD of a C++ exception.
struct Record {
    enum : unsigned { cxx = 0xE06D7363 };
    unsigned code, flags;
    void *chained, *address;
    unsigned parameter_count, magic;
    void* object;
    const ThrowInfo* info;
};

// Where the runtime keeps the record of the exception that is being handled.
extern "C" Record** __current_exception() noexcept;
// What `throw` calls. Clang's own declaration of it has other parameter types.
[[noreturn]] void __stdcall raise(void*, const ThrowInfo*) __asm__("__CxxThrowException@8");

inline void copy_thrown(void* to, void* from, const CatchableType* type) {
    using Copy = void(__thiscall*)(void*, void*);
    using CopyWithBases = void(__thiscall*)(void*, void*, int is_most_derived);
    if (!type->copy_constructor)
        memcpy(to, from, type->size);
    else if (type->flags & CatchableType::has_virtual_bases)
        reinterpret_cast<CopyWithBases>(type->copy_constructor)(to, from, 1);
    else
        reinterpret_cast<Copy>(type->copy_constructor)(to, from);
}

// The copy of the object follows this in memory.
struct alignas(8) Kept {
    int owners;
    const ThrowInfo* info; // Null until the copy has been made.
};

} // namespace _impl

class exception_ptr;
[[noreturn]] inline void rethrow_exception(exception_ptr);

class exception_ptr {
    _impl::Kept* kept_ = nullptr;

    static exception_ptr keep(const _impl::Record* record) {
        const _impl::CatchableType* type = record->info->catchable->types[0];
        exception_ptr result;
        result.kept_ = static_cast<_impl::Kept*>(malloc(sizeof(_impl::Kept) + type->size));
        if (!result.kept_) abort();
        *result.kept_ = {1, nullptr};
        _impl::copy_thrown(result.kept_ + 1, record->object, type);
        result.kept_->info = record->info;
        return result;
    }

    friend exception_ptr current_exception() noexcept;
    friend void rethrow_exception(exception_ptr);

public:
    exception_ptr() noexcept = default;
    exception_ptr(nullptr_t) noexcept {}
    exception_ptr(const exception_ptr& other) noexcept : kept_(other.kept_) {
        if (kept_) ++kept_->owners;
    }
    exception_ptr& operator=(exception_ptr other) noexcept {
        std::swap(kept_, other.kept_);
        return *this;
    }
    ~exception_ptr() {
        if (!kept_ || --kept_->owners > 0) return;
        if (kept_->info && kept_->info->destructor) kept_->info->destructor(kept_ + 1);
        free(kept_);
    }
    explicit operator bool() const noexcept { return kept_; }
    bool operator==(const exception_ptr& other) const noexcept { return kept_ == other.kept_; }
};

inline exception_ptr current_exception() noexcept {
    const _impl::Record* record = *_impl::__current_exception();
    if (!record) return nullptr;
    // If the copy throws, that exception is kept instead. Failing that too, it is a bad_exception.
    try {
        if (record->code == _impl::Record::cxx) return exception_ptr::keep(record);
    } catch (...) {
        try {
            record = *_impl::__current_exception();
            if (record->code == _impl::Record::cxx) return exception_ptr::keep(record);
        } catch (...) {
        }
    }
    try {
        throw bad_exception();
    } catch (...) {
        return exception_ptr::keep(*_impl::__current_exception());
    }
}

[[noreturn]] inline void rethrow_exception(exception_ptr pointer) {
    if (!pointer) throw bad_exception();
    const _impl::ThrowInfo* info = pointer.kept_->info;
    void* object = __builtin_alloca(info->catchable->types[0]->size);
    _impl::copy_thrown(object, pointer.kept_ + 1, info->catchable->types[0]);
    _impl::raise(object, info);
}

#endif

template <class E> exception_ptr make_exception_ptr(E error) noexcept {
    try {
        throw error;
    } catch (...) {
        return current_exception();
    }
}

} // namespace std
