#include "engine/study/flows.hpp"

#include "engine/blocks/generator/generator.hpp"
#include "engine/plan/graph.hpp"
#include "engine/plan/route_graph.hpp"
#include "engine/run/preview.hpp"

namespace takt {

std::optional<Spread> Spreads::of(const Formula& formula) {
    if (!formula || formula.is_constant())
        return formula && !is_text(formula.value) ? std::optional(Spread{formula.value}) : std::nullopt;
    const auto [known, is_new] = known_.try_emplace({formula.origin->text, formula.form});
    if (is_new)
        if (const Preview seen = preview(formula); seen.form == Preview::Form::random)
            known->second = Spread{seen.mean, seen.variance, seen.family == "exponential", seen.exact};
    return known->second;
}

namespace {

using Certainty = Flow::Certainty;

double constant_or_unknown(const Formula& formula) {
    return formula.is_constant() ? formula.value : no_figure;
}

/// Entities that have the same future.
struct Traffic {
    Index node = 0;
    /// The next step of its route, and whether the time of the one before is still to be spent.
    Index step = 0;
    bool has_step_time = false;
    Certainty certainty = Certainty::exact;

    auto operator<=>(const Traffic&) const = default;
};

/// Pushes each generator's rate through the network until what is still on its way is negligible.
class FlowSolver {
public:
    FlowSolver(const Plan& plan, Spreads& spreads) : plan_(plan), spreads_(spreads), flows_(plan.size()) {}

    std::vector<Flow> solve() && {
        for (const auto& node : plan_.nodes)
            if (node->kind == BlockKind::generator)
                generate(plan_of<GeneratorPlan>(plan_, node->index));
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
            sort_and_unique(flow.next);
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

    double arrival_rate(const GeneratorPlan& generator) {
        const auto group = spreads_.of(generator.group);
        if (generator.count || generator.stop || !group || !group->exact)
            return no_figure;
        if (const auto interval = spreads_.of(generator.interval); interval && interval->exact)
            return group->mean / interval->mean;
        return constant_or_unknown(generator.rate) * group->mean;
    }

    void generate(const GeneratorPlan& generator) {
        has_unknown_routes_ |= generator.file || generator.start_step;
        const double rate = arrival_rate(generator);
        const double weights = generator.weight_sums.empty() ? no_figure : generator.weight_sums.back();
        for (std::size_t n = 0; n < generator.types.size(); ++n)
            send({generator.index, plan_.types[generator.types[n]].first_step},
                 generator.weights.empty() ? rate : rate / weights * generator.weights[n].value);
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

    std::optional<Spread> time_of(const Step& step) {
        return step.formula == none ? Spread{to_units(step.time)} : spreads_.of(plan_.step_times[step.formula]);
    }

    /// Counts the traffic at its node, and gives it as it leaves.
    Traffic enter(Traffic traffic, double rate) {
        const NodePlan& node = plan_[traffic.node];
        Flow& flow = flows_[traffic.node];
        if (!node.links_from_back.empty())
            traffic.certainty = Certainty::unknown;
        if (node.timeout)
            traffic.certainty = std::max(traffic.certainty, Certainty::offered);
        flow.certainty = std::max(flow.certainty, traffic.certainty);
        if (node.spends_time) {
            const bool by_step = std::exchange(traffic.has_step_time, false);
            const Spread time = (by_step ? time_of(plan_.steps[traffic.step - 1]) : spreads_.of(node.time))
                                    .value_or(Spread{no_figure, no_figure, false, false});
            flow.exponential &=
                time.exponential && (flow.rate == 0 || std::abs(flow.work / flow.rate - time.mean) < 1e-9 * time.mean);
            flow.exact_times &= time.exact;
            flow.work += rate * time.mean;
            flow.work_squares += rate * (time.variance + time.mean * time.mean);
        }
        flow.rate += rate;
        if (traffic.certainty == Certainty::offered && !node.is_waiting_room)
            traffic.certainty = Certainty::unknown;
        return traffic;
    }

    void pass_on(Traffic traffic, double rate) {
        const NodePlan& node = plan_[traffic.node];
        const auto go = [&](Traffic moved, Index to, double share) {
            moved.node = to;
            if (std::vector<Index>& next = flows_[node.index].next; std::ranges::find(next, to) == next.end())
                next.push_back(to);
            send(moved, rate * node.yield * share);
        };
        if (node.timeout)
            go(traffic, node.timeout->to, no_figure);

        for (const LinkPlan& link : node.links_from_back)
            go(traffic, link.to, no_figure);
        const std::vector<LinkPlan>& links = node.links;
        const auto take_step = [&](Onward onward) {
            const Step& step = plan_.steps[onward.step];
            const Traffic moved{0, onward.step + 1, step.formula != none || step.time != no_time, traffic.certainty};
            for_each_stop(plan_, onward.step,
                          [&](Index stop) { go(moved, stop, step.has_alternatives ? no_figure : onward.chance); });
        };
        if (links.empty() && !node.is_exit && plan_.steps[traffic.step].number == 1)
            for_each_step_from(plan_, {traffic.step}, take_step);
        else if (links.empty() && !node.is_exit)
            for_each_step_after(plan_, traffic.step - 1, take_step);

        double weights = 0;
        for (const LinkPlan& link : links)
            weights += link.when ? no_figure : node.routing == Routing::random ? constant_or_unknown(link.weight) : 1;
        for (const LinkPlan& link : links) {
            const bool is_first = &link == links.data();
            if (node.splits) {
                go(traffic, link.to, link.changing_count ? no_figure : link.count);
            } else if (links.size() == 1 || node.routing == Routing::cycle || std::isnan(weights)) {
                go(traffic, link.to, 1 / weights);
            } else if (node.routing == Routing::random) {
                go(traffic, link.to, link.weight.value / weights);
            } else if (node.routing == Routing::first && is_always_open(plan_, links[0])) {
                go(traffic, link.to, is_first ? 1 : 0);
            } else if (node.routing == Routing::first && is_first && is_always_open(plan_, links[1])) {
                Traffic offered = traffic;
                offered.certainty = std::max(traffic.certainty, Certainty::offered);
                go(offered, link.to, 1);
            } else {
                go(traffic, link.to, no_figure);
            }
        }
    }

    const Plan& plan_;
    Spreads& spreads_;
    std::vector<Flow> flows_;
    std::map<Traffic, Amount> amounts_;
    std::deque<Traffic> due_;
    bool has_unknown_routes_ = false;
};

} // namespace

std::vector<Flow> solve_flows(const Plan& plan, Spreads& spreads) {
    return FlowSolver(plan, spreads).solve();
}

} // namespace takt
