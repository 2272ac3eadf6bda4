#include "engine/import/log_week.hpp"

#include "engine/data/week.hpp"

#include <cmath>
#include <map>
#include <numeric>

namespace takt {
namespace {

// Hours with the same number share a factor of the rate.
std::size_t any_hour(std::size_t) {
    return 0;
}
std::size_t by_time_of_day(std::size_t hour) {
    return hour % 24;
}
std::size_t by_weekday(std::size_t hour) {
    return hour / 24;
}
std::size_t by_itself(std::size_t hour) {
    return hour;
}

/// So many events are missing by chance about once in 20,000 times.
constexpr double conspicuous_absence = 10;

} // namespace

WeekTally::WeekTally(int weekday, Tick first, Tick last)
    : weekday_(weekday), first_hour_(hour_of(first)), last_hour_(hour_of(last)) {
    constexpr auto week = static_cast<std::int64_t>(hours_a_week);
    for (std::int64_t hour = first_hour_; hour <= last_hour_ && hour < first_hour_ + week; ++hour) {
        const std::int64_t times = (last_hour_ - hour) / week + 1;
        covered_[hour_of_week(hour)] = static_cast<double>(times);
    }
}

/// The likeliest rates that are a product of the factors, by iterative proportional fitting.
WeekTally::ByHour WeekTally::fitted_rates(std::initializer_list<std::size_t (*)(std::size_t)> factors,
                                          int& parameters) const {
    ByHour rates;
    rates.fill(1);
    for (int round = 0; round < 20; ++round) {
        parameters = 0;
        for (const auto factor : factors) {
            ByHour seen{};
            ByHour expected{};
            for (std::size_t hour = 0; hour < hours_a_week; ++hour) {
                seen[factor(hour)] += counts_[hour];
                expected[factor(hour)] += rates[hour] * covered_[hour];
            }
            for (std::size_t hour = 0; hour < hours_a_week; ++hour)
                rates[hour] *= seen[factor(hour)] > 0 ? seen[factor(hour)] / expected[factor(hour)] : 0;
            parameters += static_cast<int>(hours_a_week) - static_cast<int>(std::ranges::count(seen, 0));
        }
    }
    return rates;
}

std::optional<TimeTable> WeekTally::rates() const {
    const double events = std::reduce(counts_.begin(), counts_.end());
    std::optional<TimeTable> best;
    double least = std::numeric_limits<double>::infinity();
    const auto consider = [&](std::initializer_list<std::size_t (*)(std::size_t)> factors, int repeat_days) {
        int parameters = 0;
        const ByHour rates = fitted_rates(factors, parameters);
        // The Bayesian information criterion of Poisson counts, without the terms that all patterns share.
        double criterion = parameters * std::log(events + 1);
        for (std::size_t hour = 0; hour < hours_a_week; ++hour)
            criterion -= counts_[hour] > 0 ? 2 * counts_[hour] * std::log(rates[hour]) : 0;
        if (criterion >= least - 1e-6)
            return;
        least = criterion;
        if (repeat_days > 0)
            best = TimeTable{.repeat_days = repeat_days};
        for (std::int64_t hour = 0; hour < 24L * repeat_days; ++hour)
            best->spans.push_back({hour * 3600, (hour + 1) * 3600, rates[hour]});
    };
    consider({any_hour}, 0);
    consider({by_time_of_day}, 1);
    consider({by_weekday}, 7);
    consider({by_weekday, by_time_of_day}, 7);
    consider({by_itself}, 7);
    return best;
}

WeekHours WeekTally::active_among(WeekHours hours) const {
    // First the days are laid on each other, since a night shows sooner than a weekend. Then each hour is held against
    // the same time on the other days.
    for (const auto& [period, alike] : {std::pair{24UZ, &any_hour}, {hours_a_week, &by_time_of_day}}) {
        ByHour all_seen{};
        ByHour all_covered{};
        for (std::size_t hour = 0; hour < hours_a_week; ++hour) {
            all_seen[alike(hour)] += counts_[hour];
            all_covered[alike(hour)] += hours[hour] ? covered_[hour] : 0;
        }
        ByHour seen{};
        ByHour expected{};
        for (std::size_t hour = 0; hour < hours_a_week; ++hour) {
            seen[hour % period] += counts_[hour];
            if (hours[hour] && covered_[hour] > 0)
                expected[hour % period] += covered_[hour] * all_seen[alike(hour)] / all_covered[alike(hour)];
        }
        for (std::size_t last_seen = 0; last_seen < period; ++last_seen) {
            double missing = 0;
            std::size_t end = last_seen + 1;
            for (; seen[last_seen] > 0 && seen[end % period] == 0; ++end)
                missing += expected[end % period];
            for (std::size_t empty = last_seen + 1; missing >= conspicuous_absence && empty < end; ++empty)
                for (std::size_t hour = empty % period; hour < hours_a_week; hour += period)
                    hours.reset(hour);
        }
    }
    return hours;
}

Stretches WeekTally::outside(const WeekHours& hours) const {
    Stretches closed;
    for (std::int64_t hour = first_hour_; !hours.all() && hour <= last_hour_; ++hour)
        if (!hours[hour_of_week(hour)])
            closed.add(hour * to_ticks(60), (hour + 1) * to_ticks(60));
    return closed;
}

std::vector<ScheduleStep> week_of(const WeekHours& hours) {
    std::map<std::pair<int, int>, Weekdays> spans;
    for (int day = 0; day < 7; ++day)
        for (int from = 0, to = 0; from < 24; from = ++to) {
            while (to < 24 && hours[24 * day + to])
                ++to;
            if (to > from)
                spans[{from, to}].set(day);
        }
    std::vector<ScheduleStep> week;
    week.reserve(spans.size());
    for (const auto& [times, days] : spans)
        week.push_back({span_text({days, times.first * 3600, times.second * 3600}), "1"});
    return week;
}

} // namespace takt
