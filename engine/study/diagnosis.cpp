#include "engine/study/diagnosis.hpp"

#include "engine/model/kinds.hpp"
#include "engine/model/wall_clock.hpp"
#include "engine/run/preview.hpp"
#include "engine/study/theory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

namespace takt {
namespace {

constexpr std::size_t trial_windows = 8;
constexpr std::int64_t trial_window_events = 50'000;
/// Enough to see a plain overload.
constexpr std::int64_t short_window_events = 2'500;
/// So few that the answers to the next edit need not wait for a cancelled trial.
constexpr std::int64_t trial_slice_events = 5'000;
constexpr std::int64_t trial_events = 4'000'000;

constexpr std::array<std::string_view, 5> straining_shares{"utilization", "handling_share", "setup_share",
                                                           "planned_share", "down_share"};
/// Below this strain, random arrivals wait at a single server for less than one and a half pieces of work.
constexpr double least_limiting_strain = 0.6;
/// Strains that differ by less are level, however sharp their intervals.
constexpr double least_lead = 0.02;
constexpr std::size_t most_bottlenecks = 3;

bool can_grow(const Block& block) {
    return block.kind != BlockKind::delay && block.kind != BlockKind::conveyor && !block.fields.contains("capacity") &&
           !block.fields.contains("patience");
}

/// The longest period of the schedules; 0 without any; nothing if the model does not go on in the same way for ever.
std::optional<Tick> cycle_of(const Model& model) {
    const auto is_endless = [](const Block& block) {
        return block.kind == BlockKind::generator && !block.fields.contains("count") &&
               !block.fields.contains("stop") && !block.fields.contains("file");
    };
    if (std::ranges::none_of(model.blocks, is_endless))
        return std::nullopt;
    Tick cycle = wall_clock_of(model, {}).has_week ? 7 * ticks_in_a_day(model.unit) : 0;
    Previewer previewer(model);
    for (const Schedule& schedule : model.schedules) {
        if (!schedule.week.empty())
            continue;
        if (schedule.repeat.empty())
            return std::nullopt;
        cycle = std::max(cycle, to_ticks(previewer(schedule.repeat, true).mean));
    }
    return cycle;
}

/// The reports of equally long stretches of one endless run. Fewer than asked for if it ends or takes too long.
std::vector<Figures> trial_reports(const SharedPlan& plan, Tick cycle, std::int64_t window_events, const Crew& crew) {
    Simulation simulation(plan);
    while (simulation.events() < window_events &&
           !simulation.rush_until(never, std::min(window_events, trial_slice_events)))
        if (crew.cancelled())
            return {};
    const Tick window = cycle > 0 ? (simulation.now() / cycle + 1) * cycle : simulation.now();
    std::vector<Figures> reports;
    for (Tick to = window; reports.size() < trial_windows && !simulation.finished(); to += window) {
        while (!simulation.rush_until(std::min(to, never), trial_slice_events))
            if (simulation.events() > trial_events || crew.cancelled())
                return reports;
        reports.push_back(simulation.report());
        simulation.clear_statistics();
    }
    return reports;
}

struct Growth {
    std::vector<std::string> blocks;
    /// Each rose by much the same in every stretch, as chance alone hardly ever makes a queue do.
    bool is_steady = true;
};

Growth growth_in(const Outline& outline, const std::vector<Figures>& reports) {
    Growth growth;
    for (std::size_t row = 0; row < outline.rows.size() && reports.size() == trial_windows; ++row) {
        const auto length = [&](const Figures& figures) { return figures[row]; };
        // A settled queue rises eight times running by a chance of 1 in 40,000.
        const bool rises = outline.rows[row].statistic == "length_mean" &&
                           std::ranges::adjacent_find(reports, std::greater_equal(), length) == reports.end();
        const Block* block = rises ? outline.model.block(outline.rows[row].block) : nullptr;
        if (!block || !can_grow(*block))
            continue;
        // Steady growth doubles the length over the second half.
        const bool grows = length(reports.back()) > std::max(20.0, 1.5 * length(reports[trial_windows / 2 - 1]));
        const double mean_rise = (length(reports.back()) - length(reports.front())) / (trial_windows - 1);
        const auto is_uneven = [&](double from, double to) {
            return std::abs(to - from - mean_rise) > 0.6 * mean_rise;
        };
        growth.is_steady &= grows && std::ranges::adjacent_find(reports, is_uneven, length) == reports.end();
        if (grows)
            growth.blocks.push_back(block->name);
    }
    return growth;
}

std::vector<std::string> growing_in_trial(Model model, const Crew& crew) {
    const std::optional<Tick> cycle = cycle_of(model);
    model.run = {.end = fmt::to_string(latest_time), .seed = model.run.seed, .start = model.run.start};
    for (Schedule& schedule : model.schedules)
        schedule.closed.clear();
    for (Block& block : model.blocks)
        block.fields.set("stop_after", {});
    const SharedPlan plan = cycle ? compile(model).plan : nullptr;
    if (!plan)
        return {};
    try {
        const auto trial = [&](std::int64_t events) {
            return growth_in(outline(*plan), trial_reports(plan, *cycle, events, crew));
        };
        const Growth at_once = trial(short_window_events);
        return at_once.is_steady && !at_once.blocks.empty() ? at_once.blocks : trial(trial_window_events).blocks;
    } catch (const RunFault&) {
        return {}; // It lies beyond the run that the user asked for.
    }
}

std::string whole_percent(double share) {
    return fmt::format("{:.0f} %", 100 * share);
}

/// How many of the strains, which are not none, are level with the first.
std::size_t count_level(const std::vector<Strain>& strains) {
    const Strain& first = strains.front();
    return std::ranges::find_if(strains,
                                [&](const Strain& other) {
                                    return first.share - other.share >
                                           std::max(least_lead, std::hypot(first.half_width, other.half_width));
                                }) -
           strains.begin();
}

std::string limit_text(const Summary& summary) {
    const std::vector<Strain> strains = find_strains(summary);
    if (strains.empty())
        return {};
    const bool is_limiting = strains.front().share >= least_limiting_strain;
    const std::string most = whole_percent(strains.front().share);
    const std::string least = whole_percent(strains[is_limiting ? count_level(strains) - 1 : 0].share);
    const auto has = [&](const char* share) { return summary[{strains.front().name, "", share}].mean > 0; };
    const std::string busy =
        fmt::format("busy{} {} of the time",
                    has("planned_share")                                               ? " or stopped"
                    : !has("down_share")                                               ? ""
                    : summary.outline().model.resources.contains(strains.front().name) ? " or on a break"
                                                                                       : " or down",
                    least == most ? most : least + " to " + most);
    if (const std::vector<std::string> names = find_bottlenecks(summary); !names.empty())
        return names.size() == 1 ? fmt::format("The bottleneck is {}, {}.", names.front(), busy)
                                 : fmt::format("The bottlenecks are {}, each {}.", listed(names), busy);
    if (strains.size() == 1)
        return fmt::format("{} is {}.", strains.front().name, busy);
    if (!is_limiting)
        return fmt::format("Nothing is a bottleneck: even {} is only {}.", strains.front().name, busy);
    return fmt::format("No single bottleneck stands out: {} stations are {}.", count_level(strains), busy);
}

bool has_length_of_waiting(BlockKind kind) {
    return has_queue(kind) || kind == BlockKind::take || kind == BlockKind::batch || kind == BlockKind::generator;
}

/// The mean number that wait for a seize, unless the block before it counts them.
double waiting_outside(const Outline& outline, const Block& seize, std::map<Row, Estimate>& figures) {
    for (const Link& link : outline.model.links)
        if (link.to == seize.name)
            if (const BlockKind from = outline.model.block(link.from)->kind;
                has_length_of_waiting(from) && !has_servers(from))
                return 0;
    return figures[{seize.name, "", "entered"}].mean * figures[{seize.name, "", "wait_mean"}].mean /
           (figures[{.statistic = "end_time"}].mean - to_units(outline.warmup));
}

/// By Little's law, the numbers that wait are to the number inside as the time spent waiting is to the whole.
std::string waiting_text(const Summary& summary) {
    const std::vector<Block>& blocks = summary.outline().model.blocks;
    std::map<Row, Estimate> figures = summary.by_row();
    double waiting = 0;
    int places = 0;
    std::pair<double, std::string_view> most;
    for (const Block& block : blocks) {
        const bool is_seize = block.kind == BlockKind::seize;
        const double length = is_seize ? waiting_outside(summary.outline(), block, figures)
                                       : figures[{block.name, "", "length_mean"}].mean;
        if (length > 0 && (is_seize || has_length_of_waiting(block.kind))) {
            waiting += length;
            ++places;
            most = std::max(most, {length, block.name});
        }
    }
    const double inside = figures[{.statistic = "wip_mean"}].mean;
    if (!(inside > 0))
        return {};
    if (waiting < inside / 200)
        return waiting == 0 ? "Nothing waits in a queue." : "There is hardly any waiting.";
    const std::string part = places == 1 ? "all" : whole_percent(most.first / waiting);
    // A queue counts each copy, and a batch as one, which the number inside does not.
    if (std::ranges::any_of(blocks,
                            [](const Block& b) { return b.kind == BlockKind::split || b.kind == BlockKind::batch; }))
        return places == 1 ? fmt::format("All the waiting is at {}.", most.second)
                           : fmt::format("{} has the most waiting, {} of all.", most.second, part);
    return fmt::format("Waiting takes {} of the time inside, {} of that at {}.", whole_percent(waiting / inside), part,
                       most.second);
}

} // namespace

std::vector<Strain> find_strains(const Summary& summary, Copies copies) {
    std::vector<Strain> strains;
    const Nesting& nesting = summary.outline().nesting;
    std::set<std::string_view> left_out;
    if (copies == Copies::together)
        left_out = nesting.names_apart();
    else
        left_out.insert_range(nesting.families | std::views::transform(&Nesting::Family::name));
    for (std::size_t n = 0; n < summary.rows().size(); ++n) {
        const Row& row = summary.rows()[n];
        const Estimate& estimate = summary.estimates[n];
        // A team is as busy as its members, which are there already.
        if (row.block.empty() || estimate.replications == 0 ||
            !std::ranges::contains(straining_shares, row.statistic) || left_out.contains(row.block) ||
            std::ranges::contains(summary.outline().model.teams, row.block, &Team::name))
            continue;
        // A conveyor can be down too, but has no work that would make it a station.
        if (row.statistic == straining_shares.front())
            strains.push_back({row.block});
        else if (strains.empty() || strains.back().name != row.block)
            continue;
        strains.back().share += estimate.mean;
        if (estimate.half_width > 0)
            strains.back().half_width = std::hypot(strains.back().half_width, estimate.half_width);
    }
    std::ranges::stable_sort(strains, std::greater(), &Strain::share);
    return strains;
}

std::vector<std::string> find_bottlenecks(const Summary& summary) {
    const std::vector<Strain> strains = find_strains(summary);
    if (strains.size() < 2 || strains.front().share < least_limiting_strain)
        return {};
    std::vector<std::string> names(count_level(strains));
    for (std::size_t n = 0; n < names.size(); ++n)
        names[n] = strains[n].name;
    // Copies that are all level are one bottleneck. The widest families come last.
    for (const auto& [family, members] : summary.outline().nesting.families | std::views::reverse) {
        const std::set<std::string_view> all(members.begin(), members.end());
        const auto is_member = [&](const std::string& name) { return all.contains(name); };
        if (members.size() > 1 && std::ranges::count_if(names, is_member) == std::ssize(members)) {
            *std::ranges::find_if(names, is_member) = family;
            std::erase_if(names, is_member);
        }
    }
    if (names.size() > most_bottlenecks)
        names.clear();
    return names;
}

std::string findings_text(const Summary& summary, const std::vector<std::string>& growing) {
    if (!growing.empty())
        return fmt::format(
            "More arrives at {} than can be served, so the waits there grow for as long as the run lasts.",
            growing.size() > most_bottlenecks ? fmt::format("{} and {} others", growing.front(), growing.size() - 1)
                                              : listed(growing));
    const std::string limit = limit_text(summary);
    const std::string waiting = waiting_text(summary);
    return limit + (limit.empty() || waiting.empty() ? "" : " ") + waiting;
}

std::string listed(const std::vector<std::string>& names) {
    std::string text;
    for (std::size_t n = 0; n < names.size(); ++n)
        text += (n == 0 ? "" : n + 1 < names.size() ? ", " : " and ") + names[n];
    return text;
}

bool hints_at_growth(const Summary& summary) {
    struct Lengths {
        double at_end = 0;
        double mean = no_figure;
        double most = 0;
    };
    std::map<std::string_view, Lengths> by_block;
    for (std::size_t n = 0; const Row& row : summary.rows()) {
        const double value = summary.estimates[n++].mean;
        if (row.statistic == "remaining")
            by_block[row.block].at_end = value;
        else if (row.statistic == "length_mean")
            by_block[row.block].mean = value;
        else if (row.statistic == "length_max")
            by_block[row.block].most = value;
    }
    // A growing queue ends near its greatest length.
    return std::ranges::any_of(summary.outline().model.blocks, [&](const Block& block) {
        const auto [at_end, mean, most] = by_block[block.name];
        return at_end > mean && at_end > std::max(1.0, most / 2) && can_grow(block);
    });
}

std::vector<std::string> find_growing(const Model& model, const Crew& crew) {
    std::optional<std::vector<std::string>> growing = apply_theory(*compile_or_throw(model)).growing;
    return growing ? *std::move(growing) : growing_in_trial(model, crew);
}

} // namespace takt
