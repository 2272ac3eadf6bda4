#pragma once

#include "engine/state/entities.hpp"
#include "engine/stats/sample.hpp"

namespace takt::inline core {

/// What a record has taken of one type of entity, or of all.
struct Recorded {
    Sample sample;
    std::int64_t within_target = 0;
    std::int64_t missed = 0;
};

/// One record in a run.
///
/// An entity that passes its `from` begins a trip, which it names by number. Its copies share that trip, so that a
/// patient whose blood sample goes another way is between the two blocks once, and is missed only if neither arrives.
class RecordState {
public:
    explicit RecordState(const Plan& plan) : by_type_(plan.reported_types) {}

    Index begin_trip(Tick began, Tick now) {
        if (free_trips_.empty()) {
            free_trips_.push_back(static_cast<Index>(trips_.size()));
            trips_.emplace_back();
        }
        const Index trip = free_trips_.back();
        free_trips_.pop_back();
        trips_[trip] = {.began = began, .bearers = 1, .is_open = true};
        between_.add(1, now);
        return trip;
    }
    void share(Index trip) { ++trips_[trip].bearers; }
    /// One of its bearers has been recorded.
    void close(Index trip, Tick now) {
        if (std::exchange(trips_[trip].is_open, false))
            between_.add(-1, now);
    }
    /// One of its bearers has it no more. True if that was the last, and none has been recorded.
    bool drop(Index trip, Tick now) {
        assert(trips_[trip].bearers > 0);
        if (--trips_[trip].bearers > 0)
            return false;
        const bool was_open = is_open(trip);
        close(trip, now);
        free_trips_.push_back(trip);
        return was_open;
    }
    bool is_open(Index trip) const { return trips_[trip].is_open; }
    Tick began(Index trip) const { return trips_[trip].began; }
    /// The open trips.
    const Level& between() const { return between_; }

    /// With 0, of all types.
    const Recorded& of(Index type) const { return by_type_[type]; }
    /// Visits the accounts in which an entity of this type counts.
    void count_for(Index type, const auto& visit) {
        visit(by_type_[0]);
        if (type != 0 && type < by_type_.size())
            visit(by_type_[type]);
    }

    void clear_statistics(Tick now) {
        between_.clear(now);
        std::ranges::fill(by_type_, Recorded());
    }
    std::size_t bytes() const {
        std::size_t total = bytes_of(trips_) + bytes_of(free_trips_) + bytes_of(by_type_);
        for (const Recorded& recorded : by_type_)
            total += recorded.sample.bytes();
        return total;
    }

private:
    struct Trip {
        Tick began = 0;
        Index bearers = 0;
        bool is_open = false;
    };

    std::vector<Trip> trips_;
    std::vector<Index> free_trips_;
    Level between_;
    std::vector<Recorded> by_type_;
};

/// The entity's trip in a record that has a `from`; `none` if it has not passed that since it was last recorded.
inline Index trip_of(const Entities& all, const Entity& entity, const RecordPlan& record) {
    const double trip = all.slot(entity, all.layout().trips + record.slot);
    return is_unset(trip) ? none : static_cast<Index>(trip);
}

} // namespace takt::inline core
