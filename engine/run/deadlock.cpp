// Takes all waiting entities to be stuck, and lets off each that would have a way if only the others that are still
// stuck stayed put and every gate were open. Whoever is left can never move.
#include "engine/run/deadlock.hpp"

#include "engine/blocks/blocks.hpp"
#include "engine/plan/graph.hpp"

#include <fmt/format.h>

#include <set>

namespace takt::inline core {
namespace {

class DeadlockSearch {
public:
    DeadlockSearch(Run& run, bool is_final)
        : run_(run), plan_(*run.plan), is_final_(is_final), stuck_in_(run.nodes.size()),
          stuck_units_(run.resources.size()) {}

    std::int64_t check() {
        for (Index n = 0; n < run_.nodes.size(); ++n)
            if (run_.nodes[n].ready.size() > 0 && !timeout_of(plan_, n))
                add_groups(n);
        // The search goes back and forth, so that a chain in either direction comes undone in one pass.
        for (std::size_t before = 0; before != groups_.size(); std::ranges::reverse(groups_)) {
            before = groups_.size();
            work_ += std::ssize(groups_);
            std::erase_if(groups_, [this](const Group& group) { return let_off(group); });
        }
        if (!groups_.empty())
            report();
        return work_ + std::ssize(run_.nodes);
    }

private:
    struct Group {
        Index node;
        Index head;
        /// The places that it takes up.
        std::int64_t size = 0;
        Tick latest = 0;
        Claims holds;
    };

    void add_groups(Index n) {
        const bool in_detail =
            plan_.nodes[n].kind == BlockKind::batch ||
            std::ranges::any_of(plan_.resources, [](const ResourcePlan& r) { return r.slot != none; });
        for_each_group(run_, n, [&](Index head, std::int64_t size) {
            if (run_.entities[head].id == Entity::draft)
                return;
            Group group{n, head, in_detail ? 0 : size, run_.entities[head].since};
            if (in_detail && plan_.nodes[n].asks_each)
                add_to(group, head);
            else if (in_detail)
                run_.nodes[n].ready.lanes()[run_.entities[head].lane].for_each(run_.entities,
                                                                               [&](Index e) { add_to(group, e); });
            count(group, 1);
            groups_.push_back(std::move(group));
        });
    }

    void add_to(Group& group, Index e) {
        group.size += plan_.nodes[group.node].kind == BlockKind::batch ? run_.size_of(e) : 1;
        for (boost::container::small_vector<Index, 8> holders{e}; !holders.empty(); ++work_) {
            const Index holder = holders.back();
            holders.pop_back();
            if (const Index batch = run_.entities[holder].batch; batch != none)
                holders.insert(holders.end(), run_.batches[batch].members.begin(), run_.batches[batch].members.end());
            for (Index resource = 0; resource < plan_.resources.size(); ++resource)
                if (const std::int64_t units = held(run_, holder, resource); units > 0)
                    group.holds.push_back({resource, units});
        }
    }

    void count(const Group& group, int sign) {
        stuck_in_[group.node] += sign * group.size;
        for (const auto [resource, units] : group.holds)
            stuck_units_[resource] += sign * units;
    }

    bool let_off(const Group& group) {
        const bool has_way = any_way(group.node, group.head, true);
        if (has_way)
            count(group, -1);
        return has_way;
    }

    bool any_way(Index n, Index e, bool is_inside) {
        bool found = false;
        for_each_option(run_, n, e, is_inside, [&](const Option& option) {
            return found = (option.applies || option.may_change) && may_take(option.way, e);
        });
        return found;
    }

    /// A resource that stuck entities hold too much of for `n` ever to take another, or `none`.
    Index lacking_for(Index n) const {
        const NodePlan& node = plan_.nodes[n];
        if (node.kind != BlockKind::facility && node.kind != BlockKind::seize)
            return none;
        for (const auto [resource, units] :
             node.kind == BlockKind::seize ? plan_.claims[node.part] : plan_.facilities[node.part].uses)
            if (stuck_units_[resource] + units > plan_.resources[resource].most)
                return resource;
        return none;
    }

    bool may_take(Way way, Index e) {
        if (way.to == none || !plan_.nodes[way.to].may_refuse)
            return true;
        const NodePlan& node = plan_.nodes[way.to];
        const Index from = run_.entities[e].node;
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
            return queue.capacity == 0 ? any_way(way.to, e, false) : stuck < queue.capacity || from == queue.machines;
        }
        case BlockKind::join: return stuck * plan_.joins[node.part].counts[way.port] < plan_.joins[node.part].capacity;
        default: return stuck < plan_.batches[node.part].capacity;
        }
    }

    /// Leaves out those who merely queue behind the deadlock.
    [[noreturn]] void report() {
        std::set<std::string> waits;
        std::set<std::string> blocks;
        for (const Group& group : groups_) {
            if (!plan_.nodes[group.node].may_refuse && group.holds.empty())
                continue;
            const std::string& name = plan_.name_of(group.node);
            blocks.insert(name);
            for_each_option(run_, group.node, group.head, true, [&](const Option& option) {
                const Index to = option.way.to;
                if (const Index resource = lacking_for(to); resource != none)
                    waits.insert(fmt::format(R"("{}" waits for "{}" to enter "{}")", name,
                                             plan_.outline.model.resources.entries[resource].name, plan_.name_of(to)));
                else if (plan_.nodes[to].block != plan_.nodes[group.node].block &&
                         (option.applies || option.may_change))
                    waits.insert(fmt::format(R"("{}" waits for a place in "{}")", name, plan_.name_of(to)));
                return false;
            });
        }
        constexpr std::size_t most_told = 12;
        const auto end = std::next(waits.begin(), static_cast<std::ptrdiff_t>(std::min(waits.size(), most_told)));
        throw RunFault(fmt::format("deadlock at {}: {}{}", run_.time_text(formed()),
                                   fmt::join(waits.begin(), end, "; "), end == waits.end() ? "" : "; and more"),
                       {blocks.begin(), blocks.end()});
    }

    /// When the last of those who hold a place or a resource began to wait.
    Tick formed() const {
        Tick latest = 0;
        for (const Group& group : groups_)
            if (plan_.nodes[group.node].may_refuse || !group.holds.empty())
                latest = std::max(latest, group.latest);
        return latest;
    }

    Run& run_;
    const Plan& plan_;
    bool is_final_;
    std::vector<Group> groups_;
    std::vector<std::int64_t> stuck_in_;
    std::vector<std::int64_t> stuck_units_;
    std::int64_t work_ = 0;
};

} // namespace

std::int64_t check_for_deadlock(Run& run, bool is_final) {
    return DeadlockSearch(run, is_final).check();
}

} // namespace takt::inline core
