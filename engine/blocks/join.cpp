// Splitting an entity into parts, and joining parts.
#include "engine/blocks/blocks.hpp"

namespace takt::inline core {
namespace {

void merge(Run& run, Index n, Index part, Index kept) {
    count_stay(run, n, part);
    run.nodes[n].inside.add(-1, run.now);
    for (Index a = 0; a < run.plan->attribute_names.size(); ++a)
        if (double& value = run.slot(kept, a); std::isnan(value) && !is_text(value))
            value = run.slot(part, a);
    const auto absorb = [&](Index e) {
        if (!run.held_by(e).empty())
            hand_over_units(run, e, kept);
        if (run.entities[e].batch == none) {
            ++run.census.merged;
            run.note(TraceEvent::Kind::merged, n, e);
            retire(run, e);
        }
    };
    if (run.entities[part].batch == none)
        absorb(part);
    else
        unpack(run, part, absorb);
}

} // namespace

[[gnu::noinline, gnu::flatten]] void enter_split(Run& run, Index n, Index e) {
    const std::vector<LinkPlan>& links = run.plan->nodes[n].links;
    const std::int64_t family = run.family_of(e);
    run.slot(e, run.plan->family_slot) = static_cast<double>(family);
    for (Index link = 0; link < links.size(); ++link) {
        for (Index sent = 0; sent < links[link].count; ++sent) {
            const bool is_copy = link > 0 || sent > 0;
            const Index part = is_copy ? run.allocate_like(e) : e;
            if (is_copy) {
                enrol(run, part);
                ++run.census.copies;
                ++run.relatives.find_or_add(family, 0);
                run.nodes[n].inside.add(1, run.now);
                run.note(TraceEvent::Kind::created, n, part);
            }
            run.entities[part].link = link;
            offer(run, n, part);
        }
    }
}

[[gnu::noinline, gnu::flatten]] void enter_join(Run& run, Index n, Index e, Index port) {
    const JoinPlan& plan = run.plan->joins[run.plan->nodes[n].part];
    JoinState& state = run.joins[run.plan->nodes[n].part];
    const std::uint64_t key = plan.match ? key_of(read_value(run, plan.match, e)) : 0;
    JoinState::Set& ports = state.waiting.find_or_add(key, plan.counts.size());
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
        if (plan.counts[p] > 1)
            std::ranges::sort(parts.end() - plan.counts[p], parts.end(), {},
                              [&](Index part) { return run.entities[part].id; });
    }
    if (std::ranges::all_of(ports, [](const JoinState::Parts& left) { return left.size == 0; }))
        state.waiting.erase(key);
    for (std::size_t other = 1; other < parts.size(); ++other)
        merge(run, n, parts[other], parts[0]);
    offer(run, n, parts[0]);
}

void leave_join(Run& run, Index n) {
    const Index part = run.plan->nodes[n].part;
    for (std::size_t port = 0; const Index count : run.plan->joins[part].counts)
        run.joins[part].held[port++] -= count;
}

} // namespace takt::inline core
