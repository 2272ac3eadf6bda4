#include "engine/state/waitlist.hpp"

namespace takt::inline core {

Index Waitlist::pop() {
    assert(!empty());
    const Index first = heap_.front().member;
    const auto size = static_cast<Index>(heap_.size() - 1);
    const Entry& last = heap_.back();
    Index position = 0;
    for (Index child = 1; child < size; child = 2 * position + 1) {
        child += child + 1 < size && heap_[child + 1].precedence < heap_[child].precedence ? 1 : 0;
        if (!(heap_[child].precedence < last.precedence))
            break;
        put(std::exchange(position, child), heap_[child]);
    }
    put(position, last);
    heap_.pop_back();
    positions_[first] = none;
    return first;
}

} // namespace takt::inline core
