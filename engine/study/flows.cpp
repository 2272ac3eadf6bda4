#include "engine/study/flows.hpp"

#include "engine/model/kinds.hpp"
#include "engine/study/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

namespace takt {

Network::Network(const Model& model)
    : model(model), out_(size()), in_(size()), timeouts_(size()),
      parameters_{.unit = model.unit, .parameters = model.parameters, .folder = model.folder} {
    for (const Block& block : model.blocks)
        numbers_.emplace(block.name, numbers_.size());
    for (const Link& link : model.links) {
        const std::size_t from = number_of(link.from);
        const std::size_t to = number_of(link.to);
        in_[to].push_back(from);
        if (link.on == LinkRole::timeout)
            timeouts_[from] = to;
        else
            out_[from].push_back({to, &link});
    }
}

std::optional<Spread> Network::moments(std::string_view expression, bool is_duration) const {
    const auto [known, is_new] = known_.try_emplace({std::string(expression), is_duration});
    if (is_new && !expression.empty()) {
        const Preview seen = previewer_(expression, is_duration);
        if (seen.form == Preview::Form::constant)
            known->second = Spread{seen.mean};
        else if (seen.form == Preview::Form::random)
            known->second = Spread{seen.mean, seen.variance, seen.family == "exponential", seen.exact};
    }
    return known->second;
}

std::optional<double> Network::constant(std::string_view expression, bool is_duration) const {
    const auto value = moments(expression, is_duration);
    return value && value->variance == 0 ? std::optional(value->mean) : std::nullopt;
}

std::optional<double> Network::servers(std::size_t n) const {
    return constant(field_text(block(n), block(n).kind == BlockKind::facility ? "servers" : "machines"));
}

bool Network::never_refuses(std::size_t n) const {
    const BlockKind kind = block(n).kind;
    return kind == BlockKind::sink || kind == BlockKind::delay || (has_queue(kind) && !has(n, "capacity"));
}

namespace {

using Certainty = Flow::Certainty;

/// Entities that have the same future.
struct Traffic {
    std::size_t block = 0;
    const EntityType* type = nullptr;
    /// The steps of its route that it has begun, and whether the last one's time is still to be spent.
    std::size_t steps = 0;
    bool has_step_time = false;
    Certainty certainty = Certainty::exact;

    auto operator<=>(const Traffic&) const = default;
};

/// Pushes each generator's rate through the network until what is still on its way is negligible.
class FlowSolver {
public:
    explicit FlowSolver(const Network& network) : network_(network), flows_(network.size()) {
        for (const EntityType& type : network.model.types)
            types_.emplace(type.name, &type);
    }

    std::vector<Flow> solve() && {
        for (std::size_t n = 0; n < network_.size(); ++n)
            if (network_.block(n).kind == BlockKind::generator)
                generate(n);
        // A loop that nothing leaves would never die away.
        for (std::size_t pushes = 0; !due_.empty(); ++pushes) {
            Traffic traffic = due_.front();
            due_.pop_front();
            const double rate = std::exchange(amounts_[traffic].waiting, 0);
            if (pushes > 200'000 + 20 * amounts_.size())
                traffic.certainty = Certainty::unknown;
            pass_on(enter(traffic, rate), rate);
        }
        for (Flow& flow : flows_) {
            std::ranges::sort(flow.next);
            flow.next.erase(std::unique(flow.next.begin(), flow.next.end()), flow.next.end());
            if (has_unknown_routes_)
                flow.certainty = Certainty::unknown;
        }
        return std::move(flows_);
    }

private:
    struct Amount {
        double waiting = 0;
        double total = 0;
    };

    std::optional<double> arrival_rate(std::size_t n) const {
        const Block& block = network_.block(n);
        const auto group = network_.moments(field_text(block, "group"), false);
        if (network_.has(n, "count") || network_.has(n, "stop") || !group || !group->exact)
            return std::nullopt;
        if (const auto interval = network_.moments(block.fields["interval"].text); interval && interval->exact)
            return group->mean / interval->mean;
        const auto rate = network_.constant(block.fields["rate"].text);
        return rate ? std::optional(*rate * group->mean) : std::nullopt;
    }

    void generate(std::size_t n) {
        has_unknown_routes_ |= network_.has(n, "file");
        const Value& type = network_.block(n).fields["type"];
        const Table mix = type.table.empty() ? Table{{type.text, 1}} : type.table;
        double weights = 0;
        for (const Entry& entry : mix)
            weights += network_.constant(entry.value.text).value_or(no_figure);
        const double rate = arrival_rate(n).value_or(no_figure) / weights;
        for (const auto& [name, weight] : mix) {
            const auto found = types_.find(name);
            const bool routed = found != types_.end() && !found->second->route.empty();
            send({.block = n, .type = routed ? found->second : nullptr},
                 rate * network_.constant(weight.text).value_or(no_figure));
        }
    }

    /// A rate of NaN stands for an unknown one.
    void send(Traffic traffic, double rate) {
        if (!std::isfinite(rate))
            traffic.certainty = Certainty::unknown;
        if (traffic.certainty == Certainty::unknown)
            rate = 1;
        if (rate == 0)
            return;
        Amount& amount = amounts_[traffic];
        if (amount.total > 0 && (traffic.certainty == Certainty::unknown || rate < 1e-14 * amount.total))
            return;
        if (amount.waiting == 0)
            due_.push_back(traffic);
        amount.waiting += rate;
        amount.total += rate;
    }

    /// Counts the traffic at its block, and gives it as it leaves.
    Traffic enter(Traffic traffic, double rate) {
        const Block& block = network_.block(traffic.block);
        Flow& flow = flows_[traffic.block];
        if (network_.has(traffic.block, "patience"))
            traffic.certainty = std::max(traffic.certainty, Certainty::offered);
        flow.certainty = std::max(flow.certainty, traffic.certainty);
        if (has_servers(block.kind) || block.kind == BlockKind::delay) {
            const bool by_step = std::exchange(traffic.has_step_time, false);
            const Spread time =
                network_.moments(by_step ? traffic.type->route[traffic.steps - 1].time : field_text(block, "time"))
                    .value_or(Spread{no_figure, no_figure, false, false});
            flow.exponential &=
                time.exponential && (flow.rate == 0 || std::abs(flow.work / flow.rate - time.mean) < 1e-9 * time.mean);
            flow.exact_times &= time.exact;
            flow.work += rate * time.mean;
            flow.work_squares += rate * (time.variance + time.mean * time.mean);
        }
        flow.rate += rate;
        if (traffic.certainty == Certainty::offered && block.kind != BlockKind::queue)
            traffic.certainty = Certainty::unknown;
        return traffic;
    }

    /// The entities that leave for each that enters.
    double yield(std::size_t n) const {
        const Block& block = network_.block(n);
        if (block.kind == BlockKind::batch && !network_.has(n, "min_size") && !network_.has(n, "max_wait"))
            return 1 / network_.constant(block.fields["size"].text).value_or(no_figure);
        const bool regroups =
            block.kind == BlockKind::batch || block.kind == BlockKind::unbatch || block.kind == BlockKind::join;
        return regroups ? no_figure : 1;
    }

    void pass_on(Traffic traffic, double rate) {
        const std::size_t from = traffic.block;
        const Block& block = network_.block(from);
        const auto go = [&](Traffic moved, std::size_t to, double share) {
            moved.block = to;
            if (std::ranges::find(flows_[from].next, to) == flows_[from].next.end())
                flows_[from].next.push_back(to);
            send(moved, rate * yield(from) * share);
        };
        if (const auto timeout = network_.timeout_of(from))
            go(traffic, *timeout, no_figure);

        const auto& edges = network_.links_from(from);
        if (edges.empty() && block.kind != BlockKind::sink && traffic.type &&
            traffic.steps < traffic.type->route.size()) {
            const RouteStep& step = traffic.type->route[traffic.steps++];
            traffic.has_step_time = !step.time.empty();
            go(traffic, network_.number_of(step.at), 1);
        }

        const auto figure = [&](const std::string& text) {
            return text.empty() ? 1 : network_.constant(text).value_or(no_figure);
        };
        const std::string_view routing = field_text(block, "routing");
        double weights = 0;
        for (const auto& [to, link] : edges)
            weights += !link->when.empty() ? no_figure : routing == "random" ? figure(link->weight) : 1;
        for (const auto& [to, link] : edges) {
            const bool is_first = link == edges.front().link;
            if (block.kind == BlockKind::split) {
                go(traffic, to, figure(link->count));
            } else if (edges.size() == 1 || routing == "cycle" || std::isnan(weights)) {
                go(traffic, to, 1 / weights);
            } else if (routing == "random") {
                go(traffic, to, figure(link->weight) / weights);
            } else if (routing == "first" && network_.never_refuses(edges.front().to)) {
                go(traffic, to, is_first ? 1 : 0);
            } else if (routing == "first" && is_first && network_.never_refuses(edges[1].to)) {
                Traffic offered = traffic;
                offered.certainty = std::max(traffic.certainty, Certainty::offered);
                go(offered, to, 1);
            } else {
                go(traffic, to, no_figure);
            }
        }
    }

    const Network& network_;
    std::map<std::string_view, const EntityType*> types_;
    std::vector<Flow> flows_;
    std::map<Traffic, Amount> amounts_;
    std::deque<Traffic> due_;
    bool has_unknown_routes_ = false;
};

} // namespace

std::vector<Flow> solve_flows(const Network& network) {
    return FlowSolver(network).solve();
}

} // namespace takt
