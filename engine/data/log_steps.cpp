#include "engine/data/log_steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

namespace takt {
namespace {

/// Stamps and durations are rounded, so that steps which only touch can seem to overlap by this much.
Tick slack_of(const Arrivals::Step& step) {
    return std::min(step.time / 2, std::max<Tick>(2, step.time / 1000));
}

/// How the steps at one place filled it.
class PlaceLoad {
public:
    void add(const Arrivals::Step& step) { steps_.push_back(&step); }

    /// After the last `add`. Returns the most steps at once.
    int settle() {
        const std::vector<std::pair<Tick, int>> changes = sorted_changes();
        int most = 1;
        int busy = 0;
        for (const auto& [time, change] : changes) {
            busy += change;
            most = std::max(most, busy + (change == visit ? 1 : 0));
        }
        Tick so_far = 0;
        for (const auto& [time, change] : changes) {
            if (change == end && busy == most) {
                full_.back().to = time;
                so_far += time - full_.back().from;
            }
            busy += change;
            if (busy == most && change == begin)
                full_.push_back({time, time, so_far});
        }
        return most;
    }

    /// For how long all its machines had been busy by this time.
    Tick full_until(Tick time) const {
        const auto after = std::ranges::upper_bound(full_, time, {}, &Stretch::from);
        return after == full_.begin() ? 0 : after[-1].before + std::min(time, after[-1].to) - after[-1].from;
    }

private:
    static constexpr int end = -1;
    static constexpr int visit = 0;
    static constexpr int begin = 1;

    struct Stretch {
        Tick from;
        Tick to;
        /// The length of the earlier ones.
        Tick before;
    };

    std::vector<std::pair<Tick, int>> sorted_changes() {
        std::ranges::sort(steps_, {}, &Arrivals::Step::logged);
        std::vector<std::pair<Tick, int>> changes;
        for (auto step = steps_.begin(); step != steps_.end(); ++step) {
            const Tick until = (*step)->logged + (*step)->time;
            changes.emplace_back((*step)->logged, (*step)->time == 0 ? visit : begin);
            if ((*step)->time == 0)
                continue;
            const auto next =
                std::ranges::lower_bound(step + 1, steps_.end(), until - slack_of(**step), {}, &Arrivals::Step::logged);
            changes.emplace_back(next == steps_.end() ? until : std::min(until, (*next)->logged), end);
        }
        std::ranges::sort(changes);
        return changes;
    }

    std::vector<const Arrivals::Step*> steps_;
    std::vector<Stretch> full_;
};

} // namespace

void study_log(Arrivals& orders, std::string_view delay, DataSheet& sheet) {
    Arrivals::Log& log = orders.log.emplace(Arrivals::Log{});
    std::vector<PlaceLoad> loads(orders.places.size());
    for (const Arrivals::Step& step : orders.steps)
        loads[step.at].add(step);
    for (PlaceLoad& load : loads)
        log.machines.push_back(load.settle());

    const auto delay_place =
        static_cast<std::uint32_t>(std::ranges::find(orders.places, delay) - orders.places.begin());
    const std::vector<Arrivals::Step> logged = std::exchange(orders.steps, {});
    const std::vector<std::uint32_t> starts = std::exchange(orders.route_starts, {0});
    std::size_t overlaps = 0;
    for (std::size_t order = 0; order < orders.times.size(); ++order) {
        Tick ready = orders.times[order];
        for (const Arrivals::Step& step : std::span(logged).subspan(starts[order], starts[order + 1] - starts[order])) {
            if (const Tick shared = std::min(ready - step.logged, step.time); shared > 2) {
                log.overlap += to_units(shared);
                ++overlaps;
            }
            const PlaceLoad& load = loads[step.at];
            if (const Tick gap = step.logged - ready; gap > 2 && !delay.empty())
                if (const Tick idle = gap - (load.full_until(step.logged) - load.full_until(ready)); idle > 2)
                    orders.steps.push_back({delay_place, idle, ready});
            orders.steps.push_back(step);
            ready = std::max(ready, step.logged + step.time);
        }
        orders.route_starts.push_back(orders.steps.size());
        log.flow_time += to_units(ready - orders.times[order]);
    }
    log.flow_time /= static_cast<double>(orders.times.size());
    log.overlap /= static_cast<double>(orders.times.size());
    if (orders.steps.size() > logged.size() && delay_place == orders.places.size()) {
        orders.places.emplace_back(delay);
        orders.place_lines.push_back(sheet.lines.front());
        log.machines.push_back(0);
    }
    if (overlaps > 0)
        sheet.warnings.push_back(fmt::format(
            "{}: {} an earlier step of the same order. Taken one after another, they lengthen the mean flow time by "
            "{:.1f} %.",
            sheet.source, overlaps == 1 ? "1 step overlaps" : fmt::format("{} steps overlap", overlaps),
            100 * log.overlap / log.flow_time));
}

} // namespace takt
