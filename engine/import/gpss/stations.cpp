#include "engine/import/gpss/passes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt::gpss {
namespace {

class StationBuilder {
public:
    explicit StationBuilder(Flow& flow) : flow_(flow), feeders_(flow.feeders()) {}

    void build() {
        std::map<Subject, std::vector<std::size_t>> takers;
        for (const std::size_t n : flow_.all(BlockKind::seize))
            takers[flow_.nodes[n].subject].push_back(n);
        for (const auto& [subject, sites] : takers) {
            // A facility can take the units of another only if it can lose its own in turn.
            if (sites.size() > 1 && flow_.displacements.contains(subject))
                continue;
            const auto stations = std::ranges::count_if(sites, [&](std::size_t n) { return form_station(n); });
            const auto is_single = [&](std::size_t n) { return flow_.nodes[n].units == "1"; };
            if (stations == std::ssize(sites) && std::ranges::all_of(sites, is_single) &&
                (sites.size() == 1 || merge(sites))) {
                flow_.nodes[sites.front()].fields.set("uses", {});
                flow_.resources.erase(subject);
            }
        }
    }

private:
    /// The nodes from the one after a seize to its release, if those between only take time.
    std::vector<Node*> stay_after(Node& seize) {
        std::vector<Node*> stay;
        for (Node* node = &seize; node->has_one_way_on() && feeders_[node->exits[0].to].size() == 1;) {
            node = stay.emplace_back(&flow_.nodes[node->exits[0].to]);
            if (node->kind == BlockKind::release && node->subject == seize.subject && node->units == seize.units)
                return stay;
            // All the times are read on entry.
            const std::string& time = node->fields["time"].text;
            if (node->kind != BlockKind::delay || time.empty() || !node->is_bare() || reads_level(time) ||
                (node->time_reads_state && stay.size() > 1))
                break;
        }
        return {};
    }

    bool form_station(std::size_t n) {
        Node& node = flow_.nodes[n];
        std::vector<Node*> delays = stay_after(node);
        if (delays.size() < 2)
            return false;
        Node& release = *delays.back();
        delays.pop_back();
        std::string time;
        for (Node* delay : delays) {
            const std::string& own = delay->fields["time"].text;
            time += (time.empty() ? "" : " + ") + (delays.size() > 1 && own.contains("±") ? '(' + own + ')' : own);
            node.lines.merge(delay->lines);
            delay->is_gone = true;
        }
        node.kind = BlockKind::facility;
        node.title = "Use " + flow_.names.title(node.subject);
        node.line = delays.front()->line;
        node.fields = {{"time", time}, {"uses", node.fields["resources"]}, {"preempt", node.fields["preempt"]}};
        std::erase_if(node.fields.entries, [](const Entry& field) { return field.value.empty(); });
        node.exits = delays.back()->exits;
        // What the release set or decided stays behind, as a junction.
        node.lines.insert(release.lines.extract(release.line));
        release.kind = BlockKind::delay;
        release.role = Node::Role::none;
        release.title = "After " + flow_.names.title(node.subject);
        release.fields = {};
        return true;
    }

    /// Several kinds of entity that share a queue and a facility get one of each. An attribute tells them apart.
    bool merge(const std::vector<std::size_t>& sites) {
        const auto wait_at = [&](std::size_t site) -> Node& { return flow_.nodes[feeders_[site][0]]; };
        const auto is_alike = [&](std::size_t site) {
            const Node& wait = wait_at(site);
            return feeders_[site].size() == 1 && flow_.nodes[site].is_bare() && wait.has_one_way_on() &&
                   wait.tables.empty() && !wait.queues.empty() && wait.queues == wait_at(sites.front()).queues;
        };
        if (!std::ranges::all_of(sites, is_alike))
            return false;
        Node& station = flow_.nodes[sites.front()];
        const std::size_t shared_wait = flow_.add_like(wait_at(sites.front()), {});
        flow_.nodes[shared_wait] = wait_at(sites.front());
        flow_.nodes[shared_wait].set = {};
        std::vector<Exit> exits;
        std::string time;
        for (std::size_t n = sites.size(); n-- > 0;) {
            Node &site = flow_.nodes[sites[n]], &wait = wait_at(sites[n]);
            const std::string is_this = fmt::format("{} == {}", flow_.names.attribute(station.subject, "job"), n + 1);
            const std::string& own = site.fields["time"].text;
            time = time.empty() || time == own ? own : fmt::format("if({}, {}, {})", is_this, own, time);
            exits.insert(exits.begin(), {.to = site.exits[0].to, .when = is_this});
            site.is_gone = n > 0;
            station.lines.insert_range(std::set(site.lines));
            flow_.nodes[shared_wait].lines.insert_range(wait.lines);
            wait.set.set(flow_.names.of(station.subject, "job"), static_cast<int>(n + 1));
            Node assigning;
            assigning.set = wait.set;
            assigning.exits.push_back({.to = shared_wait});
            assigning.title = "Assign";
            assigning.line = wait.line;
            wait = std::move(assigning);
        }
        station.fields.set("time", time);
        if (ends_alike(exits))
            exits.assign(1, Exit{.to = exits[0].to});
        station.exits = exits;
        return true;
    }

    /// Whether all these ways lead to one block, or just out of the model. The first then stands for all.
    bool ends_alike(const std::vector<Exit>& exits) {
        const auto end_of = [&](const Exit& exit) -> Node& { return flow_.nodes[flow_.nodes[exit.to].exits[0].to]; };
        const auto goes_straight = [&](const Exit& exit) {
            return flow_.nodes[exit.to].is_bare() && flow_.nodes[exit.to].has_one_way_on();
        };
        const auto meets_first = [&](const Exit& exit) { return &end_of(exit) == &end_of(exits[0]); };
        const auto just_leaves = [&](const Exit& exit) {
            const Node& end = end_of(exit);
            return end.kind == BlockKind::sink && end.is_bare() && end.fields.empty() && end.label.empty();
        };
        if (!std::ranges::all_of(exits, goes_straight) ||
            (!std::ranges::all_of(exits, meets_first) && !std::ranges::all_of(exits, just_leaves)))
            return false;
        for (const Exit& exit : exits) {
            flow_.nodes[exits[0].to].lines.insert_range(std::set(flow_.nodes[exit.to].lines));
            end_of(exits[0]).lines.insert_range(std::set(end_of(exit).lines));
        }
        return true;
    }

    Flow& flow_;
    std::vector<std::vector<std::size_t>> feeders_;
};

} // namespace

void form_stations(Flow& flow) {
    StationBuilder(flow).build();
    flow.drop_unreachable();
}

} // namespace takt::gpss
