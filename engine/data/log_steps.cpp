#include "engine/data/log_steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

namespace takt {
namespace {

/// Stamps and durations are rounded, so that steps which only touch can seem to overlap by this much.
Tick slack_of(const Arrivals::Step& step) {
    return std::min(step.time / 2, std::max<Tick>(2, step.time / 1000));
}

using Worker = Arrivals::Log::Worker;

/// A step begins, ends, or takes no time. Of those in one instant, the ends come first.
enum Change : std::int8_t { ends = -1, visits = 0, begins = 1 };

std::vector<std::pair<Tick, Change>> sorted_changes(std::vector<Arrivals::Step> steps) {
    std::ranges::sort(steps, {}, &Arrivals::Step::logged);
    std::vector<std::pair<Tick, Change>> changes;
    for (auto step = steps.begin(); step != steps.end(); ++step) {
        const Tick until = step->logged + step->time;
        changes.emplace_back(step->logged, step->time == 0 ? visits : begins);
        if (step->time == 0)
            continue;
        const auto next =
            std::ranges::lower_bound(step + 1, steps.end(), until - slack_of(*step), {}, &Arrivals::Step::logged);
        changes.emplace_back(next == steps.end() ? until : std::min(until, next->logged), ends);
    }
    std::ranges::sort(changes);
    return changes;
}

void measure(Worker& worker, std::vector<Arrivals::Step> steps) {
    const auto changes = sorted_changes(std::move(steps));
    int busy = 0;
    for (const auto& [time, change] : changes) {
        busy += change;
        worker.units = std::max(worker.units, busy + (change == visits ? 1 : 0));
    }
    Tick since = 0;
    for (const auto& [time, change] : changes) {
        if (change == ends && busy == worker.units)
            worker.busy.add(since, time);
        busy += change;
        since = change == begins ? time : since;
    }
}

/// An activity belongs to the resources that did it, unless most of its work names none. Then it has machines.
void form_teams(Arrivals& orders, const std::vector<std::string>& resources) {
    Arrivals::Log& log = *orders.log;
    std::vector<std::map<std::uint32_t, std::int64_t>> done_by(orders.places.size());
    for (const Arrivals::Step& step : orders.steps)
        if (step.time > 0 && !resources.empty())
            ++done_by[step.at][step.by];
    std::vector<std::uint32_t> worker_of(resources.size(), Arrivals::nobody);
    const auto hire = [&](const std::string& name) {
        log.workers.push_back({name});
        return static_cast<std::uint32_t>(log.workers.size() - 1);
    };
    for (auto& counts : done_by) {
        std::vector<std::uint32_t>& team = log.teams.emplace_back();
        const std::int64_t unnamed = counts[Arrivals::nobody];
        if (2 * unnamed >= std::ranges::fold_left(counts | std::views::values, 0L, std::plus())) {
            team.push_back(hire(""));
            continue;
        }
        counts.erase(Arrivals::nobody);
        team.assign_range(counts | std::views::keys);
        std::ranges::sort(team, {}, [&](std::uint32_t resource) { return std::pair(-counts[resource], resource); });
        for (std::uint32_t& member : team) {
            if (worker_of[member] == Arrivals::nobody)
                worker_of[member] = hire(resources[member]);
            member = worker_of[member];
        }
    }
    for (Arrivals::Step& step : orders.steps) {
        if (const std::uint32_t first = log.teams[step.at].front(); log.workers[first].name.empty())
            step.by = first;
        else
            step.by = step.time > 0 && step.by != Arrivals::nobody ? worker_of[step.by] : Arrivals::nobody;
    }
}

} // namespace

std::vector<Stretches> common_times(const std::vector<std::vector<std::uint32_t>>& teams,
                                    const std::function<const Stretches&(std::uint32_t worker)>& times_of) {
    std::vector<Stretches> common(teams.size());
    for (std::size_t n = 0; n < teams.size(); ++n)
        for (const std::uint32_t& member : teams[n])
            common[n] = &member == teams[n].data() ? times_of(member) : common[n] & times_of(member);
    return common;
}

void study_log(Arrivals& orders, const std::vector<std::string>& resources, std::string_view delay, DataSheet& sheet) {
    Arrivals::Log& log = orders.log.emplace(Arrivals::Log{});
    form_teams(orders, resources);
    std::vector<std::vector<Arrivals::Step>> steps_of(log.workers.size());
    for (const Arrivals::Step& step : orders.steps)
        if (step.by != Arrivals::nobody)
            steps_of[step.by].push_back(step);
    for (std::size_t worker = 0; worker < steps_of.size(); ++worker)
        measure(log.workers[worker], std::move(steps_of[worker]));
    const std::vector<Stretches> all_busy =
        common_times(log.teams, [&](std::uint32_t worker) -> const Stretches& { return log.workers[worker].busy; });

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
            if (const Tick gap = step.logged - ready; gap > 2 && !delay.empty())
                if (const Tick idle = gap - all_busy[step.at].within(ready, step.logged); idle > 2)
                    orders.steps.push_back({.at = delay_place, .time = idle, .logged = ready});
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
        log.teams.emplace_back();
    }
    if (overlaps > 0)
        sheet.warnings.push_back(fmt::format(
            "{}: {} an earlier step of the same order. Taken one after another, they lengthen the mean flow time by "
            "{:.1f} %.",
            sheet.source, overlaps == 1 ? "1 step overlaps" : fmt::format("{} steps overlap", overlaps),
            100 * log.overlap / log.flow_time));
}

} // namespace takt
