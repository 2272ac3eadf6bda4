// In Takt, setting and branching are no blocks of their own.
#include "engine/import/gpss/passes.hpp"

#include <algorithm>

namespace takt::gpss {
namespace {

bool is_one_of(const Node& node, std::initializer_list<BlockKind> kinds) {
    return std::ranges::contains(kinds, node.kind);
}

bool sets_from_level(const Node& node) {
    return std::ranges::any_of(node.set, [](const Entry& entry) { return reads_level(entry.value.text); });
}

/// A block assigns each name once, and records after it has assigned.
bool can_set_together(const Node& first, const Node& second) {
    const auto is_repeated = [&](const Entry& entry) { return first.set.contains(entry.name); };
    return (first.tables.empty() || second.set.empty()) && std::ranges::none_of(second.set, is_repeated) &&
           std::ranges::find_first_of(first.tables, second.tables) == first.tables.end();
}

/// Moves what the junction does on entry, and its lines, into its neighbour.
void absorb(Node& neighbour, Node& junction, bool comes_first) {
    auto& entries = neighbour.set.entries;
    entries.insert_range(comes_first ? entries.begin() : entries.end(), junction.set.entries);
    neighbour.tables.append_range(junction.tables);
    neighbour.lines.merge(junction.lines);
    junction.is_gone = true;
}

class Fuser {
public:
    explicit Fuser(Flow& flow) : flow_(flow), feeders_(flow.feeders()) {
        // These are reached without an exit.
        for (const auto& [facility, displacement] : flow.displacements)
            if (displacement.to)
                kept_.insert(*displacement.to);
    }

    /// Tries each junction, until that changes nothing.
    void repeat(bool (Fuser::*fuse)(std::size_t)) {
        for (bool has_changed = true; std::exchange(has_changed, false);)
            for (std::size_t n = 0; n < flow_.nodes.size(); ++n)
                if (flow_.nodes[n].is_junction() && !flow_.nodes[n].is_gone && !kept_.contains(n))
                    has_changed |= (this->*fuse)(n);
    }

    bool skip(std::size_t n) {
        Node& junction = flow_.nodes[n];
        if (!junction.is_bare() || !junction.has_one_way_on() || junction.exits[0].to == n)
            return false;
        Node& next = flow_.nodes[junction.exits[0].to];
        absorb(feeders_[n].size() == 1 ? flow_.nodes[feeders_[n][0]] : next, junction, false);
        pass_by(n);
        return true;
    }

    bool fuse_back(std::size_t n) {
        using enum BlockKind;
        Node& junction = flow_.nodes[n];
        if (feeders_[n].size() != 1 || feeders_[n][0] == n)
            return false;
        const std::size_t from = feeders_[n][0];
        Node& before = flow_.nodes[from];
        // It reads a level too early if it takes or gives units itself. A facility is still taken while it is left.
        const bool may_set =
            before.is_junction() ||
            (before.kind == generator && junction.tables.empty() && !must_take_turns(before, junction)) ||
            (!sets_from_level(junction) && (before.kind == seize || (fuses_releases && before.kind == release)));
        const bool may_lead = before.kind == facility
                                  ? !junction.exits_read_state
                                  : is_one_of(before, {generator, delay, seize, release, join, unbatch});
        if (!before.has_one_way_on() || !may_lead || !can_set_together(before, junction) ||
            (!junction.is_bare() && !may_set))
            return false;
        absorb(before, junction, false);
        before.exits = junction.exits;
        before.exits_read_state = junction.exits_read_state;
        for (const Exit& exit : before.exits)
            std::ranges::replace(feeders_[exit.to], n, from);
        return true;
    }

    bool fuse_forward(std::size_t n) {
        using enum BlockKind;
        Node& junction = flow_.nodes[n];
        if (!junction.has_one_way_on())
            return false;
        const std::size_t to = junction.exits[0].to;
        Node& next = flow_.nodes[to];
        if (to == n || feeders_[to].size() != 1 || !is_one_of(next, {queue, delay, sink, release, split}) ||
            sets_from_level(junction) || !can_set_together(junction, next))
            return false;
        absorb(next, junction, true);
        pass_by(n);
        return true;
    }

    bool fuses_releases = false;

private:
    /// A generator creates all that come together before the first moves on.
    bool must_take_turns(const Node& generator, const Node& junction) const {
        const auto is_shared = [&](const Entry& entry) {
            return flow_.names.variables.contains(entry.name) || reads_level(entry.value.text);
        };
        return generator.fields["interval"].text == "0" && generator.fields["count"].text != "1" &&
               std::ranges::any_of(junction.set, is_shared);
    }

    void pass_by(std::size_t n) {
        const Node& junction = flow_.nodes[n];
        const std::size_t to = junction.exits[0].to;
        if (flow_.nodes[to].label.empty() && feeders_[to].size() == 1)
            flow_.nodes[to].label = junction.label;
        for (const std::size_t from : feeders_[n])
            for (Exit& exit : flow_.nodes[from].exits)
                exit.to = exit.to == n ? to : exit.to;
        std::erase(feeders_[to], n);
        feeders_[to].append_range(feeders_[n]);
    }

    Flow& flow_;
    std::vector<std::vector<std::size_t>> feeders_;
    std::set<std::size_t> kept_;
};

} // namespace

void skip_junctions(Flow& flow) {
    Fuser(flow).repeat(&Fuser::skip);
}

void fuse_junctions(Flow& flow, bool into_releases) {
    Fuser fuser(flow);
    fuser.fuses_releases = into_releases;
    for (const auto fuse : {&Fuser::skip, &Fuser::fuse_back, &Fuser::fuse_forward})
        fuser.repeat(fuse);
}

} // namespace takt::gpss
