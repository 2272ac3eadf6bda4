#pragma once

#include "engine/plan/plan.hpp"

#include <algorithm>
#include <bit>

namespace takt::inline core {

/// Puts the departures of one leap in order. The span is known, so it is cut into so many slots that most hold one
/// departure or none, and these are never compared with another.
class Calendar {
public:
    struct Departure {
        Tick time;
        Index entity;
        Index stop;
        /// The one that was added to the same slot before it.
        Index next;
    };

    /// For times from `first` to `last`. It must be empty.
    void open(Tick first, Tick last, double expected) {
        constexpr double slots_for_each = 8;
        const auto slots = static_cast<std::uint64_t>(slots_for_each * expected) + 1;
        first_ = first;
        shift_ = std::bit_width(static_cast<std::uint64_t>(last - first) / slots);
        occupied_.resize(slot_of(last) / 64 + 1);
        heads_.resize(std::max(heads_.size(), slot_of(last) + 1), none);
        departures_.clear();
    }

    void add(Tick time, Index entity, Index stop) {
        const std::size_t slot = slot_of(time);
        const Index next = std::exchange(heads_[slot], static_cast<Index>(departures_.size()));
        departures_.push_back({time, entity, stop, next});
        occupied_[slot / 64] |= std::uint64_t{1} << slot % 64;
    }

    /// Empties the calendar in the order of time; later departures may be added meanwhile. `alone` gets a departure,
    /// and `together` all those of one instant, in the order in which they were added.
    template <class Alone, class Together>
    void drain(Alone alone, Together together) {
        for (std::size_t word = 0; word < occupied_.size(); ++word) {
            while (occupied_[word] != 0) {
                const std::size_t slot = word * 64 + std::countr_zero(occupied_[word]);
                occupied_[word] &= occupied_[word] - 1;
                if (heads_[slot] == none)
                    continue;
                if (const Departure first = departures_[heads_[slot]]; first.next == none) {
                    heads_[slot] = none;
                    alone(first);
                } else {
                    drain_crowded(slot, together);
                }
            }
        }
    }

private:
    std::size_t slot_of(Tick time) const { return static_cast<std::size_t>(time - first_) >> shift_; }

    template <class Together>
    [[gnu::noinline]] void drain_crowded(std::size_t slot, Together together) {
        while (heads_[slot] != none || !heap_.empty()) {
            for (Index& head = heads_[slot]; head != none; head = departures_[head].next) {
                heap_.emplace_back(departures_[head].time, head);
                std::ranges::push_heap(heap_, std::greater());
            }
            instant_.clear();
            for (const Tick time = heap_[0].first; !heap_.empty() && heap_[0].first == time; heap_.pop_back()) {
                instant_.push_back(departures_[heap_[0].second]);
                std::ranges::pop_heap(heap_, std::greater());
            }
            together(std::span(instant_));
        }
    }

    Tick first_ = 0;
    int shift_ = 0;
    std::vector<Departure> departures_;
    std::vector<Index> heads_;
    std::vector<std::uint64_t> occupied_;
    std::vector<std::pair<Tick, Index>> heap_;
    std::vector<Departure> instant_;
};

} // namespace takt::inline core
