#pragma once

#include "engine/leap/travellers.hpp"

#include <bit>

namespace takt::inline core {

/// Puts the legs of one leap in the order of time. The span is known, so it is cut into so many slots that most hold
/// one leg or none, and these are never compared with another.
class Calendar {
public:
    /// For times from 0 to `last`. It must be empty.
    void open(Tick last, double expected) {
        constexpr double slots_for_each = 16;
        const auto slots = static_cast<std::uint64_t>(slots_for_each * expected) + 1;
        shift_ = std::bit_width(static_cast<std::uint64_t>(last) / slots);
        last_slot_ = slot_of(last);
        aside_ = last_slot_ + 128;
        occupied_.resize(aside_ / 64 + 1);
        heads_.resize(std::max(heads_.size(), aside_ + 1), none);
    }

    /// One that is set aside takes no turn. That costs no branch, which would be hard to predict.
    void add(Leg& leg, Index number, Tick time, bool set_aside = false) {
        const std::size_t slot = std::max(slot_of(time), aside_ & -std::size_t{set_aside});
        is_used_ = true;
        leg.time = time;
        leg.next = std::exchange(heads_[slot], number);
        occupied_[slot / 64] |= std::uint64_t{1} << slot % 64;
    }

    /// Empties the calendar; later legs may be added meanwhile. `alone` gets a leg, and `together` all those of one
    /// instant, in the order in which they were added.
    template <class Alone, class Together>
    void drain(const Leg* legs, Alone alone, Together together) {
        if (!is_used_)
            return;
        const std::uint64_t* const occupied = occupied_.data();
        Index* const heads = heads_.data();
        for (std::size_t slot = 0, last = last_slot_; slot <= last;) {
            // The next 64 slots, wherever a word ends, so that there is seldom none.
            const std::uint64_t* const word = occupied + slot / 64;
            const std::uint64_t ahead = (word[0] >> slot % 64) | (word[1] << 1 << (63 - slot % 64));
            if (ahead == 0) [[unlikely]] {
                slot += 64;
                continue;
            }
            slot += std::countr_zero(ahead);
            Index& head = heads[slot++];
            if (legs[head].next == none) [[likely]]
                alone(std::exchange(head, none));
            if (head != none) [[unlikely]]
                drain_crowded(legs, head, together);
        }
        std::ranges::fill(occupied_, 0);
        is_used_ = false;
    }

    template <class Visit>
    void take_those_set_aside(const Leg* legs, Visit visit) {
        for (Index& head = heads_[aside_]; head != none; head = legs[head].next)
            visit(head);
    }

private:
    struct Entry {
        Tick time;
        std::int64_t order;
        Index leg;

        bool operator<(const Entry& other) const { return std::tie(other.time, other.order) < std::tie(time, order); }
    };

    std::size_t slot_of(Tick time) const { return static_cast<std::size_t>(time) >> shift_; }

    template <class Together>
    [[gnu::noinline, gnu::flatten]] void drain_crowded(const Leg* legs, Index& head, Together together) {
        for (std::int64_t round = 1; head != none || !heap_.empty(); ++round) {
            // A slot lists the latest added first.
            for (std::int64_t order = round << 32; head != none; head = legs[head].next) {
                heap_.push_back({legs[head].time, --order, head});
                std::push_heap(heap_.begin(), heap_.end());
            }
            instant_.clear();
            for (const Tick time = heap_[0].time; !heap_.empty() && heap_[0].time == time; heap_.pop_back()) {
                instant_.push_back(heap_[0].leg);
                std::pop_heap(heap_.begin(), heap_.end());
            }
            together(std::span(instant_));
        }
    }

    /// Not an `int`, which the compiler would read again after each write to a leg.
    std::uint16_t shift_ = 0;
    bool is_used_ = false;
    std::size_t last_slot_ = 0;
    /// A slot that is out of sight from the last.
    std::size_t aside_ = 0;
    std::vector<Index> heads_;
    std::vector<std::uint64_t> occupied_;
    std::vector<Entry> heap_;
    std::vector<Index> instant_;
};

} // namespace takt::inline core
