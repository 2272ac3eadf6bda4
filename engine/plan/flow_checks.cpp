// Checks that need the whole graph: where entities can get to, and whether the run can end.
#include "engine/expression/spelling.hpp"
#include "engine/model/kinds.hpp"
#include "engine/plan/compiler.hpp"
#include "engine/plan/graph.hpp"

#include <fmt/format.h>

#include <set>

namespace takt::inline core {
namespace {

class FlowChecker {
public:
    explicit FlowChecker(Compiler& compiler) : compiler_(compiler), plan_(compiler.plan) {
        std::vector<Index> generators;
        generators.reserve(plan_.generators.size());
        for (const GeneratorPlan& generator : plan_.generators)
            generators.push_back(generator.node);
        reached_ = downstream_of(generators);
        mark_reached_without_route();
    }

    void check() {
        for (Index n = 0; n < plan_.nodes.size(); ++n) {
            check_way_out(n);
            check_waiting(n);
        }
        check_work_times();
        check_releases();
        check_supplies();
        check_type_names();
        if (!compiler_.failed())
            check_end();
    }

private:
    using Marks = std::vector<bool>;

    Marks marks(const std::vector<Index>& nodes) const {
        Marks marked(plan_.nodes.size());
        for (const Index node : nodes)
            marked[node] = true;
        return marked;
    }

    Marks downstream_of(const std::vector<Index>& starts) const {
        return marks(reachable(starts, [&](Index node, auto visit) { for_each_target(plan_, node, visit); }));
    }

    void mark_reached_without_route() {
        const auto lacks_route = [&](Index type) { return plan_.types[type].first_step == 0; };
        std::vector<Index> starts;
        for (const GeneratorPlan& generator : plan_.generators)
            if ((!generator.file || generator.file->route_starts.empty()) &&
                std::ranges::any_of(generator.file_types.empty() ? generator.types : generator.file_types, lacks_route))
                starts.push_back(generator.node);
        const bool has_routes = plan_.steps.size() > 1;
        without_route_ = marks(reachable(starts, [&](Index node, auto visit) {
            const std::vector<LinkPlan>& links = plan_.nodes[node].links;
            // Conditions on the entity may be just what keeps those with and without routes apart.
            if (has_routes &&
                std::ranges::any_of(links, [&](const LinkPlan& link) { return plan_.usage(link.when).entity; }))
                return;
            for (const LinkPlan& link : links)
                if (link.port == 0 || !has_routes)
                    visit(link.to);
            if (const LinkPlan* timeout = timeout_of(plan_, node))
                visit(timeout->to);
        }));
    }

    void check_way_out(Index n) {
        const NodePlan& node = plan_.nodes[n];
        if (!reached_[n] && n == node.block)
            compiler_.warn(compiler_.place_of(n),
                           "no entity can reach it. Link a block to it, or put it on a type's route.");
        if (node.links.empty() && node.kind != BlockKind::sink &&
            (without_route_[n] || (reached_[n] && node.kind == BlockKind::split)))
            compiler_.error(compiler_.place_of(n),
                            "entities could not leave it. Link it to the next block, or give their type a route.");
        if (const LinkPlan* timeout = timeout_of(plan_, n); timeout && plan_.nodes[timeout->to].may_refuse)
            compiler_.error(
                compiler_.place_of(n, "patience"),
                fmt::format(
                    R"(its time-out link leads to "{}", which can refuse. Lead it to a sink, a delay or an unlimited queue.)",
                    plan_.name_of(timeout->to)));
        if (plan_.passes_through(n) && leads_back_at_once(n))
            compiler_.error(compiler_.place_of(n, "capacity"),
                            "queues of capacity 0 form a loop here, in which no time would pass");
    }

    bool leads_back_at_once(Index n) const {
        const auto onward = reachable(plan_.nodes[n].targets, [&](Index node, auto visit) {
            if (plan_.passes_through(node))
                std::ranges::for_each(plan_.nodes[node].targets, visit);
        });
        return std::ranges::count(onward, n) > 0;
    }

    bool is_always_open(const LinkPlan& link) const { return !link.when && !plan_.nodes[link.to].may_refuse; }

    void check_waiting(Index n) {
        const NodePlan& node = plan_.nodes[n];
        if (node.only_way == none || !is_always_open(node.links[0]))
            return;
        if (node.kind == BlockKind::queue && !plan_.passes_through(n))
            compiler_.warn(compiler_.place_of(n),
                           fmt::format(R"(nobody can wait here, since "{}" takes every entity at once)",
                                       plan_.name_of(node.only_way)));
        if (node.kind == BlockKind::batch && plan_.nodes[node.only_way].kind == BlockKind::queue &&
            (plan_.batches[node.part].least < plan_.batches[node.part].size || plan_.batches[node.part].max_wait))
            compiler_.warn(compiler_.place_of(n),
                           "its batches stop filling as soon as they may leave, since a queue takes them. Link it "
                           "straight to a facility to let them fill while they wait.");
    }

    void check_work_times() {
        Marks needs_time = without_route_;
        for (const Step& step : plan_.steps)
            if (step.node != none && step.time == no_time && step.formula == none && reached_[step.node])
                needs_time[plan_.exits[step.node]] = true;
        for (const FacilityPlan& facility : plan_.facilities)
            if (!facility.time && needs_time[facility.node])
                compiler_.error(compiler_.place_of(facility.node, "time"),
                                "it needs a time, since entities come that bring none from a route");
    }

    void check_releases() {
        std::vector<std::set<Index>> unserved(plan_.resources.size());
        for (Index n = 0; n < plan_.nodes.size(); ++n)
            if (plan_.nodes[n].kind == BlockKind::release && reached_[n])
                for (const Claim& claim : plan_.claims[plan_.nodes[n].part])
                    unserved[claim.resource].insert(n);
        for (Index resource = 0; resource < plan_.resources.size(); ++resource) {
            std::vector<Index> seizers = plan_.resources[resource].claimants;
            std::erase_if(seizers, [&](Index n) { return plan_.nodes[n].kind != BlockKind::seize; });
            // The search ends with the last release, which is seldom far.
            reachable(seizers, [&](Index node, auto visit) {
                if (unserved[resource].erase(node); !unserved[resource].empty())
                    for_each_target(plan_, node, visit);
            });
            for (const Index n : unserved[resource])
                compiler_.error(compiler_.place_of(n, "resources"),
                                fmt::format(R"(it gives back "{}", which no block on the way here seizes)",
                                            plan_.resource_name(resource)));
        }
    }

    void check_supplies() {
        const auto open = [&](const LinkPlan& link) { return is_always_open(link); };
        const auto refuses = [&](Index node) { return plan_.nodes[node].may_refuse; };
        for (const GeneratorPlan& generator : plan_.generators) {
            const NodePlan& node = plan_.nodes[generator.node];
            if (generator.supply != GeneratorPlan::Supply::on_demand || generator.count || node.targets.empty())
                continue;
            const bool is_bound = node.routing == Routing::random || node.routing == Routing::cycle;
            const bool is_gated = std::ranges::any_of(node.links, &LinkPlan::gate);
            if (!is_gated &&
                (std::ranges::none_of(node.targets, refuses) || (!is_bound && std::ranges::any_of(node.links, open))))
                compiler_.error(
                    compiler_.place_of(generator.node, "interval"),
                    "with no interval it supplies on demand, and what follows never refuses, so entities "
                    "would come without end. Give an interval or a count, or limit the places of the next block.");
        }
    }

    /// A misspelt type in a comparison would quietly never match.
    void check_type_names() {
        const std::vector<std::string>& texts = plan_.outline.type_names;
        Marks possible(texts.size());
        std::fill_n(possible.begin(), plan_.reported_types, true);
        for (const GeneratorPlan& generator : plan_.generators) {
            // Any type may be in the next data file.
            if (generator.file)
                return;
            for (const Index type : generator.types)
                possible[type] = true;
        }
        std::vector<std::pair<Index, const Place*>> compared;
        const auto visit = [&](auto& self, const Term& term, const Place& place) -> void {
            const auto is_type = [](const Term& side) {
                return side.op == Op::read &&
                       (side.reading.source == Source::type || side.reading.source == Source::last_type);
            };
            const bool tests_type =
                (term.op == Op::equal || term.op == Op::unequal) && std::ranges::any_of(term.arguments, is_type);
            for (const Term& argument : term.arguments) {
                if (tests_type && is_text(argument.value))
                    compared.emplace_back(text_of(argument.value), &place);
                else
                    self(self, argument, place);
            }
            for (const double value : term.op == Op::constant ? std::vector{term.value} : term.constants)
                if (is_text(value))
                    possible[text_of(value)] = true;
        };
        for (const Origin& origin : plan_.origins)
            visit(visit, origin.term, origin.place);
        const std::vector<std::string_view> known(texts.begin() + 1, texts.begin() + plan_.reported_types);
        for (const auto& [text, place] : compared)
            if (!possible[text])
                compiler_.error(*place, fmt::format(R"(no entity has the type "{}".{})", texts[text],
                                                    did_you_mean(texts[text], known)));
    }

    void check_end() {
        if (plan_.outline.end < never)
            return;
        std::vector<Index> exits;
        for (Index n = 0; n < plan_.nodes.size(); ++n) {
            const NodePlan& node = plan_.nodes[n];
            if (node.kind == BlockKind::sink && reached_[n] && plan_.sinks[node.part].stop_after)
                return;
            if (node.links.empty() || node.kind == BlockKind::join || timeout_of(plan_, n))
                exits.push_back(n);
        }
        const Place end{Place::Part::run, "", "end"};
        const auto is_finite = [](const Formula& bound) { return bound && !std::isinf(bound.value()); };
        for (const GeneratorPlan& generator : plan_.generators)
            if (!is_finite(generator.count) && !is_finite(generator.stop) && !generator.file)
                return compiler_.error(
                    end,
                    fmt::format(
                        R"(the run would never end, since "{}" never stops. Give the run an end, or the generator a count.)",
                        plan_.name_of(generator.node)));
        const Marks can_leave = marks(
            reachable(exits, [&](Index node, auto visit) { std::ranges::for_each(plan_.nodes[node].feeders, visit); }));
        for (Index n = 0; n < plan_.nodes.size(); ++n)
            if (reached_[n] && !can_leave[n])
                return compiler_.error(
                    end,
                    fmt::format(
                        R"(the run would never end, since entities from "{}" never leave the model. Give the run an end.)",
                        plan_.name_of(n)));
    }

    Compiler& compiler_;
    const Plan& plan_;
    Marks reached_;
    Marks without_route_;
};

} // namespace

void check_flow(Compiler& compiler) {
    FlowChecker(compiler).check();
}

} // namespace takt::inline core
