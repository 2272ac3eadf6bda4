#pragma once

#include <algorithm>
#include <memory>
#include <utility>

namespace takt::inline core {

/// A vector of plain values for the leap's inner loops. Its growth is a call that the compiler keeps out of them;
/// std::vector's is inlined, and takes the registers that the loop needs.
template <class Value>
class Scratch {
public:
    Value* begin() const { return values_.get(); }
    Value* end() const { return end_; }
    std::size_t size() const { return static_cast<std::size_t>(end_ - begin()); }
    Value& operator[](std::size_t n) const { return values_[n]; }

    void clear() { end_ = begin(); }

    void push_back(const Value& value) { append() = value; }

    /// These two add values that the caller must fill in.
    Value& append() {
        if (end_ == limit_) [[unlikely]]
            grow(1);
        return *end_++;
    }
    Value* extend(std::size_t count) {
        if (static_cast<std::size_t>(limit_ - end_) < count) [[unlikely]]
            grow(count);
        return std::exchange(end_, end_ + count);
    }

private:
    [[gnu::noinline, gnu::cold]] void grow(std::size_t more) {
        const std::size_t capacity = 2 * size() + more + 16;
        auto larger = std::make_unique_for_overwrite<Value[]>(capacity);
        end_ = std::copy(begin(), end_, larger.get());
        values_ = std::move(larger);
        limit_ = begin() + capacity;
    }

    std::unique_ptr<Value[]> values_;
    Value* end_ = nullptr;
    Value* limit_ = nullptr;
};

} // namespace takt::inline core
