#include "engine/import/gpss/counting.hpp"
#include "engine/import/gpss/passes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt::gpss {
namespace {

using Numbers = std::vector<std::size_t>;

bool needs_owner(const Flow& flow, const Subject& subject, const Numbers& nodes) {
    const auto found = flow.displacements.find(subject);
    if (found == flow.displacements.end())
        return flow.suspended.contains(subject);
    const auto interrupts = [&](std::size_t n) { return flow.nodes[n].claim == Node::Claim::interrupt; };
    return found->second.to || !found->second.left_in.empty() || std::ranges::any_of(nodes, interrupts) ||
           flow.translator.counted.contains(subject) || !flow.holdings(subject);
}

void lower_to_resource(Flow& flow, const Subject& subject, const Numbers& nodes) {
    flow.resources.insert(subject);
    for (const std::size_t n : nodes) {
        Node& node = flow.nodes[n];
        node.kind = node.role == Node::Role::takes ? BlockKind::seize : BlockKind::release;
        node.fields.set("resources", Table{{flow.names.of(subject), node.units}});
        if (node.claim == Node::Claim::by_priority)
            node.fields.set("preempt", "resume");
    }
}

void lower_to_counter(Flow& flow, const Subject& subject, const Numbers& nodes, bool is_given_back) {
    const auto feeders = flow.feeders();
    for (const std::size_t n : nodes) {
        Node& node = flow.nodes[n];
        if (node.role == Node::Role::gives) {
            count_out(flow, node, !is_given_back);
            continue;
        }
        const std::string contents = flow.names.variable(subject), capacity = flow.translator.capacity(subject);
        admit_when(flow, n, feeders[n],
                   node.units == "1" ? fmt::format("{} < {}", contents, capacity)
                                     : fmt::format("{} + {} <= {}", contents, node.units, capacity));
        count_in(flow, node);
    }
    if (is_given_back)
        return;
    const auto is_left = [&](std::size_t n) { return flow.nodes[n].set.contains(flow.names.of(helper("enough"))); };
    if (std::ranges::none_of(nodes, is_left))
        flow.warn(flow.nodes[nodes.front()].line,
                  fmt::format("nothing gives {} back, so it stays taken, as in GPSS", flow.names.title(subject)));
}

} // namespace

void lower_equipment(Flow& flow) {
    std::map<Subject, Numbers> uses;
    for (const Node::Role role : {Node::Role::takes, Node::Role::gives})
        for (const std::size_t n : flow.all(role))
            uses[flow.nodes[n].subject].push_back(n);
    // These come first, since they add ways on which entities carry what else they hold.
    std::erase_if(uses, [&](const auto& use) {
        const bool is_owned = needs_owner(flow, use.first, use.second);
        if (is_owned)
            lower_interruptible(flow, use.first, use.second);
        return is_owned;
    });
    for (const auto& [subject, nodes] : uses) {
        const bool is_given_back = flow.holdings(subject).has_value();
        if (is_given_back && !flow.translator.counted.contains(subject))
            lower_to_resource(flow, subject, nodes);
        else
            lower_to_counter(flow, subject, nodes, is_given_back);
    }
    flow.drop_unreachable();
}

} // namespace takt::gpss
