#include "engine/study/warmup.hpp"

#include "engine/model/kinds.hpp"
#include "engine/study/periods.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace takt {
namespace {

constexpr std::size_t mser_batch = 5;
constexpr std::size_t warmup_observations = 500;

/// The time that every one of the replications lasts.
Tick shortest_run(Crew& crew, const SharedPlan& plan, std::int64_t replications) {
    Tick shortest = outline(*plan).end;
    if (shortest < never)
        return shortest;
    const std::size_t end_row = find_row(outline(*plan).rows, {"", "", "end_time"});
    replicate(
        crew, {{"", plan}},
        {.replications = replications, .on_replication = [&](const Design&, std::int64_t, const Figures& figures) {
             shortest = std::min(shortest, to_ticks(figures[end_row]));
         }});
    return shortest;
}

std::vector<std::size_t> queue_length_rows(const Outline& shape) {
    std::set<std::string_view> queues;
    for (const Block& block : shape.model.blocks)
        if (has_queue(block.kind))
            queues.insert(block.name);
    std::vector<std::size_t> places;
    for (std::size_t n = 0; n < shape.rows.size(); ++n)
        if (shape.rows[n].statistic == "length_mean" && queues.contains(shape.rows[n].block))
            places.push_back(n);
    return places;
}

} // namespace

std::size_t mser5(std::span<const double> series) {
    const std::size_t batches = series.size() / mser_batch;
    std::size_t best = 0;
    double least = std::numeric_limits<double>::infinity();
    double mean = 0;
    double squares = 0;
    for (std::size_t cut = batches; cut-- > 0;) {
        const auto batch = series.subspan(cut * mser_batch, mser_batch);
        const double value = std::accumulate(batch.begin(), batch.end(), 0.0) / mser_batch;
        const auto kept = static_cast<double>(batches - cut);
        const double offset = value - mean;
        mean += offset / kept;
        squares += offset * (value - mean);
        // Rounding noise in a level series must not pass for a trend.
        const double error = std::max(squares / (kept * kept) - 1e-18 * mean * mean, 0.0);
        if (cut <= batches / 2 && error <= least) {
            least = error;
            best = cut;
        }
    }
    return best * mser_batch;
}

std::optional<Warmup> find_warmup(Crew& crew, Model model) {
    model.run.warmup.clear();
    const SharedPlan plan = compile_or_throw(model);
    Warmup warmup{.replications = std::clamp<std::int64_t>(model.run.replications, 10, 100)};
    const Tick step = std::max<Tick>(shortest_run(crew, plan, warmup.replications) / warmup_observations, 1);
    const std::size_t in_system_row = find_row(outline(*plan).rows, {"", "", "wip_mean"});
    const std::vector<std::size_t> waiting_rows = queue_length_rows(outline(*plan));

    Averages averages;
    crew.begin_stage("Warm-up", warmup.replications);
    const bool finished = crew.run(
        warmup.replications,
        [&](Worker& worker, std::int64_t replication, Figures& pairs) {
            pairs.clear();
            Simulation& simulation = worker.start(plan, replication);
            Figures figures;
            run_in_periods(worker, simulation, step, [&] {
                if (pairs.size() == 2 * warmup_observations)
                    return;
                simulation.report(figures);
                double waiting = 0;
                for (const std::size_t row : waiting_rows)
                    waiting += figures[row];
                pairs.insert(pairs.end(), {figures[in_system_row], waiting});
            });
        },
        [&](std::int64_t, const Figures& pairs) {
            averages.add(pairs);
            return true;
        });
    if (!finished)
        return std::nullopt;

    const std::vector<Estimate> pairs = averages.estimates();
    for (std::size_t n = 0; n < pairs.size() && pairs[n].replications > 0; n += 2) {
        warmup.in_system.push_back(pairs[n].mean);
        warmup.waiting.push_back(pairs[n + 1].mean);
    }
    const std::size_t cut = std::max(mser5(warmup.in_system), mser5(warmup.waiting));
    warmup.step = to_units(step);
    warmup.time = to_units(step * static_cast<Tick>(cut));
    warmup.settled = cut == 0 || cut + 2 * mser_batch < warmup.in_system.size() / 2;
    return warmup;
}

} // namespace takt
