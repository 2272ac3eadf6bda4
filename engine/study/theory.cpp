#include "engine/study/theory.hpp"

#include "engine/blocks/facility/facility.hpp"
#include "engine/blocks/generator/generator.hpp"
#include "engine/blocks/queue/queue.hpp"
#include "engine/model/limits.hpp"
#include "engine/study/estimate.hpp"
#include "engine/study/flows.hpp"
#include "engine/study/formulas.hpp"
#include "engine/study/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace takt {
namespace {

/// Servers that only work, and are never blocked, with the queue that they alone take from.
struct PlainStation {
    Index facility = 0;
    std::optional<Index> queue;
    std::int64_t servers = 0;

    Index entrance() const { return queue.value_or(facility); }
};

class Theorist {
public:
    explicit Theorist(const Plan& plan)
        : plan_(plan), flows_(solve_flows(plan, spreads_)), stations_(plan.size()), inside_(plan.size(), no_figure) {
        const auto sets_priority = [](const std::vector<Assignment>& assignments) {
            return std::ranges::count(assignments, Reading{Source::priority}, &Assignment::target) > 0;
        };
        has_priorities_ = std::ranges::any_of(plan.types, sets_priority, &TypePlan::properties) ||
                          std::ranges::any_of(plan.nodes, [&](const auto& node) {
                              return sets_priority(node->sets) || sets_priority(node->step_sets);
                          });
        for (Index n = 0; n < plan_.size(); ++n) {
            if (const auto station = plain_station(n))
                stations_[n] = stations_[station->entrance()] = station;
            for (const Index next : flows_[n].next)
                sources_[next].push_back(n);
        }
    }

    Theory apply() && {

        // In an open network of M/M/c stations and delays, each station behaves as if it stood alone (Jackson, Kelly),
        // and what leaves the network is again a Poisson process. Past any other block that is lost.
        const std::vector<bool> disturbed = downstream_of([&](Index n) { return !keeps_poisson(n); });
        for (Index n = 0; n < plan_.size(); ++n) {
            const Flow& flow = flows_[n];
            if (plan_[n].has_servers && flow.certainty != Flow::Certainty::unknown && flow.work > 0)
                theory_.loads.push_back(
                    {name(n), flow.work, facility(n).servers.is_constant() ? facility(n).servers.value : no_figure});
            if (stations_[n] && stations_[n]->facility == n && flow.rate > 0 && flow.exact_times) {
                if (!disturbed[stations_[n]->entrance()])
                    add_waiting_station(*stations_[n]);
                add_loss_station(*stations_[n], disturbed);
            }
        }
        add_machine_repair();
        add_growth();
        add_whole_network();
        // The formulas know nothing of what entities have waited before they came.
        if (plan_.slots.earlier_wait != none)
            std::erase_if(theory_.values, [](const ExactValue& exact) {
                return find_statistic(exact.row)->quantity == Quantity::time || exact.row.statistic == "within_target";
            });
        return std::move(theory_);
    }

private:
    BlockKind kind(Index n) const { return plan_[n].kind; }
    const std::string& name(Index n) const { return plan_.name_of(n); }
    const GeneratorPlan& generator(Index n) const { return plan_of<GeneratorPlan>(plan_, n); }
    const QueuePlan& queue(Index n) const { return plan_of<QueuePlan>(plan_, n); }
    const FacilityPlan& facility(Index n) const { return plan_of<FacilityPlan>(plan_, n); }

    bool never_held_up(Index n) const {
        return std::ranges::none_of(plan_[n].links, [](const LinkPlan& link) { return bool(link.when); }) &&
               std::ranges::none_of(flows_[n].next, [&](Index next) { return plan_[next].may_refuse; });
    }

    std::optional<PlainStation> plain_station(Index n) const {
        if (kind(n) != BlockKind::facility || !facility(n).only_works() || facility(n).most < 1 || !never_held_up(n))
            return std::nullopt;
        PlainStation station{.facility = n, .servers = facility(n).most};
        if (const std::vector<Index>& feeders = plan_[n].feeders;
            feeders.size() == 1 && kind(feeders[0]) == BlockKind::queue && plan_[feeders[0]].only_way == n)
            station.queue = feeders[0];
        return station.queue && (queue(*station.queue).patience || !queue(*station.queue).links_from_back.empty())
                   ? std::nullopt
                   : std::optional(station);
    }

    /// Whether the order of service cannot depend on the work that an entity brings.
    bool has_blind_order(const PlainStation& station) const {
        return !station.queue || (queue(*station.queue).has_named_order() &&
                                  (!has_priorities_ || !queue(*station.queue).offers_by_priority));
    }

    /// Under processor sharing, the numbers inside are those of exponential work whatever its distribution.
    bool is_shared(const PlainStation& station) const { return facility(station.facility).shared_by != none; }

    bool takes_everyone(const PlainStation& station) const {
        return station.queue && !plan_[*station.queue].may_refuse &&
               flows_[station.facility].certainty == Flow::Certainty::exact;
    }

    bool is_overloaded(const PlainStation& station) const {
        return !(flows_[station.facility].work < static_cast<double>(station.servers) * (1 - 1e-9));
    }

    /// Whether Poisson arrivals give Poisson departures, before these are shared among the links.
    bool departs_poisson(Index n) const {
        if (flows_[n].certainty != Flow::Certainty::exact)
            return false;
        if (const auto& station = stations_[n])
            return takes_everyone(*station) && has_blind_order(*station) && !is_overloaded(*station) &&
                   (flows_[station->facility].exponential || is_shared(*station));
        if (kind(n) == BlockKind::generator) {
            const GeneratorPlan& own = generator(n);
            const auto interval = spreads_.of(own.interval);
            return (!interval || interval->exponential) && own.group.value == 1 && own.lot.value == 1;
        }
        return kind(n) == BlockKind::delay && !std::isnan(flows_[n].work);
    }

    bool keeps_poisson(Index n) const {
        const bool feeds_its_station = stations_[n] && stations_[n]->facility != n;
        return departs_poisson(n) && (feeds_its_station || never_held_up(n)) &&
               (plan_[n].links.size() < 2 || plan_[n].routing == Routing::random);
    }

    /// The blocks that entities can reach after leaving any of those chosen.
    template <class Choose>
    std::vector<bool> downstream_of(Choose chosen) const {
        std::vector<bool> reached(plan_.size());
        std::vector<Index> open;
        for (Index n = 0; n < plan_.size(); ++n)
            if (chosen(n))
                open.push_back(n);
        while (!open.empty()) {
            const Index n = open.back();
            open.pop_back();
            for (const Index next : flows_[n].next) {
                if (!reached[next])
                    open.push_back(next);
                reached[next] = true;
            }
        }
        return reached;
    }

    void add(Index n, const char* statistic, double value, const std::string& formula) {
        theory_.values.push_back({{name(n), "", statistic}, value, formula});
    }

    void add_state(const PlainStation& station, const SteadyState& state, double rate, const std::string& formula) {
        if (station.queue) {
            add(*station.queue, "wait_mean", state.waiting / rate, formula);
            add(*station.queue, "length_mean", state.waiting, formula);
        }
        add(station.facility, "utilization", state.working / static_cast<double>(station.servers), formula);
    }

    void add_waiting_station(const PlainStation& station) {
        const Flow& flow = flows_[station.facility];
        const bool is_like_exponential = flow.exponential || is_shared(station);
        if (!takes_everyone(station) || !has_blind_order(station) || is_overloaded(station) ||
            (!is_like_exponential && station.servers > 1))
            return;
        const double mean = flow.work / flow.rate;
        const SteadyState state = is_like_exponential ? unlimited_queue(station.servers, flow.work)
                                                      : single_server(flow.rate, mean, flow.work_squares / flow.rate);
        const std::string formula = is_shared(station) ? fmt::format("M/G/{} with processor sharing", station.servers)
                                    : flow.exponential ? fmt::format("M/M/{}", station.servers)
                                                       : "M/G/1";
        add_state(station, state, flow.rate, formula);
        inside_[*station.queue] = 0;
        inside_[station.facility] = state.waiting + state.working;

        const QueuePlan& line = queue(*station.queue);
        if (line.target.is_constant() && flow.exponential &&
            (line.order == QueuePlan::Order::fifo || line.order == QueuePlan::Order::priority)) {
            const double spare = static_cast<double>(station.servers) - flow.work;
            add(*station.queue, "within_target",
                1 - erlang_c(station.servers, flow.work) * std::exp(-spare * line.target.value / mean), "Erlang C");
        }
    }

    void add_loss_station(const PlainStation& station, const std::vector<bool>& disturbed) {
        const Flow& flow = flows_[station.facility];
        const std::int64_t places = station.queue ? plan_[*station.queue].capacity : 0;
        const auto sources = sources_.find(station.entrance());
        if (flow.certainty != Flow::Certainty::offered || places > limits::entities ||
            (places > 0 && !flow.exponential) || sources->second.size() != 1)
            return;
        const Index source = sources->second.front();
        const auto& edges = plan_[source].links;
        if (disturbed[source] || !departs_poisson(source) || edges.size() != 2 || edges[0].to != station.entrance())
            return;
        const SteadyState state = limited_queue(station.servers, places, flow.work);
        const std::string formula =
            fmt::format("{}, {:.3g} % lost",
                        places == 0 ? "Erlang B" : fmt::format("M/M/{}/{}", station.servers, station.servers + places),
                        100 * state.lost);
        add_state(station, state, flow.rate * (1 - state.lost), formula);
        if (const Index overflow = edges[1].to; kind(overflow) == BlockKind::sink && sources_[overflow].size() == 1)
            add(overflow, "throughput", flow.rate * state.lost, formula);
    }

    /// A fixed number of entities that go round a single loop of delays and one station.
    void add_machine_repair() {
        const auto is_source = [](const auto& node) { return node->supply.has_value(); };
        if (std::ranges::count_if(plan_.nodes, is_source) != 1 || plan_.steps.size() > 1)
            return;
        Index at = (*std::ranges::find_if(plan_.nodes, is_source))->index;
        const GeneratorPlan& source = generator(at);
        const double machines = source.count.value;
        if (machines < 1 || machines > limits::entities || source.stop || source.file)
            return;
        for (std::vector<bool> seen(plan_.size()); !seen[at]; at = plan_[at].only_way) {
            if (plan_[at].only_way == none)
                return;
            seen[at] = true;
        }

        std::optional<PlainStation> station;
        std::vector<std::pair<Index, double>> delays;
        double running = 0;
        Index n = at;
        do {
            const auto time = spreads_.of(plan_[n].time);
            if (kind(n) == BlockKind::delay && time && time->exact)
                running += delays.emplace_back(n, time->mean).second;
            else if (stations_[n] && (!station || station->facility == stations_[n]->facility))
                station = stations_[n];
            else
                return;
            n = plan_[n].only_way;
        } while (n != at);
        if (!station || !station->queue || plan_[*station->queue].may_refuse || running <= 0)
            return;
        const auto repair = spreads_.of(plan_[station->facility].time);
        if (!repair || !repair->exponential || !has_blind_order(*station))
            return;
        const SteadyState state = machine_repair(std::llround(machines), station->servers, repair->mean / running);
        const double rate = state.working / repair->mean;
        add_state(*station, state, rate, "Machine repair");
        for (const auto& [delay, mean] : delays)
            add(delay, "length_mean", rate * mean, "Machine repair");
    }

    /// Only where every block is understood, and no overload hides behind another.
    void add_growth() {
        const auto overloaded = [&](Index n) {
            return stations_[n] && stations_[n]->facility == n && is_overloaded(*stations_[n]);
        };
        const std::vector<bool> throttled = downstream_of(overloaded);
        std::vector<std::string> growing;
        for (Index n = 0; n < plan_.size(); ++n) {
            const Flow& flow = flows_[n];
            const bool passes_on = kind(n) == BlockKind::generator || kind(n) == BlockKind::delay;
            const bool understood = stations_[n] ? takes_everyone(*stations_[n])
                                                 : kind(n) == BlockKind::sink || (passes_on && never_held_up(n));
            if (!understood || flow.certainty != Flow::Certainty::exact || !flow.exact_times)
                return;
            if (!overloaded(n))
                continue;
            // At a load of exactly 1, only chance makes the queue grow.
            const bool is_even = flow.work_squares * flow.rate <= flow.work * flow.work * (1 + 1e-9);
            if (throttled[n] || (is_even && flow.work <= static_cast<double>(stations_[n]->servers) * (1 + 1e-9)))
                return;
            growing.push_back(name(*stations_[n]->queue));
        }
        theory_.growing = std::move(growing);
    }

    void add_whole_network() {
        if (!theory_.growing || !theory_.growing->empty())
            return;
        double arrivals = 0;
        double inside = 0;
        for (Index n = 0; n < plan_.size(); ++n) {
            if (kind(n) == BlockKind::generator)
                arrivals += flows_[n].rate;
            else if (kind(n) == BlockKind::sink)
                add(n, "throughput", flows_[n].rate, "Flow balance");
            else if (flows_[n].rate > 0)
                inside += kind(n) == BlockKind::delay ? flows_[n].work : inside_[n];
        }
        if (std::isnan(inside) || arrivals == 0)
            return;
        theory_.values.push_back({{"", "", "wip_mean"}, inside, "Sum of the stations"});
        theory_.values.push_back({{"", "", "flow_time_mean"}, inside / arrivals, "Little's law"});
    }

    const Plan& plan_;
    mutable Spreads spreads_;
    std::vector<Flow> flows_;
    std::map<Index, std::vector<Index>> sources_;
    /// Under the numbers of both its queue and its facility.
    std::vector<std::optional<PlainStation>> stations_;
    /// The mean number in each block, where a formula gives it.
    std::vector<double> inside_;
    bool has_priorities_ = false;
    Theory theory_;
};

} // namespace

Theory apply_theory(const Plan& plan) {
    return Theorist(plan).apply();
}

std::string load_text(const OfferedLoad& load) {
    std::string erlangs = fmt::format("{:.4g} erlang{}", load.load, load.load == 1 ? "" : "s");
    if (!(load.servers > 0))
        return erlangs;
    return fmt::format("{}, {:.4g} % of {}", erlangs, std::round(1000 * load.load / load.servers) / 10,
                       counted(std::llround(load.servers), "server"));
}

} // namespace takt
