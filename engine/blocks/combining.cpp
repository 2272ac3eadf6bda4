// Split and join; batch and unbatch.
#include "engine/blocks/blocks.hpp"

namespace takt::inline core {
namespace {

/// The same in all but that it holds nothing and carries nobody.
Index likeness_of(Run& run, Index e) {
    const Index twin = run.allocate();
    Entity& entity = run.entities[twin] = run.entities[e];
    entity.lane = entity.link = entity.batch = none;
    for (Index n = 0; n < run.plan->slots; ++n)
        run.slot(twin, n) = run.slot(e, n);
    for (const ResourcePlan& resource : run.plan->resources)
        if (resource.slot != none)
            run.slot(twin, resource.slot) = unset;
    return twin;
}

void dissolve(Run& run, Index carrier) {
    const Index batch = run.entities[carrier].batch;
    run.batches[batch].members.clear();
    run.free_batches.push_back(batch);
    run.release(carrier);
}

void merge(Run& run, Index n, Index part, Index kept) {
    count_stay(run, n, part);
    run.nodes[n].inside.add(-1, run.now);
    for (Index a = 0; a < run.plan->attribute_names.size(); ++a)
        if (double& value = run.slot(kept, a); std::isnan(value) && !is_text(value))
            value = run.slot(part, a);
    unpack(run, part, [&](Index e) {
        for (Index resource = 0; resource < run.resources.size(); ++resource)
            add_held(run, kept, resource, held(run, e, resource));
        if (run.entities[e].batch == none) {
            ++run.census.merged;
            run.note(TraceEvent::Kind::merged, n, e);
            retire(run, e);
        }
    });
}

Index open_batch(Run& run, Index n, Index first, std::uint64_t key) {
    const Index carrier = likeness_of(run, first);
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

void unpack(Run& run, Index e, const std::function<void(Index)>& each) {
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

void enter_split(Run& run, Index n, Index e) {
    const std::vector<LinkPlan>& links = run.plan->nodes[n].links;
    const std::int64_t family = run.family_of(e);
    run.slot(e, run.plan->family_slot) = static_cast<double>(family);
    for (Index link = 0; link < links.size(); ++link) {
        for (Index sent = 0; sent < links[link].count; ++sent) {
            const bool is_copy = link > 0 || sent > 0;
            const Index part = is_copy ? likeness_of(run, e) : e;
            if (is_copy) {
                enrol(run, part);
                ++run.census.copies;
                ++run.relatives[family];
                run.nodes[n].inside.add(1, run.now);
                run.note(TraceEvent::Kind::created, n, part);
            }
            run.entities[part].link = link;
            offer(run, n, part);
        }
    }
}

void enter_join(Run& run, Index n, Index e, Index port) {
    const JoinPlan& plan = run.plan->joins[run.plan->nodes[n].part];
    JoinState& state = run.joins[run.plan->nodes[n].part];
    const auto set =
        state.waiting.try_emplace(plan.match ? key_of(read_value(run, plan.match, e)) : 0, plan.counts.size()).first;
    std::vector<JoinState::Parts>& ports = set->second;
    JoinState::Parts& own = ports[port];
    (own.size++ == 0 ? own.first : run.entities[own.last].next) = e;
    own.last = e;
    ++state.held[port];
    if (!std::ranges::equal(ports, plan.counts, std::greater_equal(), &JoinState::Parts::size))
        return;

    boost::container::small_vector<Index, 16> parts;
    for (std::size_t p = 0; p < ports.size(); ++p) {
        for (Index taken = 0; taken < plan.counts[p]; ++taken, --ports[p].size)
            parts.push_back(std::exchange(ports[p].first, run.entities[ports[p].first].next));
        std::ranges::sort(parts.end() - plan.counts[p], parts.end(), {},
                          [&](Index part) { return run.entities[part].id; });
    }
    if (std::ranges::all_of(ports, [](const JoinState::Parts& left) { return left.size == 0; }))
        state.waiting.erase(set);
    for (std::size_t other = 1; other < parts.size(); ++other)
        merge(run, n, parts[other], parts[0]);
    offer(run, n, parts[0]);
}

void leave_join(Run& run, Index n) {
    const Index part = run.plan->nodes[n].part;
    for (std::size_t port = 0; const Index count : run.plan->joins[part].counts)
        run.joins[part].held[port++] -= count;
}

void enter_batch(Run& run, Index n, Index e) {
    const Index part = run.plan->nodes[n].part;
    const BatchPlan& plan = run.plan->batches[part];
    const std::uint64_t key = plan.match ? key_of(read_value(run, plan.match, e)) : 0;
    const auto [open, is_new] = run.filling[part].try_emplace(key, none);
    bool is_due = false;
    if (is_new) {
        open->second = open_batch(run, n, e, key);
        const Tick wait = plan.max_wait ? read_duration(run, plan.max_wait, e) : never;
        is_due = wait == 0;
        run.entities[open->second].timer = is_due ? 0 : run.set_timer(run.now + wait, Timer::batch_due, open->second);
    }
    const Index carrier = open->second;
    std::vector<Index>& members = run.batches[run.entities[carrier].batch].members;
    members.push_back(e);
    if (std::ssize(members) == plan.size)
        run.filling[part].erase(open);
    if (is_due || std::ssize(members) >= plan.least)
        on_batch_due(run, carrier);
    run.wake(n);
}

void on_batch_due(Run& run, Index e) {
    run.cancel(run.entities[e].timer);
    if (run.entities[e].lane == none)
        line_up(run, run.entities[e].node, e);
    run.wake(run.entities[e].node);
}

void leave_batch(Run& run, Index n, Index e) {
    const Index part = run.plan->nodes[n].part;
    const Batch& batch = run.batches[run.entities[e].batch];
    if (std::ssize(batch.members) < run.plan->batches[part].size)
        run.filling[part].erase(batch.key);
    for (const Index member : batch.members)
        count_stay(run, n, member);
    run.nodes[n].left += std::ssize(batch.members);
    run.nodes[n].inside.add(-std::ssize(batch.members), run.now);
}

void enter_unbatch(Run& run, Index n, Index e) {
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
