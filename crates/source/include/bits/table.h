// trylevel's own <bits/table.h>, for teaching. It is not Microsoft's.
// What the maps and the sets are made of. The elements are in a list, so they never move, and a
// sorted array of pointers finds them. That is shorter than a balanced tree, and slower to change.
// Adding one element gives the strong guarantee.
#pragma once
#include <bits/operators.h>
#include <list>
#include <vector>

namespace std::_impl {

// Keys that the order does not tell apart are the same key, unless the order is by hash.
struct AlwaysSame {
    template <class K> bool operator()(const K&, const K&) const { return true; }
};
// In a multimap or a multiset, there is always room for one more.
struct NeverSame {
    template <class K> bool operator()(const K&, const K&) const { return false; }
};
template <class Hash> struct ByHash {
    template <class K> bool operator()(const K& a, const K& b) const {
        return Hash()(a) < Hash()(b);
    }
};

// `Value` is the key in a set, and a pair in a map.
template <class Key, class Value, class Less, class Same> class Table {
public:
    using key_type = Key;
    using const_iterator = typename list<Value>::const_iterator;
    using iterator =
        conditional_t<is_same_v<Key, Value>, const_iterator, typename list<Value>::iterator>;
    _CONTAINER_BASICS(Value)
    _COMPARE_ELEMENTS(Table)

    Table() = default;
    explicit Table(const Less& less) : less_(less) {}
    template <Iterator I> Table(I first, I last) { insert(first, last); }
    Table(initializer_list<Value> values) { insert(values.begin(), values.end()); }
    Table(const Table& other) : less_(other.less_) { insert(other.begin(), other.end()); }
    Table(Table&&) = default;
    Table& operator=(const Table& other) { return *this = Table(other); }
    Table& operator=(Table&&) = default;
    void swap(Table& other) noexcept { std::swap(*this, other); }

    size_t size() const noexcept { return values_.size(); }
    iterator begin() noexcept { return values_.begin(); }
    iterator end() noexcept { return values_.end(); }
    const_iterator begin() const noexcept { return values_.begin(); }
    const_iterator end() const noexcept { return values_.end(); }

    iterator lower_bound(const Key& key) const { return nth(bound(key, false)); }
    iterator upper_bound(const Key& key) const { return nth(bound(key, true)); }
    pair<iterator, iterator> equal_range(const Key& key) const {
        Range range = range_of(key);
        return {nth(range.first), nth(range.first + range.count)};
    }
    iterator find(const Key& key) { return {std::as_const(*this).find(key).link}; }
    const_iterator find(const Key& key) const {
        Range range = range_of(key);
        return nth(range.count ? range.first : size());
    }
    bool contains(const Key& key) const { return range_of(key).count; }
    size_t count(const Key& key) const { return range_of(key).count; }

    pair<iterator, bool> insert(const Value& value) { return add(key_of(value), value); }
    pair<iterator, bool> insert(Value&& value) { return add(key_of(value), std::move(value)); }
    template <Iterator I> void insert(I first, I last) {
        for (; first != last; ++first) insert(*first);
    }
    template <class... A> pair<iterator, bool> emplace(A&&... parts) {
        list<Value> one;
        Place place = locate(key_of(one.emplace_back(std::forward<A>(parts)...)));
        if (!place.is_taken) adopt(place.index, one);
        return {nth(place.index), !place.is_taken};
    }

    iterator erase(const_iterator at) {
        size_t index = range_of(key_of(*at)).first;
        while (links_[index] != at.link) ++index;
        return remove(index);
    }
    size_t erase(const Key& key) {
        Range range = range_of(key);
        for (size_t left = range.count; left > 0; --left) remove(range.first);
        return range.count;
    }
    void clear() noexcept {
        links_.clear();
        values_.clear();
    }

protected:
    // Builds a value from `parts`, unless the key is there already.
    template <class... A> pair<iterator, bool> add(const Key& key, A&&... parts) {
        Place place = locate(key);
        if (!place.is_taken) {
            list<Value> one;
            one.emplace_back(std::forward<A>(parts)...);
            adopt(place.index, one);
        }
        return {nth(place.index), !place.is_taken};
    }

private:
    list<Value> values_;
    vector<Link*> links_;
    Less less_{};

    struct Place {
        size_t index;
        bool is_taken;
    };
    struct Range {
        size_t first, count;
    };

    static const Key& key_of(const Value& value) {
        if constexpr (is_same_v<Key, Value>)
            return value;
        else
            return value.first;
    }
    const Key& key_at(size_t index) const {
        return key_of(static_cast<Node<Value>*>(links_[index])->value);
    }
    iterator nth(size_t index) const { return {index < size() ? links_[index] : end().link}; }

    // The index of the first key that is not less than this one, or else that is greater.
    size_t bound(const Key& key, bool is_upper) const {
        size_t low = 0, high = size();
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (is_upper ? !less_(key, key_at(middle)) : less_(key_at(middle), key))
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }
    // Where the key is, or where it would go.
    Place locate(const Key& key) const {
        size_t index = bound(key, is_same_v<Same, NeverSame>);
        for (; index < size() && !less_(key, key_at(index)); ++index)
            if (Same()(key, key_at(index))) return {index, true};
        return {index, false};
    }
    Range range_of(const Key& key) const {
        Place place = locate(key);
        size_t first = is_same_v<Same, NeverSame> ? bound(key, false) : place.index;
        return {first, place.index + place.is_taken - first};
    }
    // Only the first step can throw, and until then the new element belongs to `one`.
    void adopt(size_t index, list<Value>& one) {
        links_.push_back(nullptr);
        iterator after = nth(index);
        memmove(&links_[index] + 1, &links_[index], (size() - index) * sizeof(Link*));
        links_[index] = one.begin().link;
        values_.splice(after, one);
    }
    iterator remove(size_t index) {
        iterator after = values_.erase(nth(index));
        memmove(&links_[index], &links_[index] + 1, (size() - index) * sizeof(Link*));
        links_.pop_back();
        return after;
    }
};

template <class K, class V, class Less, class Same>
class Map : public Table<K, pair<const K, V>, Less, Same> {
    using Base = Table<K, pair<const K, V>, Less, Same>;

public:
    using mapped_type = V;
    using Base::Base;

    template <class... A> auto try_emplace(const K& key, A&&... parts) {
        return this->add(key, true_type(), false_type(), key, std::forward<A>(parts)...);
    }
    template <class U> auto insert_or_assign(const K& key, U&& value) {
        auto result = try_emplace(key, std::forward<U>(value));
        if (!result.second) result.first->second = std::forward<U>(value);
        return result;
    }
    V& operator[](const K& key) { return try_emplace(key).first->second; }
    V& at(const K& key) { return const_cast<V&>(std::as_const(*this).at(key)); }
    const V& at(const K& key) const {
        auto found = this->find(key);
        if (found != this->end()) return found->second;
        _Xout_of_range(is_same_v<Same, AlwaysSame> ? "invalid map<K, T> key"
                                                   : "invalid unordered_map<K, T> key");
    }
};

} // namespace std::_impl
