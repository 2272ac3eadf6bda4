#include "engine/import/gpss/counting.hpp"

#include <fmt/format.h>

namespace takt::gpss {

void count_in(Flow& flow, Node& node) {
    for (const char* part : {"", "entries"})
        node.set.set(flow.names.of(node.subject, part), flow.names.variable(node.subject, part) + " + " + node.units);
    node.role = Node::Role::none;
    flow.counters.insert(node.subject);
}

void count_out(Flow& flow, Node& node, bool may_lack) {
    const std::string contents = flow.names.variable(node.subject);
    if (may_lack) {
        node.set.set(flow.names.of(helper("enough")), contents + " >= " + node.units);
        node.exits[0].when = flow.names.attribute(helper("enough"));
    }
    node.set.set(flow.names.of(node.subject), contents + " - " + node.units);
    node.role = Node::Role::none;
    flow.names.variable(node.subject, "entries");
    flow.counters.insert(node.subject);
}

void admit_when(Flow& flow, std::size_t taker, const std::vector<std::size_t>& feeders, std::string condition) {
    const Subject& subject = flow.nodes[taker].subject;
    if (flow.names.has_variable(subject, "available"))
        condition = fmt::format("{} and ({})", flow.names.attribute(subject, "available"), condition);
    for (const std::size_t feeder : feeders)
        for (Exit& exit : flow.nodes[feeder].exits)
            // A link that has a condition comes from a GATE that tests the same.
            if (exit.to == taker && exit.when.empty())
                exit.when = condition;
}

} // namespace takt::gpss
