// Decides which rows a model's report has, and compiles the measures that read them.
#include "engine/expression/spelling.hpp"
#include "engine/model/kinds.hpp"
#include "engine/model/limits.hpp"
#include "engine/plan/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt::inline core {
namespace {

using Subject = Cell::Subject;

/// A figure that a subject has.
struct Offer {
    Figure figure;
    bool by_type = false;
    /// Not if the block's fields make it always 0 or empty. A measure can still read it.
    bool shown = true;
};
using Offers = std::vector<Offer>;

std::string_view key_of(Figure figure) {
    return statistics()[static_cast<std::size_t>(figure)].key;
}

void add_offers(Offers& offers, const Offers& more) {
    offers.insert(offers.end(), more.begin(), more.end());
}

Offers flow_time_offers() {
    using enum Figure;
    return {{flow_time_mean, true},
            {flow_time_p50, true},
            {flow_time_p90, true},
            {flow_time_p95, true},
            {flow_time_max, true}};
}

Offers offers_of_block(const Plan& plan, Index block) {
    using enum Figure;
    const NodePlan& node = plan.nodes[block];
    if (node.kind == BlockKind::generator)
        return {{created}, {remaining}, {length_mean}};
    if (node.kind == BlockKind::sink) {
        Offers offers{{entered, true}, {throughput}};
        add_offers(offers, flow_time_offers());
        offers.push_back({within_target, true, bool(plan.sinks[node.part].target)});
        return offers;
    }
    Offers offers{{entered}, {left}, {remaining}};
    if (node.kind == BlockKind::queue) {
        const QueuePlan& queue = plan.queues[node.part];
        add_offers(offers, {{length_mean},
                            {length_max},
                            {wait_mean, true},
                            {wait_p50, true},
                            {wait_p90, true},
                            {wait_p95, true},
                            {wait_max, true},
                            {no_wait},
                            {wait_mean_nonzero},
                            {timed_out, false, bool(queue.patience)},
                            {oldest_wait},
                            {within_target, true, bool(queue.target)}});
    }
    if (const NodePlan& exit = plan.nodes[plan.exits[block]]; exit.kind == BlockKind::facility) {
        const FacilityPlan& facility = plan.facilities[exit.part];
        const bool fails = bool(facility.between);
        add_offers(offers, {{completed},
                            {service_mean},
                            {preempted, false, facility.preempt != FacilityPlan::Preempt::no},
                            {failures, false, fails},
                            {overtime, false, !facility.servers.is_constant()},
                            {duty_time},
                            {utilization},
                            {setup_share, false, facility.has_setup},
                            {down_share, false, fails},
                            {blocked_share},
                            {idle_share},
                            {waiting_share, false, !facility.uses.empty()},
                            {occupancy}});
    } else if (node.kind != BlockKind::queue) {
        add_offers(offers, {{length_mean}, {time_mean}});
    }
    return offers;
}

Offers offers_of(const Plan& plan, Subject subject, Index index) {
    using enum Figure;
    switch (subject) {
    case Subject::block: return offers_of_block(plan, index);
    case Subject::resource:
        return {{utilization}, {in_use_mean}, {overtime, false, !plan.resources[index].units.is_constant()}};
    case Subject::variable: return {{mean}, {final}, {change}};
    default: {
        Offers offers{{created},   {copies, false, plan.family_slot != none},
                      {finished},  {merged, false, !plan.joins.empty()},
                      {remaining}, {wip_mean},
                      {end_time}};
        add_offers(offers, flow_time_offers());
        return offers;
    }
    }
}

void add_rows(Compiler& compiler, Subject subject, Index index, const std::string& name) {
    Plan& plan = compiler.plan;
    const Offers offers = offers_of(plan, subject, index);
    const bool any_by_type = std::ranges::any_of(offers, &Offer::by_type);
    for (Index type = 0; type < (any_by_type ? plan.reported_types : 1); ++type) {
        for (const Offer& offer : offers) {
            if (offer.shown && (type == 0 || offer.by_type)) {
                plan.cells.push_back({subject, index, offer.figure, type});
                plan.outline.rows.push_back({name, compiler.names.texts()[type], std::string(key_of(offer.figure))});
            }
        }
    }
}

/// In a measure, names stand for parameters, figures of the report and earlier measures.
class ReportScope final : public Scope {
public:
    explicit ReportScope(Compiler& compiler) : compiler_(compiler) {
        for (Index n = 0; const Entry& measure : compiler.model.measures)
            measures_.emplace(measure.name, n++);
    }

    Term name(const Syntax& name) override {
        const auto meaning = compiler_.names.find(name.word);
        if (!name.member.empty()) {
            if (meaning && meaning->sort == Names::Sort::resource)
                return figure(Subject::resource, meaning->index, name.member, name.type);
            if (meaning && meaning->sort == Names::Sort::variable)
                return figure(Subject::variable, meaning->index, name.member, name.type);
            return figure(Subject::block, compiler_.names.index_of(name.word, Names::Sort::block), name.member,
                          name.type);
        }
        if (const auto found = measures_.find(name.word);
            found != measures_.end() && found->second < compiler_.plan.measures.size())
            return {.op = Op::read, .reading = {Source::measure, found->second}};
        if (name.word == "never" || (meaning && meaning->sort == Names::Sort::parameter))
            return compiler_.names.name(name);
        if (meaning && !find_statistic(name.word))
            throw ExpressionError(fmt::format("a measure reads the report, so name a statistic too, as in {}.{}",
                                              spelled(name.word),
                                              meaning->sort == Names::Sort::variable ? "final" : "entered"));
        return figure(Subject::model, 0, name.word, name.type);
    }

    Index text(const std::string&) override { throw ExpressionError("a measure has no texts"); }
    Index new_sequence() override { throw ExpressionError("a measure may not draw"); }
    std::shared_ptr<const std::vector<double>> sample(const std::string&, const std::string&) override {
        throw ExpressionError("a measure may not draw");
    }
    void calculates_with(Reading) override {}

private:
    Term figure(Subject subject, Index index, const std::string& statistic, const std::string& type_name) {
        Plan& plan = compiler_.plan;
        const Index type = compiler_.names.find_text(type_name).value_or(none);
        if (type >= plan.reported_types)
            throw ExpressionError(fmt::format(R"(there is no type "{}")", type_name));
        std::vector<std::string_view> known;
        for (const Offer& offer : offers_of(plan, subject, index)) {
            known.push_back(key_of(offer.figure));
            if (known.back() != statistic)
                continue;
            if (type != 0 && !offer.by_type)
                throw ExpressionError(fmt::format("{} is not kept by type", statistic));
            plan.cells.push_back({subject, index, offer.figure, type});
            return {.op = Op::read, .reading = {Source::figure, static_cast<Index>(plan.cells.size() - 1)}};
        }
        if (subject == Subject::model)
            for (const Entry& parameter : compiler_.model.parameters)
                known.push_back(parameter.name);
        throw ExpressionError(
            fmt::format(R"(the report has no "{}" there.{})", statistic, did_you_mean(statistic, known)));
    }

    Compiler& compiler_;
    std::unordered_map<std::string_view, Index> measures_;
};

} // namespace

void compile_report(Compiler& compiler) {
    Plan& plan = compiler.plan;
    const Model& model = compiler.model;
    if (const auto pairs = static_cast<std::int64_t>((plan.queues.size() + plan.sinks.size()) * plan.reported_types);
        pairs > limits::tallies)
        return compiler.error(
            {}, fmt::format("its queues and sinks times its types make {}; the limit is {}", pairs, limits::tallies));
    for (Index n = 0; n < model.blocks.size(); ++n)
        add_rows(compiler, Subject::block, n, model.blocks[n].name);
    for (Index n = 0; n < model.resources.size(); ++n)
        add_rows(compiler, Subject::resource, n, model.resources.entries[n].name);
    for (Index n = 0; n < model.variables.size(); ++n)
        add_rows(compiler, Subject::variable, n, model.variables.entries[n].name);
    add_rows(compiler, Subject::model, 0, "");
    for (Index n = 0; n < model.measures.size(); ++n) {
        plan.cells.push_back({Subject::measure, n});
        plan.outline.rows.push_back({"", "", model.measures.entries[n].name});
    }
    const Offers own = offers_of(plan, Subject::model, 0);
    ReportScope scope(compiler);
    for (const auto& [name, value] : model.measures) {
        const Place place{Place::Part::measure, name};
        if (name.empty() || value.text.empty())
            compiler.error(place, "it needs a name and an expression");
        if (std::ranges::any_of(own, [&, &name = name](const Offer& offer) { return key_of(offer.figure) == name; }))
            compiler.error(place, "the report already has a row of this name. Choose another.");
        const Formula measure = compiler.formula(value.text, place, {.reach = Rules::Reach::run}, scope);
        if (plan.usage(measure).draws)
            compiler.error(place, "a measure may not draw");
        plan.measures.push_back(measure);
    }
}

} // namespace takt::inline core
