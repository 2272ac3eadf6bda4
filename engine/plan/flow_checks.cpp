// Checks that need the whole graph: where entities can get to, and whether the run can end.
#include "engine/expression/lookup.hpp"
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
        for (const auto& node : plan_.nodes)
            if (node->supply)
                sources_.push_back(node->index);
        reached_ = marks(reachable(sources_, [&](Index node, auto visit) { for_each_target(plan_[node], visit); }));
        mark_reached_without_route();
    }

    void check() {
        for (Index n = 0; n < plan_.size(); ++n) {
            check_way_out(n);
            check_steps_at(plan_[n]);
            plan_[n].check(compiler_);
        }
        check_work_times();
        check_releases();
        check_type_names();
        if (!compiler_.failed())
            check_end();
    }

private:
    using Marks = std::vector<bool>;

    Marks marks(const std::vector<Index>& nodes) const {
        Marks marked(plan_.size());
        for (const Index node : nodes)
            marked[node] = true;
        return marked;
    }

    void mark_reached_without_route() {
        std::vector<Index> starts = sources_;
        std::erase_if(starts, [&](Index source) { return !plan_[source].supply->some_lack_route; });
        const bool has_routes = plan_.steps.size() > 1;
        without_route_ = marks(reachable(starts, [&](Index node, auto visit) {
            const std::vector<LinkPlan>& links = plan_[node].links;
            // Conditions on the entity may be just what keeps those with and without routes apart.
            if (has_routes && std::ranges::any_of(links, [](const LinkPlan& link) { return link.when.usage().entity; }))
                return;
            for (const LinkPlan& link : links)
                if (link.port == 0 || !has_routes)
                    visit(link.to);
            std::ranges::for_each(plan_[node].links_from_back, visit, &LinkPlan::to);
            if (const auto& timeout = plan_[node].timeout)
                visit(timeout->to);
        }));
    }

    void check_way_out(Index n) {
        const NodePlan& node = plan_[n];
        if (!reached_[n] && !node.continues_block && describe(node.kind).has_input)
            compiler_.warn(compiler_.place_of(n),
                           "no entity can reach it. Link a block to it, or put it on a type's route.");
        if (node.links.empty() && !node.is_exit && (without_route_[n] || (reached_[n] && node.splits)))
            compiler_.error(compiler_.place_of(n),
                            "entities could not leave it. Link it to the next block, or give their type a route.");
        if (const auto& timeout = node.timeout; timeout && plan_[timeout->to].may_refuse)
            compiler_.error(
                compiler_.place_of(n, "patience"),
                fmt::format(
                    R"(its time-out link leads to "{}", which can refuse. Lead it to a sink, a delay or an unlimited queue.)",
                    plan_.name_of(timeout->to)));
        if (plan_[n].passes_through && leads_back_at_once(n))
            compiler_.error(compiler_.place_of(n, "capacity"),
                            "queues of capacity 0 form a loop here, in which no time would pass");
    }

    /// Whether a block takes an entity is settled before the step that brings it sets anything.
    void check_steps_at(const NodePlan& node) {
        if (node.passes_through && node.settles_steps && !node.targets.empty())
            compiler_.error(compiler_.place_of(node.index, "capacity"),
                            "a queue of capacity 0 cannot send entities along routes that have when, next, set or "
                            "any. Link it to the next block.");
        if (node.step_sets.empty())
            return;
        std::vector<Reading> deciding;
        if (node.preempts)
            deciding.push_back({Source::priority});
        for (const Index chooser : node.passes_through ? choosers_for(plan_, node.index) : std::vector<Index>()) {
            for (const LinkPlan& link : plan_[chooser].links) {
                deciding.append_range(link.when.usage().readings);
                if (plan_[link.to].preempts)
                    deciding.push_back({Source::priority});
            }
        }
        for (const Assignment& set : node.step_sets)
            if (std::ranges::contains(deciding, set.target))
                compiler_.error(set.value.origin->place,
                                fmt::format(R"(this decides whether "{}" takes the entity. Set it in an earlier step.)",
                                            plan_.name_of(node.index)));
    }

    bool leads_back_at_once(Index n) const {
        const auto onward = reachable(plan_[n].targets, [&](Index node, auto visit) {
            if (plan_[node].passes_through)
                std::ranges::for_each(plan_[node].targets, visit);
        });
        return std::ranges::count(onward, n) > 0;
    }

    void check_work_times() {
        Marks needs_time = without_route_;
        const auto lacks_time_at = [&](Index node) {
            if (node != none && reached_[node])
                needs_time[plan_.blocks[plan_[node].block].exit] = true;
        };
        for (const Step& step : plan_.steps)
            if (step.time == no_time && step.formula == none)
                lacks_time_at(step.node);
        for (const StepRules& rules : plan_.step_rules)
            for (const StepOption& option : rules.options)
                if (!option.time)
                    lacks_time_at(option.node);
        for (Index n = 0; n < plan_.size(); ++n)
            if (plan_[n].has_servers && !plan_[n].time && needs_time[n])
                compiler_.error(compiler_.place_of(n, "time"),
                                "it needs a time, since entities come that bring none from a route");
    }

    void check_releases() {
        std::vector<std::set<Index>> unserved(plan_.resources.size());
        for (Index n = 0; n < plan_.size(); ++n)
            if (reached_[n])
                for (const Claim& claim : plan_[n].releases)
                    unserved[claim.resource].insert(n);
        for (Index resource = 0; resource < plan_.resources.size(); ++resource) {
            std::vector<Index> seizers = plan_.resources[resource].claimants;
            std::erase_if(seizers, [&](Index n) { return plan_[n].claims.empty(); });
            // The search ends with the last release, which is seldom far.
            reachable(seizers, [&](Index node, auto visit) {
                if (unserved[resource].erase(node); !unserved[resource].empty())
                    for_each_target(plan_[node], visit);
            });
            for (const Index n : unserved[resource])
                compiler_.error(compiler_.place_of(n, "resources"),
                                fmt::format(R"(it gives back "{}", which no block on the way here seizes)",
                                            plan_.resource_name(resource)));
        }
    }

    /// A misspelt type in a comparison would quietly never match.
    void check_type_names() {
        const std::vector<std::string>& texts = plan_.outline.type_names;
        Marks possible(texts.size());
        std::fill_n(possible.begin(), plan_.reported_types, true);
        for (const Index source : sources_) {
            // Any type may be in the next data file.
            if (plan_[source].supply->is_from_file)
                return;
            for (const Index type : plan_[source].supply->types)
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
            if (term.op == Op::lookup)
                for (const LookupTable::Cells& cells : term.table->columns_for(term.arguments[1]))
                    for (const double value : cells.not_numbers.empty() ? std::span<const double>() : cells.values)
                        if (is_text(value))
                            possible[text_of(value)] = true;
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
        for (Index n = 0; n < plan_.size(); ++n) {
            const NodePlan& node = plan_[n];
            if (node.may_end_run && reached_[n])
                return;
            if (node.links.empty() || node.joins || node.timeout)
                exits.push_back(n);
        }
        const Place end{Place::Part::run, "", "end"};
        for (const Index source : sources_)
            if (plan_[source].supply->is_endless)
                return compiler_.error(
                    end,
                    fmt::format(
                        R"(the run would never end, since "{}" never stops. Give the run an end, or the generator a count.)",
                        plan_.name_of(source)));
        const Marks can_leave =
            marks(reachable(exits, [&](Index node, auto visit) { std::ranges::for_each(plan_[node].feeders, visit); }));
        for (Index n = 0; n < plan_.size(); ++n)
            if (reached_[n] && !can_leave[n])
                return compiler_.error(
                    end,
                    fmt::format(
                        R"(the run would never end, since entities from "{}" never leave the model. Give the run an end.)",
                        plan_.name_of(n)));
    }

    Compiler& compiler_;
    const Plan& plan_;
    std::vector<Index> sources_;
    Marks reached_;
    Marks without_route_;
};

} // namespace

void check_flow(Compiler& compiler) {
    FlowChecker(compiler).check();
}

} // namespace takt::inline core
