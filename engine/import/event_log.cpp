#include "engine/data/arrivals.hpp"
#include "engine/edit/names.hpp"
#include "engine/import/grid.hpp"
#include "engine/import/import.hpp"
#include "engine/import/paths.hpp"
#include "engine/import/staffing.hpp"
#include "engine/model/limits.hpp"
#include "engine/model/problem.hpp"
#include "engine/run/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace takt {
namespace {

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

std::string flow_times_compared(const Model& model, const Arrivals::Log& log) {
    const std::string_view unit = symbol(model.unit);
    double replayed = 0;
    try {
        Simulation run(compile_or_throw(model));
        run.run_to_end();
        const std::vector<Row>& rows = outline(*run.plan()).rows;
        replayed = run.report()[std::ranges::find(rows, Row{"", "", "flow_time_mean"}) - rows.begin()];
    } catch (const std::runtime_error& fault) {
        return fmt::format("Mean flow time: {:.6g} {} in the log. The model does not run yet: {}", log.flow_time, unit,
                           fault.what());
    }
    std::string text = fmt::format("Mean flow time: {:.6g} {} in the log, {:.6g} {} in the model", log.flow_time, unit,
                                   replayed, unit);
    const double noticeable = log.flow_time / 1000 + 1e-6;
    const double excess = replayed - log.flow_time;
    if (std::abs(excess) < noticeable)
        return text + '.';
    text += fmt::format(" ({:+.1f} %).", 100 * excess / log.flow_time);
    if (log.overlap >= noticeable)
        text += fmt::format(" Steps that overlap in the log run one after another, which adds {:.4g} {}.", log.overlap,
                            unit);
    if (const double waits = excess - log.overlap; std::abs(waits) >= noticeable)
        text += fmt::format(" Orders wait {:.4g} {} {}.", std::abs(waits), unit,
                            waits < 0 ? "less, since whoever comes free takes the next at once"
                                      : "longer, since they reach the steps at other times and are served in turn");
    return text;
}

} // namespace

void refuse_too_many_places(const Arrivals& orders, const Model& model) {
    if (std::ssize(orders.places) + std::ssize(model.blocks) > limits::blocks)
        throw InputError(
            fmt::format("{} names more places than the limit of {} blocks.", orders.source, limits::blocks));
}

std::vector<std::string> replay_file(Model& model, const std::string& generator, const std::filesystem::path& file,
                                     const Table& columns) {
    const auto orders = load_arrivals(file, columns, model.unit);
    refuse_too_many_places(*orders, model);
    Table& fields = model.block(generator)->fields;
    fields.set("file", path_from(model.folder, file));
    fields.set("columns", columns);
    Position corner = model.layout[generator];
    corner.x += card_size(BlockKind::generator).width + 100;
    if (const Names places(orders->places.begin(), orders->places.end()); places.contains(generator))
        rename(model, generator, fresh_name(places, generator));

    Names present;
    for (const Block& block : model.blocks) {
        present.insert(block.name);
        if (const Position at = model.layout[block.name]; model.blocks.size() > 1)
            corner.y = std::max(corner.y, at.y + card_size(block.kind).height + 60);
    }
    Staffing staffing(model, *orders);
    std::vector<Block> groups;
    std::vector<Block> delays;
    for (const std::size_t place : places_in_flow_order(*orders)) {
        if (present.contains(orders->places[place]))
            continue;
        if (!orders->log || !orders->log->teams[place].empty())
            groups.push_back(staffing.group_at(place));
        else
            delays.push_back({orders->places[place],
                              BlockKind::delay,
                              {{"notes", "The gaps between the log's steps in which somebody was free."}}});
    }
    add_in_grid(model, delays, 1, add_in_grid(model, groups, grid_rows(groups.size()), corner));
    return orders->warnings;
}

Model model_for_log(const std::filesystem::path& file) {
    return {.name = file.stem().string(),
            .notes = fmt::format("Replays {}. Each order arrives at its first start and takes its steps one after "
                                 "another. Each resource, or else each group, can do as much at once as the log shows.",
                                 file.filename().string()),
            .blocks = {{"Orders", BlockKind::generator}},
            .layout = {{"Orders", {}}}};
}

std::vector<Question> questions_about_log(const DataSheet& sheet, const Table& columns) {
    std::vector<Question> questions;
    const std::string duration = columns.contains("duration") ? columns["duration"].text : "duration";
    const auto lacks = [&](std::string_view role) {
        return columns.contains(role)
                   ? columns[role].text == no_column
                   : std::ranges::none_of(sheet.columns, [&](const Column& column) { return column.is_called(role); });
    };
    if (lacks("order"))
        questions.push_back({"order", "Which column names the order or case?"});
    if (lacks("at"))
        questions.push_back({"at", "Which column names the activity or machine?"});
    if (lacks("duration"))
        questions.push_back({"duration", R"(How long does a step take: a column, "END - START", or "from stamps"?)"});
    if (lacks("time") && (lacks("duration") || duration == from_stamps))
        questions.push_back({"time", "Which column says when a step starts?"});
    return questions;
}

Imported import_log(const std::filesystem::path& file, const std::filesystem::path& folder, const Table& columns) {
    Imported imported{model_for_log(file)};
    imported.model.folder = folder;
    imported.warnings = replay_file(imported.model, "Orders", file, columns);
    if (const auto orders = load_arrivals(file, columns, imported.model.unit); orders->log)
        imported.notes = {"A replay says what would have been in this period. For others, generalize the log.",
                          flow_times_compared(imported.model, *orders->log)};
    return imported;
}

} // namespace takt
