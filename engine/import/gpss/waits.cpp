#include "engine/import/gpss/passes.hpp"

#include <algorithm>

namespace takt::gpss {
namespace {

using enum Node::Role;

/// The choice waits for all its blocks at once, so their own places to wait are passed by.
void choose_directly(Flow& flow, Node& choice) {
    for (const Exit& option : std::exchange(choice.exits, {})) {
        const Node& next = flow.nodes[option.to];
        if (next.role != waits || next.exits.size() > 1) {
            // This one takes everybody, so nobody waits and no later block is tried.
            choice.exits.push_back(option);
            choice.kind = BlockKind::delay;
            break;
        }
        choice.exits.push_back(next.exits.front());
        flow.nodes[choice.exits.back().to].lines.insert_range(next.lines);
    }
    choice.role = choice.kind == BlockKind::queue ? waits : none;
    choice.exits_read_state = true;
}

/// With a stop between the gate and the facility, all who wait would pass before the first had taken it.
void take_at_once(Flow& flow, Node& gate) {
    const Node* next = &flow.nodes[gate.exits[0].to];
    if (gate.role == waits && next->is_bare())
        next = &flow.nodes[next->exits[0].to];
    if (next->role != waits || !next->has_one_way_on() || flow.translator.counted.contains(gate.subject))
        return;
    if (const Node& taker = flow.nodes[next->exits[0].to]; taker.subject == gate.subject && taker.units == "1")
        gate.exits[0].to = next->exits[0].to;
}

} // namespace

void join_waits(Flow& flow) {
    for (Node& node : flow.nodes)
        if (node.role <= waits && !node.subject.name.empty() && !node.exits[0].when.empty())
            take_at_once(flow, node);
    for (const std::size_t choice : flow.all(chooses))
        choose_directly(flow, flow.nodes[choice]);
    flow.drop_unreachable();
}

} // namespace takt::gpss
