#include "engine/moves/node_of.hpp"

#include "engine/moves/accounts.hpp"
#include "engine/moves/finishing.hpp"
#include "engine/moves/records.hpp"
#include "engine/moves/routes.hpp"

#include <fmt/format.h>

namespace takt::inline core {

void go_by_route_or_watched(Run& run, const Node& from, Entity& entity, Node* to, Index port, bool is_step) {
    if (!to) {
        if (!run.plan->timed_records.empty()) [[unlikely]]
            leave_records(run, entity);
        if (run.plan->slots.has_accounts()) [[unlikely]]
            account_for_leaving(run, entity);
        finish(run, from, entity, run.route_ends, {});
        return;
    }
    if (is_step)
        begin_step(run, entity, to->index);
    if (!to->continues_block)
        run.note(TraceEvent::Kind::entered, to->index, &entity, none, from.index);
    to->enter(run, entity, port);
}

void apply_sets_and_tell(Run& run, const Node& node, Entity& entity) {
    if (node.plan->leaves_at >= 0)
        run.entities.slot(entity, run.plan->slots.place) = node.plan->leaves_at;
    apply(run, node.plan->sets, entity);
    if (node.plan->concerns_records) [[unlikely]]
        pass_records(run, *node.plan, entity);
    if (node.plan->keeps_accounts) [[unlikely]]
        account_for_entry(run, node, entity);
    run.tell(node.plan->on_enter);
}

void tell_of_room(Run& run, const Node& node) {
    for (const Index refused : node.plan->refused_nodes)
        run.agenda.wake(run.nodes[refused]);
    run.tell(node.plan->on_leave);
}

void refuse_no_time(const Run& run, const Node& node, const Entity& entity) {
    run.fault(node.index, fmt::format("it has no time, and {} brings none from its route", run.entity_text(entity)));
}

} // namespace takt::inline core
