// Warns of what is allowed, but is more likely a mistake than what the user meant.
#include "engine/expression/spelling.hpp"
#include "engine/expression/syntax.hpp"
#include "engine/plan/compiler.hpp"
#include "engine/plan/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace takt::inline core {
namespace {

void warn_of_unused_links(Compiler& compiler) {
    const Plan& plan = compiler.plan;
    for (Index n = 0; n < plan.size(); ++n) {
        const NodePlan& node = plan[n];
        if (node.links.size() < 2 || node.routing != Routing::first || node.splits)
            continue;
        if (const LinkPlan& first = node.links[0]; is_always_open(plan, first))
            compiler.warn(compiler.place_of(n, "routing"),
                          fmt::format(R"(only its first link is ever taken, since "{}" takes every entity. Give that )"
                                      "link a condition, or choose another routing.",
                                      plan.name_of(first.to)));
    }
}

/// A link does not count as a step, so the entity would come without its time, and be sent there again later.
void warn_of_links_along_routes(Compiler& compiler) {
    const Plan& plan = compiler.plan;
    std::set<std::pair<Index, Index>> legs;
    for (const auto& node : plan.nodes)
        if (node->supply)
            for (const Index step : node->supply->first_steps)
                legs.emplace(node->index, plan.steps[step].node);
    for (std::size_t n = 0; n + 1 < plan.steps.size(); ++n)
        if (plan.steps[n].node != none)
            legs.emplace(plan.blocks[plan[plan.steps[n].node].block].exit, plan.steps[n + 1].node);
    for (Index n = 0; n < plan.size(); ++n)
        for (const LinkPlan& link : plan[n].links)
            if (!link.when && legs.contains({n, link.to}))
                compiler.warn(compiler.place_of(n),
                              fmt::format(R"(both a link and a route lead on to "{}". The link is taken, and does not )"
                                          "count as the route's step. Remove the link to follow the route.",
                                          plan.name_of(link.to)));
}

std::set<Index> attributes_read(const Plan& plan) {
    std::set<Index> read;
    for (const Origin& origin : plan.origins)
        for (const auto [source, index, member] : origin.usage.readings)
            if (source == Source::attribute)
                read.insert(index);
    return read;
}

/// Such as a column `setup` in a table of steps, which sets nothing up until a block reads it.
void warn_of_unread_columns(Compiler& compiler, const std::set<Index>& read) {
    for (const Catalogue::Attribute& column : compiler.symbols.catalogue().attributes()) {
        const auto meaning = compiler.symbols.find(column.name);
        if (!column.is_set_by_steps || meaning->sort != Symbols::Sort::attribute || read.contains(meaning->index))
            continue;
        const std::vector<std::string_view> meant{"step", "time", "when", "next", "notes", "priority"};
        compiler.warn(column.place, "it sets an attribute that nothing reads." + did_you_mean(column.name, meant));
    }
}

/// Any unknown name in a `set` makes an attribute, so `cuont = count + 1` would quietly count nothing.
void warn_of_misspelt_targets(Compiler& compiler, const std::set<Index>& read) {
    const Plan& plan = compiler.plan;
    for (const auto& node : plan.nodes) {
        for (const Assignment& set : node->sets) {
            if (set.target.source != Source::attribute || read.contains(set.target.index))
                continue;
            std::vector<std::string_view> meant{"priority"};
            for (const auto [source, index, member] : set.value.usage().readings)
                if (source == Source::variable)
                    meant.push_back(compiler.model.variables.entries[index].name);
            const std::string& name = compiler.symbols.attributes()[set.target.index];
            if (const std::string hint = did_you_mean(name, meant); !hint.empty())
                compiler.warn(compiler.place_of(node->index, "set", name),
                              fmt::format("it makes an attribute that nothing reads.{}", hint));
        }
    }
}

/// Such as `0.95`, typed where a weight was meant.
void warn_of_constant_conditions(Compiler& compiler) {
    for (int n = 0; n < std::ssize(compiler.model.links); ++n) {
        const Link& link = compiler.model.links[n];
        if (link.when.empty())
            continue;
        if (const Syntax when = parse_expression(link.when);
            when.form == Syntax::Form::number && when.number != 0 && when.number != 1)
            compiler.warn({Place::Part::link, link.from, "when", link.to, n},
                          "any number but 0 is always true. To send a share this way, give the link a weight.");
    }
}

/// A list of products may well be longer than what is made at present. But where the steps alone define the types, a
/// slip in a name would quietly take a step off its route.
void warn_of_tabled_types_never_made(Compiler& compiler, const std::set<Index>& made) {
    const Model& model = compiler.model;
    const Catalogue& catalogue = compiler.symbols.catalogue();
    std::vector<std::size_t> unmade;
    for (std::size_t n = model.types.size(); n < catalogue.types().size(); ++n)
        if (!made.contains(static_cast<Index>(n + 1)))
            unmade.push_back(n);
    if (unmade.empty())
        return;
    if (model.types_from.empty())
        compiler.warn(
            catalogue.cell_of_step(unmade.front(), 0, 0, "type").value_or(Place()),
            fmt::format(R"(no generator creates "{}"{})", catalogue.types()[unmade.front()].name,
                        unmade.size() > 1 ? fmt::format(", nor {} more of its types", unmade.size() - 1) : ""));
    else if (model.types.size() + unmade.size() == catalogue.types().size())
        compiler.warn({Place::Part::table, model.types_from},
                      "no generator creates any of its types. Give one a type or a mix.");
}

void warn_of_types_never_made(Compiler& compiler) {
    const Plan& plan = compiler.plan;
    const auto sets_type = [](const std::unique_ptr<NodePlan>& node) {
        return std::ranges::contains(node->sets, Reading{Source::type}, &Assignment::target) ||
               std::ranges::contains(node->step_sets, Reading{Source::type}, &Assignment::target);
    };
    if (std::ranges::any_of(plan.nodes, sets_type))
        return;
    std::set<Index> made;
    for (const auto& node : plan.nodes)
        if (node->supply)
            made.insert(node->supply->types.begin(), node->supply->types.end());
    for (Index n = 0; n < compiler.model.types.size(); ++n)
        if (!made.contains(n + 1))
            compiler.warn({Place::Part::type, compiler.model.types[n].name}, "no generator creates it");
    warn_of_tabled_types_never_made(compiler, made);
}

} // namespace

void warn_of_likely_mistakes(Compiler& compiler) {
    warn_of_unused_links(compiler);
    warn_of_links_along_routes(compiler);
    const std::set<Index> read = attributes_read(compiler.plan);
    warn_of_misspelt_targets(compiler, read);
    warn_of_unread_columns(compiler, read);
    warn_of_constant_conditions(compiler);
    warn_of_types_never_made(compiler);
}

} // namespace takt::inline core
