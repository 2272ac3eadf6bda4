#include "engine/study/levels.hpp"

#include <algorithm>
#include <numeric>

namespace takt {
namespace {

/// How long the first replication lasts; 0 if it fails, which the study itself will then report.
Tick length_of_a_run(Crew& crew, const SharedPlan& plan) {
    const auto ends_the_run = [](const Block& block) { return block.fields.contains("stop_after"); };
    if (outline(*plan).end < never && std::ranges::none_of(outline(*plan).model.blocks, ends_the_run))
        return outline(*plan).end;
    Tick length = 0;
    try {
        crew.run(
            1,
            [&](Worker& worker, std::int64_t, Figures& figures) {
                const Simulation& simulation = worker.start(plan, 0);
                worker.advance(never);
                figures = {to_units(simulation.now())};
            },
            [&](std::int64_t, const Figures& figures) {
                length = to_ticks(figures.front());
                return true;
            });
    } catch (const RunFault&) {
        return 0;
    }
    return length;
}

} // namespace

LevelRecord::LevelRecord(Crew& crew, const SharedPlan& plan) : plan_(plan) {
    const Outline& shape = outline(*plan);
    for (std::size_t row = 0; row < shape.rows.size() - shape.model.measures.size(); ++row) {
        const auto [block, type, statistic] = shape.rows[row].key();
        if (find_statistic(statistic)->quantity == Quantity::level ||
            (statistic == "mean" && shape.model.variables.contains(block)))
            rows_.push_back(row);
    }
    // A large model gets fewer replications, and then fewer readings.
    constexpr std::size_t most_values = 2'000'000;
    constexpr std::size_t fewest_replications = 10;
    const std::size_t steps = std::clamp<std::size_t>(most_values / fewest_replications / rows_.size(), 8, 240);
    most_replications_ = static_cast<std::int64_t>(
        std::clamp<std::size_t>(most_values / steps / rows_.size(), fewest_replications, 200));
    step_ = std::max<Tick>(length_of_a_run(crew, plan) / static_cast<Tick>(steps), 1);
    // Other replications may last longer than the first.
    most_readings_ = 4 * steps;
}

Tick LevelRecord::next_reading(std::int64_t replication, const Figures& readings) const {
    const std::size_t made = readings.size() / rows_.size();
    const bool is_wanted = replication < most_replications_ && made < most_readings_ &&
                           static_cast<Tick>(made) <= outline(*plan_).end / step_;
    return is_wanted ? static_cast<Tick>(made) * step_ : never;
}

void LevelRecord::read(const Simulation& simulation, Figures& readings) const {
    for (const std::size_t row : rows_)
        readings.push_back(simulation.level(row));
}

void LevelRecord::add(Packed readings) {
    if (!readings.empty())
        replications_.emplace_back(readings.begin(), readings.end());
}

std::map<Row, Band> LevelRecord::bands() const {
    std::size_t readings = 0;
    for (const std::vector<float>& replication : replications_)
        readings = std::max(readings, replication.size() / rows_.size());
    std::vector<float> values(replications_.size());
    const auto tenth = std::ssize(values) / 10;
    std::map<Row, Band> all;
    for (std::size_t level = 0; level < rows_.size(); ++level) {
        Band& band = all[outline(*plan_).rows[rows_[level]]];
        band = {.step = to_units(step_), .replications = std::ssize(values)};
        for (std::size_t reading = 0; reading < readings; ++reading) {
            std::ranges::transform(replications_, values.begin(), [&](const std::vector<float>& replication) {
                return replication[std::min(reading * rows_.size(), replication.size() - rows_.size()) + level];
            });
            band.mean.push_back(std::accumulate(values.begin(), values.end(), 0.0) /
                                static_cast<double>(values.size()));
            std::ranges::nth_element(values, values.begin() + tenth);
            band.low.push_back(values[tenth]);
            std::ranges::nth_element(values, values.end() - 1 - tenth);
            band.high.push_back(*(values.end() - 1 - tenth));
        }
    }
    return all;
}

} // namespace takt
