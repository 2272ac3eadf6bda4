#pragma once

#include "engine/random/stream.hpp"

#include <optional>
#include <utility>
#include <vector>

namespace takt::inline core {

/// A hash table whose entries come and go without an allocation, by linear probing (Knuth's algorithms L and R).
/// Adding or erasing an entry may move the others.
template <class Value>
class KeyMap {
public:
    bool empty() const { return size_ == 0; }

    /// Null if there is none.
    Value* find(std::uint64_t key) {
        std::optional<Value>* const value = empty() ? nullptr : &entries_[place_of(key)].value;
        return value && *value ? &**value : nullptr;
    }

    /// A new entry's value is made from `arguments`.
    Value& find_or_add(std::uint64_t key, const auto&... arguments) {
        if (2 * size_ >= entries_.size()) [[unlikely]]
            grow();
        Entry& entry = entries_[place_of(key)];
        if (!entry.value) {
            entry.key = key;
            entry.value.emplace(arguments...);
            ++size_;
        }
        return *entry.value;
    }

    /// The key must be there.
    void erase(std::uint64_t key) {
        std::size_t hole = place_of(key);
        for (std::size_t next = wrapped(hole + 1); entries_[next].value; next = wrapped(next + 1))
            if (wrapped(next - scrambled(entries_[next].key)) >= wrapped(next - hole))
                entries_[std::exchange(hole, next)].take(entries_[next]);
        entries_[hole].value.reset();
        --size_;
    }

    /// The values, in no particular order.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const Entry& entry : entries_)
            if (entry.value)
                visit(*entry.value);
    }

private:
    struct Entry {
        void take(Entry& other) {
            key = other.key;
            value.emplace(std::move(*other.value));
        }

        std::uint64_t key = 0;
        std::optional<Value> value;
    };

    std::size_t wrapped(std::size_t place) const { return place & (entries_.size() - 1); }

    /// Where the key is, or would go.
    std::size_t place_of(std::uint64_t key) const {
        std::size_t place = wrapped(scrambled(key));
        while (entries_[place].value && entries_[place].key != key)
            place = wrapped(place + 1);
        return place;
    }

    [[gnu::noinline]] void grow() {
        for (Entry& entry : std::exchange(entries_, std::vector<Entry>(entries_.empty() ? 8 : 2 * entries_.size())))
            if (entry.value)
                entries_[place_of(entry.key)].take(entry);
    }

    /// As many as a power of 2.
    std::vector<Entry> entries_;
    std::size_t size_ = 0;
};

} // namespace takt::inline core
