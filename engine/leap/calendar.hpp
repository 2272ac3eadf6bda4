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
        occupied_.resize(slot_of(last) / 64 + 1);
        heads_.resize(std::max(heads_.size(), slot_of(last) + 1), none);
    }

    void add(Leg& leg, Index number, Tick time) {
        const std::size_t slot = slot_of(time);
        leg.time = time;
        leg.next = std::exchange(heads_[slot], number);
        occupied_[slot / 64] |= std::uint64_t{1} << slot % 64;
    }

    /// Empties the calendar; later legs may be added meanwhile. `alone` gets a leg, and `together` all those of one
    /// instant, in the order in which they were added.
    template <class Alone, class Together>
    void drain(const Leg* legs, Alone alone, Together together) {
        for (std::size_t first_slot = 0; std::uint64_t& word : occupied_) {
            while (word != 0) {
                Index& head = heads_[first_slot + std::countr_zero(word)];
                const std::uint64_t lowest = word & -word;
                if (legs[head].next == none) [[likely]] {
                    word ^= lowest;
                    alone(std::exchange(head, none));
                } else {
                    drain_crowded(legs, head, together);
                    word ^= lowest;
                }
            }
            first_slot += 64;
        }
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
    [[gnu::noinline]] void drain_crowded(const Leg* legs, Index& head, Together together) {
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
    std::vector<Index> heads_;
    std::vector<std::uint64_t> occupied_;
    std::vector<Entry> heap_;
    std::vector<Index> instant_;
};

} // namespace takt::inline core
