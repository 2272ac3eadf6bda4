#include "engine/state/node.hpp"

#include "engine/state/run.hpp"

namespace takt::inline core {

Node::Node(const NodePlan& plan)
    : capacity(plan.capacity), index(plan.index), is_selective(plan.is_selective), earliest_class(plan.earliest_class),
      asks_only_first(plan.only_way != none && !plan.has_lanes && !plan.asks_each && !plan.reorders),
      has_lanes(plan.has_lanes), offers_loads(plan.offers_loads), binds_links(plan.binds_links() || plan.settles_steps),
      follows_routes(plan.links.empty()), continues_block(plan.continues_block),
      has_more_on_enter(!plan.sets.empty() || plan.on_enter.any || plan.concerns_records || plan.keeps_accounts ||
                        plan.leaves_at >= 0),
      has_more_on_leave(plan.refused_nodes.size() > 1 || plan.on_leave.any), ready(plan.further_ranks), plan(&plan) {}

void Node::connect(const Nodes& nodes) {
    known_choices.clear();
    if (plan->only_way != none)
        only_way = {&nodes[plan->only_way], plan->links[0].port};
    if (plan->refused_nodes.size() == 1)
        refused_node = &nodes[plan->refused_nodes[0]];
    is_plain = asks_only_first && !only_way.to->is_selective && !binds_links && !offers_loads && !has_more_on_enter &&
               !has_more_on_leave;
}

void Node::clear_statistics(Tick now) {
    entered_in_warmup = entered;
    time_spent = left = scrapped = stays = 0;
    inside.clear(now);
    clear_own_statistics(now);
}

Tick Node::stand_still(Run& run, Entity& entity) {
    const Tick due = run.timers.time_of(entity);
    run.timers.cancel(entity);
    return due;
}

void Node::go_on(Run& run, Entity& entity, Tick due, Tick stood) {
    if (due < never)
        run.timers.set(entity, due + stood);
}

std::string Node::why_full(const Run& run) const {
    return run.plan->name_of(index) + " is full";
}

void Node::show(const Run&, BlockView& view, std::size_t) const {
    view.waiting += inside.value();
}

Nodes::Nodes(const Plan& plan) {
    for (const auto& node : plan.nodes)
        all_.push_back(node->make_node(plan));
    connect();
}

Nodes::Nodes(const Nodes& other) {
    for (const auto& node : other)
        all_.push_back(node->clone());
    connect();
}

Nodes& Nodes::operator=(const Nodes& other) {
    assert(all_.size() == other.all_.size());
    if (this == &other)
        return *this;
    for (const auto& node : all_)
        node->assign(other[node->index]);
    connect();
    return *this;
}

void Nodes::connect() {
    for (const auto& node : all_)
        node->connect(*this);
}

std::size_t Nodes::bytes() const {
    std::size_t total = 0;
    for (const auto& node : all_)
        total += node->bytes();
    return total;
}

} // namespace takt::inline core
