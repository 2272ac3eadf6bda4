// Compiles the entity types and their routes.
#include "engine/expression/expectation.hpp"
#include "engine/plan/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace takt::inline core {
namespace {

/// Beyond this, listing where each step may lead would take too long.
constexpr std::size_t longest_flexible_route = 10'000;

void compile_properties(Compiler& compiler, std::size_t number, TypePlan& plan) {
    const Catalogue& catalogue = compiler.symbols.catalogue();
    const EntityType& type = catalogue.types()[number];
    if (const Formula priority = compiler.formula(
            type.priority, Site({Place::Part::type, type.name, "priority"}, catalogue.cell_of_type(number, "priority")),
            {}, compiler.symbols))
        plan.properties.push_back({{Source::priority}, priority});
    for (const auto& [name, value] : type.attributes) {
        const Formula formula = compiler.formula(
            value.text, Site({Place::Part::type, type.name, "attributes", name}, catalogue.cell_of_type(number, name)),
            {Wanted::anything}, compiler.symbols);
        if (const auto meaning = compiler.symbols.find(name); meaning && formula)
            plan.properties.push_back({{Source::attribute, meaning->index}, formula});
    }
}

/// What the term comes to once the assignments have been made, in terms of the values before them.
Term after(const std::vector<Assignment>& sets, Term term) {
    for (const Assignment& set : sets | std::views::reverse) {
        const auto replace = [&](this const auto& self, Term& part) -> void {
            if (part.op == Op::read && part.reading == set.target)
                part = set.value.origin->term;
            else
                std::ranges::for_each(part.arguments, self);
        };
        if (set.value)
            replace(term);
    }
    return term;
}

/// Appends the route of one type to the plan's steps. The slots of its drawn times are numbered from 0 here.
class RouteCompiler {
public:
    RouteCompiler(Compiler& compiler, std::size_t type, std::map<std::vector<Index>, Index>& ways)
        : compiler_(compiler), plan_(compiler.plan), catalogue_(compiler.symbols.catalogue()), type_(type),
          route_(catalogue_.types()[type].route), first_(static_cast<Index>(plan_.steps.size())), ways_(ways) {}

    /// Returns its first step.
    Index compile() {
        std::vector<StepRules> rules;
        for (; step_ < route_.size(); ++step_) {
            compiler_.symbols.step_number = static_cast<double>(step_ + 1);
            rules.push_back(rules_of(route_[step_]));
            plan_.steps.push_back(step_by(rules.back()));
        }
        compiler_.symbols.step_number.reset();
        plan_.steps.push_back({.number = static_cast<Index>(step_ + 1)});
        const std::span steps = std::span(plan_.steps).subspan(first_);
        const auto has_rules = [](const Step& step) {
            return step.has_when || step.has_next || step.has_sets || step.has_alternatives;
        };
        std::ranges::any_of(steps, has_rules) ? keep_flexible(steps, std::move(rules)) : keep_fixed(steps);
        return first_;
    }

private:
    /// `entry` tells the alternatives of a step apart.
    Site site(std::string_view field, const std::string& entry = {}, std::size_t alternative = 0,
              std::string_view header = {}) const {
        return {Place{Place::Part::type, catalogue_.types()[type_].name, std::string(field), entry,
                      static_cast<int>(step_)},
                catalogue_.cell_of_step(type_, step_, alternative, header.empty() ? field : header)};
    }

    StepRules rules_of(const RouteStep& given) {
        StepRules rules{.end = first_ + static_cast<Index>(route_.size())};
        if (!given.when.empty())
            rules.when = compiler_.formula(given.when, site("when"), {}, compiler_.symbols);
        if (!given.next.empty())
            rules.next = compiler_.formula(given.next, site("next"), count_rules(Reach::entity, 1), compiler_.symbols);
        if (!given.any.empty() && (!given.at.empty() || !given.time.empty()))
            compiler_.error(site("any").shown(), "give either at and time, or any");
        for_each_alternative(given, [&](const auto& one) {
            rules.options.push_back(option_of(given, one.at, one.time, one.set, rules.options));
        });
        if (rules.when)
            rules.chance = chance_that(rules.when.origin->term);
        if (rules.next)
            list_jumps(rules);
        return rules;
    }

    StepOption option_of(const RouteStep& step, const std::string& at, const std::string& time, const Table& set,
                         const std::vector<StepOption>& before) {
        const std::size_t n = before.size();
        const std::string which = step.any.empty() ? "" : at;
        const Place stop = site("at", which, n).shown();
        StepOption option{compiler_.route_stop(at, stop)};
        if (option.node != none && std::ranges::contains(before, option.node, &StepOption::node))
            compiler_.error(stop, fmt::format(R"("{}" is an alternative of this step twice)", at));
        for (const auto& [name, value] : step.any.empty() ? Table() : step.set)
            option.sets.push_back(compiler_.assignment(name, value.text, site("set", name, n, name)));
        for (const auto& [name, value] : set)
            option.sets.push_back(
                compiler_.assignment(name, value.text, site(which.empty() ? "set" : "set at " + which, name, n, name)));
        if (!time.empty())
            option.time = compiler_.formula(time, site("time", which, n), duration_rules(), compiler_.symbols);
        if (const Usage& usage = option.time.usage(); usage.reads(Source::work_left) || usage.reads(Source::step_time))
            compiler_.error(option.time.origin->place, "the time of a step cannot depend on the times of the route");
        return option;
    }

    void list_jumps(StepRules& rules) {
        const auto beyond = static_cast<double>(route_.size() + 1);
        for (const auto [number, chance] : outcomes_of(rules.next.origin->term)) {
            if (number >= 1 && number <= beyond && is_nearly_whole(number))
                rules.jumps.push_back({first_ + static_cast<Index>(to_count(number)) - 1, chance});
            else
                compiler_.error(rules.next.origin->place, no_such_step(number, route_.size()));
        }
    }

    Step step_by(const StepRules& rules) {
        const StepOption& first = rules.options.front();
        Step step{.node = first.node,
                  .number = static_cast<Index>(step_ + 1),
                  .has_when = bool(rules.when),
                  .has_next = bool(rules.next),
                  .has_sets = std::ranges::any_of(rules.options, [](const auto& one) { return !one.sets.empty(); }),
                  .has_alternatives = rules.options.size() > 1};
        if (first.time.is_constant()) {
            step.time = to_ticks(first.time.value);
        } else if (first.time) {
            step.formula = static_cast<Index>(plan_.step_times.size());
            step.stream = first.time.form == Formula::Form::draw ? first.time.stream : none;
            plan_.step_times.push_back(first.time);
        }
        return step;
    }

    void keep_fixed(std::span<Step> steps) {
        const auto comes_later = [&](Reading reading) {
            return reading.source == Source::attribute &&
                   std::ranges::any_of(std::views::iota(0uz, catalogue_.types().size()), [&](std::size_t type) {
                       return catalogue_.route_owner(type) == type_ &&
                              !std::ranges::contains(plan_.types[type + 1].properties, reading, &Assignment::target);
                   });
        };
        for (Index slot = 0; Step& step : steps) {
            if (step.formula == none)
                continue;
            step.slot = slot++;
            step.deferred = std::ranges::any_of(plan_.step_times[step.formula].usage().readings, comes_later);
        }
    }

    void keep_flexible(std::span<Step> steps, std::vector<StepRules> all) {
        if (all.size() > longest_flexible_route)
            compiler_.error(
                {Place::Part::type, catalogue_.types()[type_].name, "route"},
                fmt::format("with when, next, set or any, a route can have at most {} steps", longest_flexible_route));
        all.push_back({.end = all.back().end});
        for (Step& step : steps)
            step.is_flexible = true;
        for (std::size_t n = all.size() - 1; n-- > 0;) {
            StepRules& rules = all[n];
            std::vector<Index> nodes;
            for (StepOption& option : rules.options) {
                estimate(option);
                nodes.push_back(option.node);
                if (option.node != none)
                    std::ranges::copy(option.sets, std::back_inserter(plan_[option.node].step_sets));
            }
            rules.way = ways_.try_emplace(nodes, plan_.size() + static_cast<Index>(ways_.size())).first->second;
            const bool varies = std::ranges::any_of(rules.options, [](const auto& one) { return bool(one.estimate); });
            const Tick least = varies ? 0 : std::ranges::min(rules.options | std::views::transform(&StepOption::mean));
            rules.sure_work = std::min(all[n + 1].sure_work + least, never);
            rules.first_estimated = varies ? first_ + static_cast<Index>(n) : all[n + 1].first_estimated;
        }
        plan_.step_rules.resize(first_);
        std::ranges::move(all, std::back_inserter(plan_.step_rules));
    }

    static void estimate(StepOption& option) {
        if (!option.time)
            return;
        option.estimate = after(option.sets, option.time.origin->term);
        try {
            if (usage_of(*option.estimate).readings.empty()) {
                option.mean = to_ticks(std::max(mean_of(*option.estimate, {}), 0.0));
                option.estimate.reset();
            }
        } catch (const ExpressionError&) {
            return; // It is a fault only if the run comes to it.
        }
    }

    Compiler& compiler_;
    Plan& plan_;
    const Catalogue& catalogue_;
    std::size_t type_;
    const std::vector<RouteStep>& route_;
    Index first_;
    std::size_t step_ = 0;
    std::map<std::vector<Index>, Index>& ways_;
};

} // namespace

std::string no_such_step(double number, std::size_t steps) {
    return fmt::format("the route has no step {:g}. Its steps count from 1 to {}, and {} leaves it.", number, steps,
                       steps + 1);
}

void compile_types(Compiler& compiler) {
    Plan& plan = compiler.plan;
    const Catalogue& catalogue = compiler.symbols.catalogue();
    const std::size_t types = catalogue.types().size();
    plan.types.resize(std::max(compiler.symbols.texts().size(), types + 1));
    for (std::size_t n = 0; n < types; ++n)
        compile_properties(compiler, n, plan.types[n + 1]);
    std::map<std::vector<Index>, Index> ways;
    for (std::size_t n = 0; n < types; ++n)
        if (!catalogue.types()[n].route.empty())
            plan.types[n + 1].first_step = RouteCompiler(compiler, n, ways).compile();
    for (std::size_t n = 0; n < types; ++n)
        plan.types[n + 1].first_step = plan.types[catalogue.route_owner(n) + 1].first_step;
}

} // namespace takt::inline core
