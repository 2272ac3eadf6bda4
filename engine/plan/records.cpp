// Compiles the records, and tells each node which of them it begins or takes.

#include "engine/expression/functions.hpp"
#include "engine/plan/compiler.hpp"
#include "engine/plan/graph.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

/// Whether it is a sum or a choice of times, as `now - due` is, and so has the model's unit.
bool is_a_time(const Term& term) {
    using enum Source;
    if (term.op == Op::read)
        return std::ranges::contains(std::array{now, born, time_here, time_of_day, step_time, work_left},
                                     term.reading.source);
    constexpr std::array<std::string_view, 6> keep_the_unit{"+", "-", "min", "max", "abs", "if"};
    return term.function && std::ranges::contains(keep_the_unit, term.function->word.name) &&
           std::ranges::any_of(term.arguments, is_a_time);
}

std::vector<Index> nodes_named(Compiler& compiler, const std::vector<std::string>& blocks, const Place& place,
                               Index BlockNodes::* part) {
    std::vector<Index> nodes;
    for (const std::string& name : blocks)
        if (const Index block = compiler.index_of(name, Symbols::Sort::block, place); block != none)
            nodes.push_back(compiler.plan.blocks[block].*part);
    sort_and_unique(nodes);
    return nodes;
}

RecordPlan compile_record(Compiler& compiler, const Record& record) {
    const auto place = [&](const char* key) { return Place{Place::Part::record, record.name, key}; };
    if (record.at.empty())
        compiler.error(place("at"), "it needs a block at which entities are recorded");
    if (record.from.empty() && record.value.empty())
        compiler.error(place("from"), "it needs a block from which the time is taken, or else a value");
    RecordPlan plan{
        .from = nodes_named(compiler, record.from, place("from"), &BlockNodes::entry),
        .at = nodes_named(compiler, record.at, place("at"), record.after_wait ? &BlockNodes::exit : &BlockNodes::entry),
        .value = compiler.formula(record.value, place("value"), {}),
        .target = compiler.formula(record.target, place("target"), {})};
    plan.is_time = !plan.value || is_a_time(plan.value.origin->term);
    return plan;
}

} // namespace

void compile_records(Compiler& compiler) {
    Plan& plan = compiler.plan;
    for (const Record& record : compiler.model.records) {
        const auto number = static_cast<Index>(plan.records.size());
        RecordPlan& made = plan.records.emplace_back(compile_record(compiler, record));
        for (const Index node : made.from)
            plan[node].begins_records.push_back(number);
        for (const Index node : made.at)
            plan[node].takes_records.push_back(number);
        if (!made.from.empty()) {
            made.slot = static_cast<Index>(plan.timed_records.size());
            plan.timed_records.push_back(number);
        }
    }
    for (const auto& node : plan.nodes)
        node->concerns_records = !node->begins_records.empty() || !node->takes_records.empty() ||
                                 (node->is_exit && !plan.timed_records.empty());
}

void check_records(Compiler& compiler) {
    const Plan& plan = compiler.plan;
    for (const Index number : plan.timed_records) {
        const RecordPlan& record = plan.records[number];
        std::vector<Index> first;
        for (const Index node : record.from)
            for_each_target(plan[node], [&](Index next) { first.push_back(next); });
        const auto onward = reachable(first, [&](Index node, auto visit) { for_each_target(plan[node], visit); });
        if (std::ranges::find_first_of(onward, record.at) != onward.end())
            continue;
        const Record& written = compiler.model.records[number];
        compiler.warn({Place::Part::record, written.name, "at"},
                      fmt::format(R"(no entity gets from "{}" to "{}", so it records nothing)", written.from.front(),
                                  written.at.front()));
    }
}

} // namespace takt::inline core
