#pragma once

#include "engine/state/entities.hpp"

namespace takt::inline core {

/// The order of the moves of an instant, as docs/time.md gives it. The least goes first.
struct Precedence {
    Precedence(MoveClass move_class, const Entity& entity, bool resumes_work = false)
        : move_class(move_class), is_new_work(!resumes_work), node(entity.node), lack_of_priority(-entity.priority),
          since(entity.since), id(entity.id) {}

    /// No move of this class goes before it.
    explicit Precedence(MoveClass move_class) : move_class(move_class) {}

    bool operator<(const Precedence& other) const {
        return std::tie(move_class, lack_of_priority, is_new_work, since, id, node) <
               std::tie(other.move_class, other.lack_of_priority, other.is_new_work, other.since, other.id, other.node);
    }

    MoveClass move_class;
    bool is_new_work = false;
    Index node = 0;
    double lack_of_priority = -std::numeric_limits<double>::infinity();
    Tick since = 0;
    std::int64_t id = 0;
};

/// Numbered members that wait their turn to be examined, as a binary heap. None of a member's moves goes before the
/// precedence under which it is listed, so those behind the best move so far need not be looked at.
class Waitlist {
public:
    explicit Waitlist(std::size_t members) : positions_(members, none) {}

    bool empty() const { return heap_.empty(); }
    bool has_only_one() const { return heap_.size() == 1; }
    const Precedence& first() const { return heap_.front().precedence; }

    /// A member that is listed already keeps the earlier of the two places.
    void add(Index member, const Precedence& precedence);
    Index pop();

    std::size_t bytes() const { return bytes_of(heap_) + bytes_of(positions_); }

private:
    struct Entry {
        Precedence precedence;
        Index member;
    };

    void put(Index position, const Entry& entry) {
        heap_[position] = entry;
        positions_[entry.member] = position;
    }

    std::vector<Entry> heap_;
    std::vector<Index> positions_;
};

[[gnu::always_inline]] inline void Waitlist::add(Index member, const Precedence& precedence) {
    Index position = positions_[member];
    if (position == none) {
        position = static_cast<Index>(heap_.size());
        heap_.push_back({precedence, member});
    } else if (!(precedence < heap_[position].precedence)) {
        return;
    }
    for (; position > 0 && precedence < heap_[(position - 1) / 2].precedence; position = (position - 1) / 2)
        put(position, heap_[(position - 1) / 2]);
    put(position, {precedence, member});
}

} // namespace takt::inline core
