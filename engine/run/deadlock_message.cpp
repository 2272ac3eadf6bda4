#include "engine/run/deadlock_message.hpp"

#include "engine/plan/graph.hpp"
#include "engine/run/deadlock.hpp"

#include <fmt/format.h>

#include <set>

namespace takt::inline core {
namespace {

/// Each after one that waits for it, as far as a loop allows.
std::vector<const Wait*> waits_in_loops(const std::vector<Wait>& waits, std::size_t nodes) {
    std::vector<std::vector<const Wait*>> by_node(nodes);
    std::vector<std::int64_t> waited_for(nodes);
    for (const Wait& wait : waits) {
        by_node[wait.node].push_back(&wait);
        for (const Index holder : wait.held_up_by())
            ++waited_for[holder];
    }
    // Takes a node's waits away, and visits their holders.
    const auto take = [&](Index n, auto visit) {
        for (const Wait* wait : std::exchange(by_node[n], {}))
            std::ranges::for_each(wait->held_up_by(), visit);
    };
    std::vector<Index> last_in_line;
    for (Index n = 0; n < nodes; ++n)
        if (waited_for[n] == 0)
            last_in_line.push_back(n);
    reachable(last_in_line, [&](Index n, auto visit) {
        take(n, [&](Index holder) {
            if (--waited_for[holder] == 0)
                visit(holder);
        });
    });
    std::vector<const Wait*> found;
    for (const Wait& first : waits) {
        reachable({first.node}, [&](Index n, auto visit) {
            found.insert(found.end(), by_node[n].begin(), by_node[n].end());
            take(n, visit);
        });
    }
    return found;
}

/// Empty for the wait of a machine group's queue for its own machines.
std::string wait_text(const Plan& plan, const Wait& wait) {
    const std::string& name = plan.name_of(wait.node);
    if (wait.kind == Wait::parts)
        return fmt::format(R"("{}" waits for more {})", name,
                           plan.nodes[wait.node].kind == BlockKind::join ? "parts" : "members");
    if (wait.kind == Wait::units)
        return fmt::format(R"("{}" waits for "{}" to enter "{}")", name, plan.resource_name(wait.resource),
                           plan.name_of(wait.to));
    return wait.to == plan.exits[plan.nodes[wait.node].block] && wait.to != wait.node
               ? ""
               : fmt::format(R"("{}" waits for a place in "{}")", name, plan.name_of(wait.to));
}

std::string remedy(const Plan& plan, const std::vector<const Wait*>& loops) {
    if (const auto lack = std::ranges::find(loops, Wait::units, &Wait::kind); lack != loops.end())
        return fmt::format(R"(Release "{}" sooner, or add units of it.)", plan.resource_name((*lack)->resource));
    const auto gathering = std::ranges::find(loops, Wait::parts, &Wait::kind);
    if (gathering != loops.end())
        return fmt::format(R"(Give "{}" more places.)", plan.name_of((*gathering)->node));
    return "Put a queue without a limit somewhere in this loop, or let fewer entities into it.";
}

} // namespace

void report_deadlock(const Run& run, const std::vector<Wait>& waits, Tick formed) {
    constexpr std::size_t most_told = 12;
    const Plan& plan = *run.plan;
    const std::vector<const Wait*> loops = waits_in_loops(waits, run.nodes.size());
    std::vector<std::string> told;
    std::set<std::string> blocks;
    for (const Wait* wait : loops) {
        blocks.insert(plan.name_of(wait->node));
        const std::string text = wait_text(plan, *wait);
        if (!text.empty() && told.size() <= most_told && std::ranges::count(told, text) == 0)
            told.push_back(told.size() < most_told ? text : "and more");
    }
    throw Deadlock(
        fmt::format("deadlock at {}: {}. {}", run.time_text(formed), fmt::join(told, "; "), remedy(plan, loops)),
        {blocks.begin(), blocks.end()}, formed);
}

} // namespace takt::inline core
