#include "engine/study/periods.hpp"

#include <fmt/format.h>

namespace takt {

void run_in_periods(Worker& worker, Simulation& simulation, Tick every,
                    const std::function<void(const Figures&)>& take) {
    Figures figures;
    for (Tick to = (outline(*simulation.plan()).warmup / every + 1) * every; !simulation.finished(); to += every) {
        worker.advance(std::min(to, never));
        simulation.report(figures);
        take(figures);
        simulation.clear_statistics();
    }
}

std::vector<Period> report_by_period(Crew& crew, const SharedPlan& plan, std::int64_t replications) {
    const Outline& shape = outline(*plan);
    const Tick every = shape.report_every;
    if (every == 0)
        return {};

    Averages averages;
    crew.begin_stage("Periods", replications);
    crew.run(
        replications,
        [&](Worker& worker, std::int64_t replication, Figures& all) {
            all.clear();
            run_in_periods(worker, worker.start(plan, replication), every, [&](const Figures& figures) {
                if (all.size() + figures.size() > most_period_figures)
                    throw InputError(fmt::format("run, report_every: the periods would hold more figures than the "
                                                 "limit of {}. Make them longer.",
                                                 most_period_figures));
                all.insert(all.end(), figures.begin(), figures.end());
            });
        },
        [&](std::int64_t, const Figures& all) {
            averages.add(all);
            return true;
        });

    const std::vector<Estimate> estimates = averages.estimates();
    std::vector<Period> periods;
    Tick from = shape.warmup;
    for (auto first = estimates.begin(); first != estimates.end(); first += std::ssize(shape.rows)) {
        const Tick to = std::min((from / every + 1) * every, shape.end);
        periods.push_back({from, to, {first, first + std::ssize(shape.rows)}});
        from = to;
    }
    return periods;
}

} // namespace takt
