#include "engine/import/gpss/counting.hpp"
#include "engine/import/gpss/passes.hpp"
#include "engine/import/gpss/refusal.hpp"

#include <algorithm>

namespace takt::gpss {
namespace {

class QueueLowering {
public:
    explicit QueueLowering(Flow& flow) : flow_(flow), names_(flow.names), feeders_(flow.feeders()) {}

    void lower() {
        std::map<Subject, std::vector<std::size_t>> uses;
        for (const Role role : {Role::joins, Role::departs})
            for (const std::size_t n : flow_.all(role))
                uses[flow_.nodes[n].subject].push_back(n);
        // All are judged before any is changed, since one may stand between another and its wait.
        std::map<Subject, std::vector<std::size_t>> waits;
        for (const auto& [queue, nodes] : uses)
            waits[queue] = waits_that_are(queue, nodes);
        for (const auto& [queue, nodes] : uses) {
            const std::vector<Subject> tables = tables_of(queue);
            const bool is_counted = waits[queue].empty();
            if (is_counted || !tables.empty())
                note_times(queue, nodes, tables);
            is_counted ? count(queue, nodes) : identify(queue, nodes, waits[queue]);
        }
    }

private:
    using Role = Node::Role;

    /// The node after this one, if nothing else leads there.
    std::optional<std::size_t> sole_successor(std::size_t n) const {
        const Node& node = flow_.nodes[n];
        if (!node.has_one_way_on() || feeders_[node.exits[0].to].size() != 1)
            return std::nullopt;
        return node.exits[0].to;
    }

    /// Whether an entity departs from the queue as soon as it gets past its wait by this way.
    bool departs_at_once(const Subject& queue, std::size_t first, std::set<std::size_t>& departures) const {
        std::optional<std::size_t> n = feeders_[first].size() == 1 ? std::optional(first) : std::nullopt;
        if (n && flow_.nodes[*n].role == Role::takes)
            n = sole_successor(*n);
        for (; n && flow_.nodes[*n].role == Role::departs; n = sole_successor(*n))
            if (flow_.nodes[*n].subject == queue)
                return departures.insert(*n).second;
        return false;
    }

    /// The places to wait that hold just the members of the queue. Empty unless there are such.
    std::vector<std::size_t> waits_that_are(const Subject& queue, const std::vector<std::size_t>& nodes) const {
        std::vector<std::size_t> waits;
        std::set<std::size_t> departures;
        for (const std::size_t start : nodes) {
            if (flow_.nodes[start].units != "1" || flow_.translator.counted.contains(queue))
                return {};
            if (flow_.nodes[start].role != Role::joins)
                continue;
            std::optional<std::size_t> n = sole_successor(start);
            while (n && n != start && flow_.nodes[*n].role == Role::joins)
                n = sole_successor(*n);
            const auto departs = [&](const Exit& exit) { return departs_at_once(queue, exit.to, departures); };
            if (!n || flow_.nodes[*n].role != Role::waits || !std::ranges::all_of(flow_.nodes[*n].exits, departs))
                return {};
            waits.push_back(*n);
        }
        if (waits.size() + departures.size() != nodes.size())
            return {};
        return waits;
    }

    std::vector<Subject> tables_of(const Subject& queue) {
        std::vector<Subject> tables;
        for (const auto& [table, definition] : flow_.program.definitions)
            if (definition.operation == "QTABLE" && at_line(definition.line, [&] {
                                                        return flow_.translator.subject(Class::queue, definition['A']);
                                                    }) == queue)
                tables.push_back(table);
        return tables;
    }

    void note_times(const Subject& queue, const std::vector<std::size_t>& nodes, const std::vector<Subject>& tables) {
        for (const Subject& table : tables)
            flow_.tables[table] = "now - " + names_.attribute(queue, "since");
        for (const std::size_t n : nodes) {
            if (Node& node = flow_.nodes[n]; node.role == Role::joins)
                node.set.set(names_.of(queue, "since"), "now");
            else
                node.tables = tables;
        }
    }

    void identify(const Subject& queue, const std::vector<std::size_t>& nodes, const std::vector<std::size_t>& waits) {
        for (const std::size_t n : waits)
            flow_.nodes[n].queues.push_back(queue);
        for (const std::size_t n : nodes) {
            Node& node = flow_.nodes[n];
            if (std::exchange(node.role, Role::none) == Role::joins) {
                flow_.nodes[node.exits[0].to].lines.merge(node.lines);
                node.label.clear();
            }
        }
    }

    void count(const Subject& queue, const std::vector<std::size_t>& nodes) {
        const bool is_orderly = flow_.holdings(queue).has_value();
        // An entity may depart without having joined.
        if (!is_orderly)
            for (const std::size_t generator : flow_.all(BlockKind::generator))
                flow_.nodes[generator].set.set(names_.of(queue, "since"), -1);
        const std::string zeros = names_.variable(queue, "zero entries");
        for (const std::size_t n : nodes) {
            Node& node = flow_.nodes[n];
            if (node.role == Role::joins) {
                count_in(flow_, node);
                // A RESET could not start this again.
                if (flow_.program.warmup.empty())
                    node.set.set(
                        names_.of(queue, "longest"),
                        fmt::format("max({}, {})", names_.variable(queue, "longest"), names_.attribute(queue)));
            } else {
                count_out(flow_, node, !is_orderly);
                node.set.set(
                    names_.of(queue, "zero entries"),
                    fmt::format("{} + if(now == {}, {}, 0)", zeros, names_.attribute(queue, "since"), node.units));
            }
        }
    }

    Flow& flow_;
    Naming& names_;
    std::vector<std::vector<std::size_t>> feeders_;
};

} // namespace

void lower_queues(Flow& flow) {
    QueueLowering(flow).lower();
}

} // namespace takt::gpss
