#include "engine/import/log_facts.hpp"

#include "engine/data/log_steps.hpp"

#include <numeric>

namespace takt {

LogFacts::LogFacts(const Arrivals& orders) : outside(orders.places.size()), places(outside + 1) {
    const int weekday =
        orders.zero.day ? static_cast<int>(std::chrono::weekday(*orders.zero.day).iso_encoding()) - 1 : 0;
    WeekTally arrivals(weekday, orders.times.front(), orders.times.back());
    for (const Tick time : orders.times)
        arrivals.add(time);
    arrival_rates = arrivals.rates();
    ends = orders.times;
    for (std::size_t order = 0; order < ends.size(); ++order)
        for (std::size_t n = orders.route_starts[order]; n < orders.route_starts[order + 1]; ++n)
            ends[order] = std::max(ends[order], orders.steps[n].logged + orders.steps[n].time);
    follow_orders(orders, find_shifts(orders, weekday));
}

double LogFacts::Place::mean_delay() const {
    return delays.empty() ? 0 : std::reduce(delays.begin(), delays.end()) / static_cast<double>(delays.size());
}

/// Somebody with few steps shows no hours of their own, and keeps those of the whole process. Returns when each was
/// off duty.
std::vector<Stretches> LogFacts::find_shifts(const Arrivals& orders, int weekday) {
    WeekTally all(weekday, orders.times.front(), std::ranges::max(ends));
    std::vector<WeekTally> each(orders.log->workers.size(), all);
    for (const Arrivals::Step& step : orders.steps) {
        if (step.by == Arrivals::nobody || step.time == 0)
            continue;
        all.add(step.logged);
        each[step.by].add(step.logged);
    }
    const WeekHours open = all.active_among(WeekHours().set());
    std::vector<Stretches> off_duty;
    off_duty.reserve(each.size());
    for (const WeekTally& tally : each)
        off_duty.push_back(all.outside(shifts.emplace_back(tally.active_among(open))));
    return off_duty;
}

void LogFacts::follow_orders(const Arrivals& orders, const std::vector<Stretches>& off_duty) {
    const Arrivals::Log& log = *orders.log;
    std::vector<Stretches> not_free(off_duty.size());
    for (std::size_t worker = 0; worker < not_free.size(); ++worker)
        not_free[worker] = log.workers[worker].busy | off_duty[worker];
    const std::vector<Stretches> none_free =
        common_times(log.teams, [&](std::uint32_t worker) -> const Stretches& { return not_free[worker]; });
    const std::vector<Stretches> closed =
        common_times(log.teams, [&](std::uint32_t worker) -> const Stretches& { return off_duty[worker]; });
    std::vector<bool> has_work(outside);
    for (const Arrivals::Step& step : orders.steps)
        if (step.time > 0 && !log.teams[step.at].empty())
            has_work[step.at] = true;

    for (std::size_t order = 0; order < orders.times.size(); ++order) {
        Move move{outside, outside, false};
        Tick ready = orders.times[order];
        for (std::size_t n = orders.route_starts[order]; n < orders.route_starts[order + 1]; ++n) {
            const Arrivals::Step& step = orders.steps[n];
            const Tick end = step.logged + step.time;
            if (has_work[step.at]) {
                Place& place = places[move.to = step.at];
                ++moves[move];
                if (move.has_gap) {
                    const Tick gap = std::max<Tick>(step.logged - ready, 0);
                    ++place.gaps;
                    place.gap_time += to_units(gap);
                    // People take a moment between two pieces of work.
                    const Tick moment = std::min(gap, step.time / 10 + 2);
                    if (none_free[step.at].within(step.logged - moment, step.logged) == 0)
                        place.delays.push_back(to_units(gap - closed[step.at].within(ready, step.logged)));
                }
                const Stretches& off = off_duty[step.by == Arrivals::nobody ? log.teams[step.at].front() : step.by];
                const Tick break_time = off.within(step.logged, end);
                const bool stood_still = off.within(end - 1, end) == 0;
                if (break_time > 0)
                    place.pauses += stood_still ? 1 : -1;
                place.times.push_back(to_units(step.time - (stood_still ? break_time : 0)));
                move.from = step.at;
                ready = std::max(ready, end);
            }
            move.has_gap = true;
        }
        move.to = outside;
        ++moves[move];
        ++places[outside].gaps;
        places[outside].delays.push_back(to_units(ends[order] - ready));
    }
}

} // namespace takt
