// Takes all waiting entities to be stuck, and lets off each that would have a way if only the others that are still
// stuck stayed put and every gate that can open for it were open. Whoever is left can never move.
//
// The parts in a join and the members of a batch that may not leave yet wait for others to come. They are stuck if
// some who are stuck are on their way to them, and nobody else can get there.
#include "engine/run/deadlock.hpp"

#include "engine/blocks/blocks.hpp"
#include "engine/plan/graph.hpp"
#include "engine/run/deadlock_message.hpp"

#include <set>

namespace takt::inline core {
namespace {

class DeadlockSearch {
public:
    /// It looks only at those who have been waiting since `as_of` or earlier.
    DeadlockSearch(Run& run, bool is_final, Tick as_of)
        : run_(run), plan_(*run.plan), is_final_(is_final), as_of_(as_of), stuck_in_(run.nodes.size()),
          stuck_units_(run.resources.size()), work_(std::ssize(run.nodes)) {
        for (Index n = 0; n < run_.nodes.size(); ++n)
            if (run_.nodes[n].ready.size() > 0 && !timeout_of(plan_, n))
                add_ready(n);
        for (Index n = 0; n < run_.nodes.size() && !ready_.empty(); ++n)
            add_incomplete(n);
        do
            let_off_ready();
        while (!ready_.empty() && let_off_incomplete());
    }

    bool found() const { return !ready_.empty(); }
    std::int64_t work() const { return work_; }

    [[noreturn]] void report() {
        std::vector<Index> on_their_way;
        std::vector<std::vector<Index>> holders(run_.resources.size());
        for (const std::vector<Group>* groups : {&ready_, &incomplete_})
            for (const Group& group : *groups)
                for (const Claim& claim : group.holds)
                    holders[claim.resource].push_back(group.node);
        std::ranges::for_each(holders, sort_and_unique);
        std::vector<Wait> waits;
        for (const Group& group : ready_) {
            on_their_way.push_back(group.node);
            for_each_way(group.node, group.head, true, [&](Way way) {
                const Index resource = lacking_for(way.to);
                waits.push_back(resource == none ? Wait{group.node, Wait::place, way.to}
                                                 : Wait{group.node, Wait::units, way.to, resource, holders[resource]});
                return false;
            });
        }
        sort_and_unique(on_their_way);
        for (const Group& group : incomplete_)
            if (waits.back().kind != Wait::parts || waits.back().node != group.node)
                waits.push_back({.node = group.node, .kind = Wait::parts, .holders = on_their_way});
        report_deadlock(run_, waits, as_of_);
    }

private:
    /// Entities that are stuck or let off together.
    struct Group {
        Index node;
        Index head = none;
        /// How many they count as in the node.
        std::int64_t size = 0;
        Claims holds;
        /// In a join, the places that they take up at each port.
        std::vector<std::int64_t> parts;
    };

    /// Nodes, each with a port.
    using Inlets = std::set<std::pair<Index, Index>>;

    void add_ready(Index n) {
        const NodePlan& node = plan_.nodes[n];
        const bool in_detail = node.kind == BlockKind::batch || !run_.holdings.empty() || as_of_ < run_.now;
        for_each_group(run_, n, [&](Index head, std::int64_t size) {
            Group group{n, head, in_detail ? 0 : size};
            if (in_detail && node.asks_each)
                add_waiting(group, head);
            else if (in_detail)
                run_.nodes[n].ready.lanes()[run_.entities[head].lane].for_each(run_.entities,
                                                                               [&](Index e) { add_waiting(group, e); });
            if (node.kind == BlockKind::join)
                for (const Index count : plan_.joins[node.part].counts)
                    group.parts.push_back(group.size * count);
            if (group.size > 0)
                count(ready_.emplace_back(std::move(group)), 1);
        });
    }

    void add_incomplete(Index n) {
        const NodePlan& node = plan_.nodes[n];
        if (node.kind == BlockKind::batch) {
            run_.filling[node.part].for_each([&](Index carrier) {
                Group group{n};
                if (run_.entities[carrier].lane == none && run_.entities[carrier].timer == 0)
                    add_waiting(group, carrier);
                if (group.size == run_.size_of(carrier))
                    count(incomplete_.emplace_back(std::move(group)), 1);
            });
        } else if (node.kind == BlockKind::join) {
            run_.joins[node.part].waiting.for_each([&](const JoinState::Set& ports) {
                Group group{n};
                std::int64_t all = 0;
                for (const JoinState::Parts& parts : ports) {
                    all += group.parts.emplace_back(parts.size);
                    for (Index seen = 0, e = parts.first; seen < parts.size; ++seen, e = run_.entities[e].next)
                        add_one(group, e, run_.entities[e].entered);
                }
                if (group.size == all)
                    count(incomplete_.emplace_back(std::move(group)), 1);
            });
        }
    }

    void add_waiting(Group& group, Index e) {
        const Entity& entity = run_.entities[e];
        if (plan_.nodes[group.node].kind != BlockKind::batch)
            return add_one(group, e, entity.id == Entity::draft ? 0 : entity.since);
        for (const Index member : run_.batches[entity.batch].members)
            add_one(group, member, run_.entities[member].entered);
    }

    void add_one(Group& group, Index e, Tick since) {
        if (since > as_of_)
            return;
        ++group.size;
        for (FewIndices holders{e}; !holders.empty(); ++work_) {
            const Index holder = holders.back();
            holders.pop_back();
            if (const Index batch = run_.entities[holder].batch; batch != none)
                holders.insert(holders.end(), run_.batches[batch].members.begin(), run_.batches[batch].members.end());
            std::ranges::copy(run_.held_by(holder), std::back_inserter(group.holds));
        }
    }

    void count(const Group& group, int sign) {
        stuck_in_[group.node] += sign * group.size;
        for (const auto [resource, units] : group.holds)
            stuck_units_[resource] += sign * units;
        for (Index port = 0; port < group.parts.size(); ++port)
            stuck_parts_[{group.node, port}] += sign * group.parts[port];
    }

    /// False if none is.
    template <class IsFree>
    bool let_off(std::vector<Group>& groups, IsFree is_free) {
        work_ += std::ssize(groups);
        return 0 < std::erase_if(groups, [&](const Group& group) {
                   const bool goes = is_free(group);
                   if (goes)
                       count(group, -1);
                   return goes;
               });
    }

    void let_off_ready() {
        // The search goes back and forth, so that a chain in either direction comes undone in one pass.
        while (let_off(ready_, [this](const Group& group) { return !is_held_up(group); }))
            std::ranges::reverse(ready_);
    }

    bool let_off_incomplete() {
        if (incomplete_.empty())
            return false;
        const Inlets wanted = wanted_by_the_stuck();
        const Inlets open = open_to_others();
        return let_off(incomplete_, [&](const Group& group) {
            const auto is_cut_off = [&](Index port) {
                return wanted.contains({group.node, port}) && !open.contains({group.node, port});
            };
            for (Index port = 0; port < group.parts.size(); ++port)
                if (group.parts[port] < plan_.joins[plan_.nodes[group.node].part].counts[port] && is_cut_off(port))
                    return false;
            return !group.parts.empty() || !is_cut_off(0);
        });
    }

    /// Where stuck entities would go. A way that may be meant only for others is left out, so that parts which are
    /// merely left over make no deadlock.
    Inlets wanted_by_the_stuck() {
        Inlets inlets;
        std::vector<Index> next;
        const auto add = [&](Way way) {
            if (inlets.emplace(way.to, way.port).second)
                next.push_back(way.to);
            return false;
        };
        for (const Group& group : ready_) {
            for_each_way(group.node, group.head, true, add);
            for (const Step* step = &plan_.steps[run_.entities[group.head].step]; step->node != none; ++step)
                add({step->node});
        }
        work_ += std::ssize(reachable(next, [&](Index n, auto visit) {
            for (const LinkPlan& link : plan_.nodes[n].links) {
                if (plan_.usage(link.when).entity)
                    break;
                inlets.emplace(link.to, link.port);
                visit(link.to);
            }
        }));
        return inlets;
    }

    /// Where entities that are not stuck, or are yet to be created, might get.
    Inlets open_to_others() {
        std::vector<Index> sources;
        for (Index n = 0; n < run_.nodes.size(); ++n)
            if (run_.nodes[n].inside.value() > stuck_in_[n] ||
                (plan_.nodes[n].kind == BlockKind::generator &&
                 run_.generators[plan_.nodes[n].part].has_more(run_.now)))
                sources.push_back(n);
        Inlets inlets;
        work_ += std::ssize(reachable(sources, [&](Index n, auto visit) {
            const auto follow = [&](Way way) {
                if (plan_.passes_through(way.to) || has_room(way, none)) {
                    inlets.emplace(way.to, way.port);
                    visit(way.to);
                }
            };
            for (const LinkPlan& link : plan_.nodes[n].links)
                follow({link.to, link.port});
            if (plan_.nodes[n].links.empty())
                for (const Index stop : plan_.nodes[n].targets)
                    follow({stop});
            if (const LinkPlan* timeout = timeout_of(plan_, n))
                follow({timeout->to, timeout->port});
        }));
        return inlets;
    }

    /// Visits the ways that are open to the entity or may open, and in place of a queue of capacity 0 those from it,
    /// until `visit` returns true. Says whether it did.
    template <class Visit>
    bool for_each_way(Index n, Index e, bool is_inside, const Visit& visit) {
        bool found = false;
        bool is_else_shut = false;
        for_each_option(run_, n, e, is_inside, [&](const Option& option) {
            bool may_open = option.applies || option.may_change;
            if (const LinkPlan* link = option.link; link && link->gate) {
                const auto truth = foregone_truth(run_, plan_.origins[link->when.origin].term, e);
                may_open = truth.value_or(true);
                is_else_shut |= truth.value_or(false);
            } else if (link && !link->when && !link->overflow) {
                may_open &= !is_else_shut;
            }
            const Index to = option.way.to;
            return found = may_open && (to != none && plan_.passes_through(to) ? for_each_way(to, e, false, visit)
                                                                               : visit(option.way));
        });
        return found;
    }

    /// Those for whom no link will ever open do not wait for anybody.
    bool is_held_up(const Group& group) {
        bool has_way = false;
        const bool may_go = for_each_way(group.node, group.head, true, [&](Way way) {
            has_way = true;
            return way.to == none || has_room(way, group.node);
        });
        return has_way && !may_go;
    }

    /// A resource that stuck entities hold too much of for `n` ever to take another, or `none`.
    Index lacking_for(Index n) const {
        for (const auto [resource, units] : plan_.claims_of(n))
            if (stuck_units_[resource] + units > plan_.resources[resource].most)
                return resource;
        return none;
    }

    /// Whether the stuck entities leave enough places and units for one that comes from the node `from`.
    bool has_room(Way way, Index from) {
        const NodePlan& node = plan_.nodes[way.to];
        if (!node.may_refuse)
            return true;
        const std::int64_t stuck = stuck_in_[way.to] - (from == way.to ? 1 : 0);
        switch (node.kind) {
        case BlockKind::seize: return lacking_for(way.to) == none;
        case BlockKind::facility: {
            const std::int64_t most = plan_.facilities[node.part].most;
            const std::int64_t servers =
                most == unlimited && is_final_ ? std::ssize(run_.facilities[node.part].servers) : most;
            return lacking_for(way.to) == none && (stuck == 0 || stuck < servers);
        }
        case BlockKind::queue: {
            const QueuePlan& queue = plan_.queues[node.part];
            return stuck < queue.capacity || (from != none && from == queue.machines);
        }
        case BlockKind::join: {
            const JoinPlan& join = plan_.joins[node.part];
            return stuck_parts_[{way.to, way.port}] - (from == way.to ? join.counts[way.port] : 0) < join.capacity;
        }
        default: return stuck < plan_.batches[node.part].capacity;
        }
    }

    Run& run_;
    const Plan& plan_;
    bool is_final_;
    Tick as_of_;
    std::vector<Group> ready_;
    std::vector<Group> incomplete_;
    std::vector<std::int64_t> stuck_in_;
    std::vector<std::int64_t> stuck_units_;
    std::map<std::pair<Index, Index>, std::int64_t> stuck_parts_;
    std::int64_t work_;
};

} // namespace

std::int64_t check_for_deadlock(Run& run, bool is_final) {
    if (const DeadlockSearch search(run, is_final, run.now); !search.found())
        return search.work();
    // The stuck have not moved since, so the present also shows when there were first enough of them.
    Tick earliest = 0;
    for (Tick latest = run.now; earliest < latest;) {
        if (const Tick middle = earliest + (latest - earliest) / 2; DeadlockSearch(run, is_final, middle).found())
            latest = middle;
        else
            earliest = middle + 1;
    }
    DeadlockSearch(run, is_final, earliest).report();
}

} // namespace takt::inline core
