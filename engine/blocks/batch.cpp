// Gathering entities into batches, and taking these apart.
#include "engine/blocks/blocks.hpp"

namespace takt::inline core {
namespace {

void dissolve(Run& run, Index carrier) {
    const Index batch = run.entities[carrier].batch;
    run.batches[batch].members.clear();
    run.free_batches.push_back(batch);
    run.release(carrier);
}

Index open_batch(Run& run, Index n, Index first, std::uint64_t key) {
    const Index carrier = run.allocate_like(first);
    if (run.free_batches.empty()) {
        run.free_batches.push_back(static_cast<Index>(run.batches.size()));
        run.batches.emplace_back();
    }
    Entity& entity = run.entities[carrier];
    entity.batch = run.free_batches.back();
    run.free_batches.pop_back();
    entity.rank = 0;
    entity.since = run.now;
    entity.order = ++run.last_order;
    run.batches[entity.batch].key = key;
    run.batches[entity.batch].steps_taken = 0;
    bind_link(run, n, carrier);
    return carrier;
}

} // namespace

[[gnu::noinline]] void unpack(Run& run, Index e, const std::function<void(Index)>& each) {
    boost::container::small_vector<Index, 16> packed{e};
    while (!packed.empty()) {
        const Index next = packed.back();
        packed.pop_back();
        const Index batch = run.entities[next].batch;
        each(next);
        if (batch != none) {
            packed.insert(packed.end(), run.batches[batch].members.rbegin(), run.batches[batch].members.rend());
            dissolve(run, next);
        }
    }
}

[[gnu::noinline, gnu::flatten]] void enter_batch(Run& run, Index n, Index e) {
    const Index part = run.plan->nodes[n].part;
    const BatchPlan& plan = run.plan->batches[part];
    const std::uint64_t key = plan.match ? key_of(read_value(run, plan.match, e)) : 0;
    Index& open = run.filling[part].find_or_add(key, none);
    bool is_due = false;
    if (open == none) {
        open = open_batch(run, n, e, key);
        const Tick wait = plan.max_wait ? read_duration(run, plan.max_wait, e) : never;
        is_due = wait == 0;
        run.entities[open].timer = is_due ? 0 : run.set_timer(run.now + wait, Timer::batch_due, open);
    }
    const Index carrier = open;
    std::vector<Index>& members = run.batches[run.entities[carrier].batch].members;
    members.push_back(e);
    if (std::ssize(members) == plan.size)
        run.filling[part].erase(key);
    if (is_due || std::ssize(members) >= plan.least)
        on_batch_due(run, carrier);
    run.wake(n);
}

[[gnu::noinline, gnu::flatten]] void on_batch_due(Run& run, Index e) {
    run.cancel(run.entities[e].timer);
    if (run.entities[e].lane == none)
        line_up(run, run.entities[e].node, e);
    run.wake(run.entities[e].node);
}

[[gnu::noinline, gnu::flatten]] void leave_batch(Run& run, Index n, Index e) {
    const Index part = run.plan->nodes[n].part;
    const Batch& batch = run.batches[run.entities[e].batch];
    if (std::ssize(batch.members) < run.plan->batches[part].size)
        run.filling[part].erase(batch.key);
    for (const Index member : batch.members)
        count_stay(run, n, member);
    run.nodes[n].left += std::ssize(batch.members);
    run.nodes[n].inside.add(-std::ssize(batch.members), run.now);
}

[[gnu::noinline, gnu::flatten]] void enter_unbatch(Run& run, Index n, Index e) {
    const auto set_free = [&](Index member) {
        admit(run, n, member);
        offer(run, n, member);
    };
    if (run.entities[e].batch == none)
        return set_free(e);
    refuse_if_holding(run, n, e, "is a batch that is taken apart");
    const Batch& batch = run.batches[run.entities[e].batch];
    for (const Index member : batch.members) {
        Entity& entity = run.entities[member];
        for (Index taken = 0; taken < batch.steps_taken && run.plan->steps[entity.step].node != none; ++taken)
            ++entity.step;
        if (entity.batch != none)
            run.batches[entity.batch].steps_taken += batch.steps_taken;
        set_free(member);
    }
    dissolve(run, e);
}

} // namespace takt::inline core
