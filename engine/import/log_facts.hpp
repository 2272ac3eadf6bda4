#pragma once

#include "engine/data/arrivals.hpp"
#include "engine/import/log_week.hpp"

#include <map>

namespace takt {

/// What a log shows of how its process works. Times are in minutes.
struct LogFacts {
    /// The orders must have a `log`, in minutes.
    explicit LogFacts(const Arrivals& orders);

    struct Place {
        /// Of work, without the hours in which nobody was on duty. Empty if its steps only mark a moment.
        std::vector<double> times;
        /// Of the gaps since an earlier step, those that ended without a wait in a queue. They stand for all.
        std::vector<double> delays;
        /// All such gaps.
        std::int64_t gaps = 0;
        double gap_time = 0;
        /// By how many more steps stood still over a break than ran on into one.
        std::int64_t pauses = 0;

        double mean_delay() const;
    };
    struct Move {
        /// `outside` for an order that has done no work yet, or has done it all.
        std::size_t from;
        std::size_t to;
        /// Whether the log has a row before it, so that the gap is known.
        bool has_gap;

        auto operator<=>(const Move&) const = default;
    };

    /// The number after those of the orders' places. It has the delays after the last work.
    std::size_t outside;
    std::vector<Place> places;
    /// How often each was made.
    std::map<Move, std::int64_t> moves;
    /// Nothing if they are steady.
    std::optional<TimeTable> arrival_rates;
    /// For each worker.
    std::vector<WeekHours> shifts;
    /// For each order.
    std::vector<Tick> ends;

private:
    std::vector<Stretches> find_shifts(const Arrivals& orders, int weekday);
    void follow_orders(const Arrivals& orders, const std::vector<Stretches>& off_duty);
};

} // namespace takt
