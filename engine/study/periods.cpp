#include "engine/study/periods.hpp"

#include "engine/study/digest.hpp"

#include <fmt/format.h>

namespace takt {

void run_in_periods(Worker& worker, Simulation& simulation, Tick every, const std::function<void()>& at_each_end) {
    for (Tick to = (outline(*simulation.plan()).warmup / every + 1) * every; !simulation.finished(); to += every) {
        worker.advance(std::min(to, never));
        at_each_end();
        simulation.clear_statistics();
    }
}

std::vector<Period> report_by_period(Crew& crew, const SharedPlan& plan, std::int64_t replications) {
    const Outline& shape = outline(*plan);
    const Tick every = shape.report_every;
    if (every == 0)
        return {};

    const Returns returns(shape);
    std::vector<Digest> digests;
    crew.begin_stage("Periods", replications);
    crew.run(
        replications,
        [&](Worker& worker, std::int64_t replication, Figures& all) {
            all.clear();
            Simulation& simulation = worker.start(plan, replication);
            std::size_t figures = 0;
            run_in_periods(worker, simulation, every, [&] {
                figures += returns.rows;
                if (figures > most_period_figures)
                    throw InputError(fmt::format("run, report_every: the periods would hold more figures than the "
                                                 "limit of {}. Make them longer.",
                                                 most_period_figures));
                returns.pack(simulation, Unfinished::left_out, all);
            });
        },
        [&](std::int64_t, Packed all) {
            for (std::size_t period = 0; !all.empty(); ++period) {
                if (period == digests.size())
                    digests.emplace_back(returns);
                digests[period].add(all, bytes_for_each_pool(digests.size() * returns.sources.size()));
            }
            return true;
        });

    std::vector<Period> periods;
    Tick from = shape.warmup;
    for (const Digest& digest : digests) {
        const Tick to = std::min((from / every + 1) * every, shape.end);
        periods.push_back({from, to, digest.estimates(digest.percentiles())});
        from = to;
    }
    return periods;
}

} // namespace takt
