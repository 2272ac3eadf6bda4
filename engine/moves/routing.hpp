#pragma once

#include "engine/state/reading.hpp"

// Which way a ready entity takes.
namespace takt::inline core {

inline bool has_room(const Node& node) {
    return node.inside.value() < node.capacity;
}

inline bool accepts(Run& run, Way way, Entity& entity) {
    Node& node = *way.to;
    return node.is_selective ? node.accepts(run, entity, way.port) : has_room(node);
}

/// Entities for each working server. Blocks with none working come last, and are alike.
struct Load {
    Load(const Run& run, const Node& node, std::int64_t on_their_way = 0) : entities(on_their_way) {
        bool has_servers = false;
        for (const Index n : node.plan->served_by) {
            const Node& part = run.nodes[n];
            entities += part.inside.value();
            servers += part.working_servers();
            has_servers |= part.plan->has_servers;
        }
        servers = has_servers ? servers : 1;
        entities = servers > 0 ? entities : 1;
    }

    bool operator<(const Load& other) const { return entities * other.servers < other.entities * servers; }

    std::int64_t entities;
    std::int64_t servers = 0;
};

/// Whether a link applies to an entity, and whether waiting could change that.
struct Option {
    Way way;
    bool applies = true;
    bool may_change = false;
    /// Null for the next step of its route.
    const LinkPlan* link = nullptr;
};

/// Visits the entity's options in order, until `visit` returns true. The entity is in the node, or else the node
/// would pass it through.
template <class Visit>
[[gnu::always_inline]] inline void for_each_option(Run& run, const Node& node, const Entity& entity, Visit visit) {
    std::span<const LinkPlan> links = node.plan->links;
    if (links.empty()) {
        if (const Step& step = run.plan->steps[entity.step]; !step.has_alternatives) [[likely]]
            visit(Option{{run.nodes.find(step.node)}});
        else if (entity.link != none && entity.node == node.index)
            visit(Option{{&run.nodes[entity.link]}});
        else
            for (const StepOption& option : run.plan->step_rules[entity.step].options)
                if (visit(Option{{&run.nodes[option.node]}}))
                    break;
        return;
    }
    if (entity.link != none && entity.node == node.index)
        links = links.subspan(entity.link, 1);
    bool taken = false;
    bool taken_for_good = false;
    for (const LinkPlan& link : links) {
        Option option{{&run.nodes[link.to], link.port, link.scrap}, link.overflow || !taken, !taken_for_good, &link};
        if (link.when) {
            option.applies = read_number(run, link.when, entity) != 0;
            option.may_change = link.gate;
            taken |= option.applies;
            taken_for_good |= option.applies && !link.gate;
        }
        if (visit(option))
            return;
    }
}

/// Visits the first of each group of ready entities that any link treats alike, with the size of the group.
template <class Visit>
void for_each_group(Run& run, const Node& node, Visit visit) {
    node.ready.for_each_lane([&](const Lane& lane) {
        if (node.plan->asks_each)
            lane.for_each(run.entities, [&](const Entity& entity) { visit(run.entities[entity.index], 1); });
        else
            visit(run.entities[lane.head(run.entities)], lane.size());
    });
}

[[noreturn]] void refuse_no_link(const Run& run, const Node& node, const Entity& entity);

/// The move that the entity could make now from a node that has a choice, or from any node.
Move move_by_choice(Run& run, const Node& node, Entity& entity);
/// The first that any of the node's entities could make.
Move best_of_all_moves(Run& run, Node& node);
/// Draws or counts off a link, under `random` and `cycle` routing. Without links, it settles the next step.
Index choose_link(Run& run, Node& node, Entity* entity);

/// The lane of a node that has several.
Index find_lane(Run& run, Node& node, const Entity& entity);
inline Index lane_for(Run& run, Node& node, const Entity& entity) {
    return node.has_lanes ? find_lane(run, node, entity) : ReadySet::sole_lane;
}

bool has_open_way(Run& run, const Node& from, const Entity& entity, const Node& target);
/// How many ready entities have an open way into the node.
std::int64_t count_waiting_for(Run& run, const Node& node);

} // namespace takt::inline core
