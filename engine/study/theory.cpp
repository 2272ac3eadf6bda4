#include "engine/study/theory.hpp"

#include "engine/model/kinds.hpp"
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
    std::size_t facility = 0;
    /// The facility itself if it is a machine group.
    std::optional<std::size_t> queue;
    std::int64_t servers = 0;

    std::size_t entrance() const { return queue.value_or(facility); }
};

class Theorist {
public:
    explicit Theorist(const Model& model)
        : network_(model), flows_(solve_flows(network_)), stations_(network_.size()),
          inside_(network_.size(), no_figure) {
        has_priorities_ =
            std::ranges::any_of(model.types, [](const EntityType& type) { return !type.priority.empty(); }) ||
            std::ranges::any_of(model.blocks,
                                [](const Block& b) { return b.fields["set"].table.contains("priority"); });
        for (std::size_t n = 0; n < network_.size(); ++n) {
            if (const auto station = plain_station(n))
                stations_[n] = stations_[station->entrance()] = station;
            for (const std::size_t next : flows_[n].next)
                sources_[next].push_back(n);
        }
    }

    Theory apply() && {
        // In an open network of M/M/c stations and delays, each station behaves as if it stood alone (Jackson, Kelly),
        // and what leaves the network is again a Poisson process. Past any other block that is lost.
        const std::vector<bool> disturbed = downstream_of([&](std::size_t n) { return !keeps_poisson(n); });
        for (std::size_t n = 0; n < network_.size(); ++n) {
            const Flow& flow = flows_[n];
            if (has_servers(kind(n)) && flow.certainty != Flow::Certainty::unknown && flow.work > 0)
                theory_.loads.push_back({name(n), flow.work, network_.servers(n).value_or(no_figure)});
            if (stations_[n] && stations_[n]->facility == n && flow.rate > 0 && flow.exact_times) {
                if (!disturbed[stations_[n]->entrance()])
                    add_waiting_station(*stations_[n]);
                add_loss_station(*stations_[n], disturbed);
            }
        }
        add_machine_repair();
        add_growth();
        add_whole_network();
        return std::move(theory_);
    }

private:
    BlockKind kind(std::size_t n) const { return network_.block(n).kind; }
    const std::string& name(std::size_t n) const { return network_.block(n).name; }
    std::string_view text(std::size_t n, std::string_view key) const { return field_text(network_.block(n), key); }

    bool has_conditions(std::size_t n) const {
        return std::ranges::any_of(network_.links_from(n), [](auto& edge) { return !edge.link->when.empty(); });
    }

    bool never_held_up(std::size_t n) const {
        return !has_conditions(n) &&
               std::ranges::all_of(flows_[n].next, [&](std::size_t next) { return network_.never_refuses(next); });
    }

    std::optional<PlainStation> plain_station(std::size_t n) const {
        if (!has_servers(kind(n)) || !never_held_up(n))
            return std::nullopt;
        for (const std::string_view field : {"failures.between", "setup", "uses", "preempt"})
            if (network_.has(n, field))
                return std::nullopt;
        PlainStation station{.facility = n, .servers = std::llround(network_.servers(n).value_or(0))};
        const auto& feeders = network_.links_into(n);
        if (kind(n) == BlockKind::machine_group)
            station.queue = n;
        else if (feeders.size() == 1 && kind(feeders[0]) == BlockKind::queue &&
                 network_.links_from(feeders[0]).size() == 1 && !has_conditions(feeders[0]) &&
                 flows_[feeders[0]].certainty == flows_[n].certainty &&
                 std::abs(flows_[feeders[0]].rate - flows_[n].rate) <= 1e-9 * flows_[n].rate)
            station.queue = feeders[0];
        if (station.servers < 1 || (station.queue && network_.has(*station.queue, "patience")))
            return std::nullopt;
        return station;
    }

    /// Whether the order of service cannot depend on the work that an entity brings.
    bool has_blind_order(const PlainStation& station) const {
        return !station.queue || (!network_.has(*station.queue, "order_by") &&
                                  (!has_priorities_ || text(*station.queue, "order") != "priority"));
    }

    bool takes_everyone(const PlainStation& station) const {
        return station.queue && network_.never_refuses(*station.queue) &&
               flows_[station.facility].certainty == Flow::Certainty::exact;
    }

    bool is_overloaded(const PlainStation& station) const {
        return !(flows_[station.facility].work < static_cast<double>(station.servers) * (1 - 1e-9));
    }

    /// Whether Poisson arrivals give Poisson departures, before these are shared among the links.
    bool departs_poisson(std::size_t n) const {
        if (flows_[n].certainty != Flow::Certainty::exact)
            return false;
        if (const auto& station = stations_[n])
            return takes_everyone(*station) && has_blind_order(*station) && !is_overloaded(*station) &&
                   flows_[station->facility].exponential;
        if (kind(n) == BlockKind::generator) {
            const auto interval = network_.moments(text(n, "interval"));
            return (!interval || interval->exponential) && network_.constant(text(n, "group")) == 1 &&
                   network_.constant(text(n, "lot")) == 1;
        }
        return kind(n) == BlockKind::delay && !std::isnan(flows_[n].work);
    }

    bool keeps_poisson(std::size_t n) const {
        const bool feeds_its_station = stations_[n] && stations_[n]->facility != n;
        return departs_poisson(n) && (feeds_its_station || never_held_up(n)) &&
               (network_.links_from(n).size() < 2 || text(n, "routing") == "random");
    }

    /// The blocks that entities can reach after leaving any of those chosen.
    template <class Choose>
    std::vector<bool> downstream_of(Choose chosen) const {
        std::vector<bool> reached(network_.size());
        std::vector<std::size_t> open;
        for (std::size_t n = 0; n < network_.size(); ++n)
            if (chosen(n))
                open.push_back(n);
        while (!open.empty()) {
            const std::size_t n = open.back();
            open.pop_back();
            for (const std::size_t next : flows_[n].next) {
                if (!reached[next])
                    open.push_back(next);
                reached[next] = true;
            }
        }
        return reached;
    }

    void add(std::size_t n, const char* statistic, double value, const std::string& formula) {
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
        if (!takes_everyone(station) || !has_blind_order(station) || is_overloaded(station) ||
            (!flow.exponential && station.servers > 1))
            return;
        const double mean = flow.work / flow.rate;
        const SteadyState state = flow.exponential ? unlimited_queue(station.servers, flow.work)
                                                   : single_server(flow.rate, mean, flow.work_squares / flow.rate);
        const std::string formula = flow.exponential ? fmt::format("M/M/{}", station.servers) : "M/G/1";
        add_state(station, state, flow.rate, formula);
        inside_[*station.queue] = 0;
        inside_[station.facility] = state.waiting + state.working;

        const auto target = network_.constant(text(*station.queue, "target_wait"), true);
        const std::string_view order = text(*station.queue, "order");
        if (target && flow.exponential && (order == "fifo" || order == "priority")) {
            const double spare = static_cast<double>(station.servers) - flow.work;
            add(*station.queue, "within_target",
                1 - erlang_c(station.servers, flow.work) * std::exp(-spare * *target / mean), "Erlang C");
        }
    }

    void add_loss_station(const PlainStation& station, const std::vector<bool>& disturbed) {
        const Flow& flow = flows_[station.facility];
        const auto places = station.queue ? network_.constant(text(*station.queue, "capacity")) : 0;
        const auto sources = sources_.find(station.entrance());
        if (flow.certainty != Flow::Certainty::offered || !places || *places > limits::entities ||
            (*places > 0 && !flow.exponential) || sources->second.size() != 1)
            return;
        const std::size_t source = sources->second.front();
        const auto& edges = network_.links_from(source);
        if (disturbed[source] || !departs_poisson(source) || edges.size() != 2 || edges[0].to != station.entrance())
            return;
        const SteadyState state = limited_queue(station.servers, std::llround(*places), flow.work);
        const std::string formula = fmt::format(
            "{}, {:.3g} % lost",
            *places == 0 ? "Erlang B" : fmt::format("M/M/{}/{}", station.servers, station.servers + *places),
            100 * state.lost);
        add_state(station, state, flow.rate * (1 - state.lost), formula);
        if (const std::size_t overflow = edges[1].to;
            kind(overflow) == BlockKind::sink && sources_[overflow].size() == 1)
            add(overflow, "throughput", flow.rate * state.lost, formula);
    }

    /// A fixed number of entities that go round a single loop of delays and one station.
    void add_machine_repair() {
        const auto& blocks = network_.model.blocks;
        if (std::ranges::count(blocks, BlockKind::generator, &Block::kind) != 1 ||
            std::ranges::any_of(network_.model.types, [](const EntityType& type) { return !type.route.empty(); }))
            return;
        std::size_t at = std::ranges::find(blocks, BlockKind::generator, &Block::kind) - blocks.begin();
        const auto machines = network_.constant(text(at, "count"));
        if (!machines || *machines < 1 || *machines > limits::entities || network_.has(at, "stop") ||
            network_.has(at, "file"))
            return;
        for (std::vector<bool> seen(network_.size()); !seen[at]; at = network_.links_from(at).front().to) {
            if (network_.links_from(at).size() != 1 || has_conditions(at))
                return;
            seen[at] = true;
        }

        std::optional<PlainStation> station;
        std::vector<std::pair<std::size_t, double>> delays;
        double running = 0;
        std::size_t n = at;
        do {
            const auto time = network_.moments(text(n, "time"));
            if (kind(n) == BlockKind::delay && time && time->exact)
                running += delays.emplace_back(n, time->mean).second;
            else if (stations_[n] && (!station || station->facility == stations_[n]->facility))
                station = stations_[n];
            else
                return;
            n = network_.links_from(n).front().to;
        } while (n != at);
        if (!station || !station->queue || !network_.never_refuses(*station->queue) || running <= 0)
            return;
        const auto repair = network_.moments(text(station->facility, "time"));
        if (!repair || !repair->exponential || !has_blind_order(*station))
            return;
        const SteadyState state = machine_repair(std::llround(*machines), station->servers, repair->mean / running);
        const double rate = state.working / repair->mean;
        add_state(*station, state, rate, "Machine repair");
        for (const auto& [delay, mean] : delays)
            add(delay, "length_mean", rate * mean, "Machine repair");
    }

    /// Only where every block is understood, and no overload hides behind another.
    void add_growth() {
        const auto overloaded = [&](std::size_t n) {
            return stations_[n] && stations_[n]->facility == n && is_overloaded(*stations_[n]);
        };
        const std::vector<bool> throttled = downstream_of(overloaded);
        std::vector<std::string> growing;
        for (std::size_t n = 0; n < network_.size(); ++n) {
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
        for (std::size_t n = 0; n < network_.size(); ++n) {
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

    Network network_;
    std::vector<Flow> flows_;
    std::map<std::size_t, std::vector<std::size_t>> sources_;
    /// Under the numbers of both its queue and its facility.
    std::vector<std::optional<PlainStation>> stations_;
    /// The mean number in each block, where a formula gives it.
    std::vector<double> inside_;
    bool has_priorities_ = false;
    Theory theory_;
};

} // namespace

Theory apply_theory(const Model& model) {
    return Theorist(model).apply();
}

std::string load_text(const OfferedLoad& load) {
    std::string erlangs = fmt::format("{:.4g} erlang{}", load.load, load.load == 1 ? "" : "s");
    if (!(load.servers > 0))
        return erlangs;
    return fmt::format("{}, {:.4g} % of {}", erlangs, std::round(1000 * load.load / load.servers) / 10,
                       counted(std::llround(load.servers), "server"));
}

} // namespace takt
