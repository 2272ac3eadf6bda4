#include "engine/study/diagnosis.hpp"

#include "engine/run/preview.hpp"
#include "engine/study/theory.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {
namespace {

constexpr std::size_t trial_windows = 8;
constexpr std::int64_t trial_window_events = 50'000;
/// So few that the answers to the next edit need not wait for a cancelled trial.
constexpr std::int64_t trial_slice_events = 5'000;
constexpr std::int64_t trial_events = 4'000'000;

bool can_grow(const Block& block) {
    return block.kind != BlockKind::delay && !block.fields.contains("capacity") && !block.fields.contains("patience");
}

/// The longest period of the schedules; 0 without any; nothing if the model does not go on in the same way for ever.
std::optional<Tick> cycle_of(const Model& model) {
    const auto is_endless = [](const Block& block) {
        return block.kind == BlockKind::generator && !block.fields.contains("count") &&
               !block.fields.contains("stop") && !block.fields.contains("file");
    };
    if (std::ranges::none_of(model.blocks, is_endless))
        return std::nullopt;
    Tick cycle = 0;
    Previewer previewer(model);
    for (const Schedule& schedule : model.schedules) {
        if (schedule.repeat.empty())
            return std::nullopt;
        cycle = std::max(cycle, to_ticks(previewer(schedule.repeat, true).mean));
    }
    return cycle;
}

/// The reports of equally long stretches of one endless run. Fewer than asked for if it ends or takes too long.
std::vector<Figures> trial_reports(const SharedPlan& plan, Tick cycle, const Crew& crew) {
    Simulation simulation(plan);
    while (simulation.events() < trial_window_events && !simulation.rush_until(never, trial_slice_events))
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

std::vector<std::string> growing_in_trial(Model model, const Crew& crew) {
    const std::optional<Tick> cycle = cycle_of(model);
    model.run = {.end = fmt::to_string(latest_time), .seed = model.run.seed};
    for (Block& block : model.blocks)
        block.fields.set("stop_after", {});
    const SharedPlan plan = cycle ? compile(model).plan : nullptr;
    if (!plan)
        return {};
    std::vector<Figures> reports;
    try {
        reports = trial_reports(plan, *cycle, crew);
    } catch (const RunFault&) {
        return {}; // It lies beyond the run that the user asked for.
    }

    std::vector<std::string> growing;
    const std::vector<Row>& rows = outline(*plan).rows;
    for (std::size_t row = 0; row < rows.size() && reports.size() == trial_windows; ++row) {
        const auto length = [&](const Figures& figures) { return figures[row]; };
        // Steady growth doubles the length over the second half. A settled queue rises eight times running by a
        // chance of 1 in 40,000.
        const bool grows = rows[row].statistic == "length_mean" &&
                           std::ranges::adjacent_find(reports, std::greater_equal(), length) == reports.end() &&
                           length(reports.back()) > std::max(20.0, 1.5 * length(reports[trial_windows / 2 - 1]));
        const Block* block = grows ? model.block(rows[row].block) : nullptr;
        if (block && can_grow(*block))
            growing.push_back(block->name);
    }
    return growing;
}

} // namespace

std::string find_bottleneck(const Summary& summary) {
    std::map<std::string_view, double> taken_up;
    for (std::size_t n = 0; n < summary.rows().size(); ++n) {
        const Row& row = summary.rows()[n];
        if ((row.statistic == "utilization" || row.statistic == "setup_share" || row.statistic == "down_share") &&
            summary.estimates[n].replications > 0)
            taken_up[row.block] += summary.estimates[n].mean;
    }
    const auto most = std::ranges::max_element(taken_up, {}, [](const auto& entry) { return entry.second; });
    return taken_up.size() < 2 || most->second == 0 ? "" : std::string(most->first);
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
    std::optional<std::vector<std::string>> growing = apply_theory(model).growing;
    return growing ? *std::move(growing) : growing_in_trial(model, crew);
}

} // namespace takt
