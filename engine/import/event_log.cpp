#include "engine/data/arrivals.hpp"
#include "engine/data/guess.hpp"
#include "engine/edit/names.hpp"
#include "engine/import/grid.hpp"
#include "engine/import/import.hpp"
#include "engine/import/paths.hpp"
#include "engine/model/limits.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace takt {
namespace {

/// For each place, the most steps that the log shows under way there at once.
std::vector<int> machines_needed(const Arrivals& log) {
    std::vector<std::vector<std::pair<Tick, int>>> changes(log.places.size());
    for (const Arrivals::Step& step : log.steps)
        if (step.time > 0)
            changes[step.at].insert(changes[step.at].end(), {{step.logged, 1}, {step.logged + step.time, -1}});
    std::vector<int> machines(log.places.size(), 1);
    for (std::size_t place = 0; place < changes.size(); ++place) {
        std::ranges::sort(changes[place]);
        int busy = 0;
        for (const auto& [time, change] : changes[place])
            machines[place] = std::max(machines[place], busy += change);
    }
    return machines;
}

/// The places, by how far along its route an order usually is when it gets there.
std::vector<std::size_t> places_in_flow_order(const Arrivals& log) {
    std::vector<double> progress(log.places.size());
    std::vector<double> visits(log.places.size());
    for (std::size_t order = 0; order + 1 < log.route_starts.size(); ++order) {
        const std::uint32_t first = log.route_starts[order];
        const std::uint32_t count = log.route_starts[order + 1] - first;
        for (std::uint32_t n = 0; n < count; ++n) {
            progress[log.steps[first + n].at] += n / std::max(1.0, count - 1.0);
            ++visits[log.steps[first + n].at];
        }
    }
    std::vector<std::size_t> places(log.places.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::stable_sort(places, {}, [&](std::size_t place) { return progress[place] / visits[place]; });
    return places;
}

/// A log in which each step has its own start shows how many machines there are. An order book does not.
bool records_steps(const Arrivals& log) {
    for (std::size_t order = 0; order + 1 < log.route_starts.size(); ++order)
        if (log.steps[log.route_starts[order + 1] - 1].logged != log.times[order])
            return true;
    return false;
}

} // namespace

std::vector<std::string> replay_file(Model& model, const std::string& generator, const std::filesystem::path& file,
                                     const Table& columns) {
    const auto log = load_arrivals(file, columns, model.unit);
    if (std::ssize(log->places) + std::ssize(model.blocks) > limits::blocks)
        throw InputError(
            fmt::format("{} names more places than the limit of {} blocks.", file.filename().string(), limits::blocks));
    Table& fields = model.block(generator)->fields;
    fields.set("file", path_from(model.folder, file));
    fields.set("columns", columns);
    Position corner = model.layout[generator];
    corner.x += card_size(BlockKind::generator).width + 100;
    if (const Names places(log->places.begin(), log->places.end()); places.contains(generator))
        rename(model, generator, fresh_name(places, generator));

    Names present;
    for (const Block& block : model.blocks) {
        present.insert(block.name);
        if (const Position at = model.layout[block.name]; model.blocks.size() > 1)
            corner.y = std::max(corner.y, at.y + card_size(block.kind).height + 60);
    }
    const std::vector<int> machines = records_steps(*log) ? machines_needed(*log) : std::vector(log->places.size(), 1);
    std::vector<Block> groups;
    for (const std::size_t place : places_in_flow_order(*log))
        if (!present.contains(log->places[place]))
            groups.push_back({log->places[place], BlockKind::machine_group, {{"machines", machines[place]}}});
    add_in_grid(model, groups, grid_rows(groups.size()), corner);
    return log->warnings;
}

Model model_for_log(const std::filesystem::path& file) {
    return {.name = file.stem().string(),
            .notes = fmt::format("Replays {}. Each order arrives at its first start and takes its steps one after "
                                 "another. A group has as many machines as the log shows at work at once.",
                                 file.filename().string()),
            .blocks = {{"Orders", BlockKind::generator}},
            .layout = {{"Orders", {}}}};
}

Imported import_model(const std::filesystem::path& file, const std::filesystem::path& folder, const Table& columns) {
    const bool is_shop = is_job_shop(file);
    Imported imported = is_shop ? import_job_shop(file) : Imported{model_for_log(file)};
    imported.model.folder = folder;
    if (is_shop)
        return imported;
    Table chosen = guess_columns(read_arrival_sheet(file, columns));
    for (const auto& [key, value] : columns)
        chosen.set(key, value);
    for (const std::string_view role : {"order", "at", "duration"})
        if (!chosen.contains(role))
            throw InputError(fmt::format(R"({0} is no OR-Library job shop. As an event log it needs an order, an )"
                                         R"(activity, a start and an end. Say which column is "{1}".)",
                                         file.filename().string(), role));
    imported.warnings = replay_file(imported.model, "Orders", file, chosen);
    return imported;
}

} // namespace takt
