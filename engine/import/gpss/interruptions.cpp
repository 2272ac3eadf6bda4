// A variable names the facility's owner, and each who takes it remembers the one before. An ADVANCE becomes a queue
// whose patience is the time, and from which the entity is called away once it is no longer the owner.
#include "engine/import/gpss/counting.hpp"
#include "engine/import/gpss/refusal.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace takt::gpss {
namespace {

class Interruptible {
public:
    Interruptible(Flow& flow, const Subject& facility)
        : flow_(flow), names_(flow.names), facility_(facility), is_preempted_(flow.displacements.contains(facility)),
          is_suspended_(flow.suspended.contains(facility)) {
        if (is_preempted_)
            displacement_ = flow.displacements[facility];
    }

    void lower(const std::vector<std::size_t>& nodes) {
        const auto held = flow_.holdings(facility_);
        if (!held)
            refuse("{} can be interrupted, so each entity that takes it must give it back", names_.title(facility_));
        if (is_suspended_ && (displacement_.to || !displacement_.left_in.empty()))
            refuse("FUNAVAIL and a PREEMPT with an operand C or D cannot be translated for the same facility");
        refuse_early_return();
        const auto feeders = flow_.feeders();
        for (std::size_t n = 0; n < held->size(); ++n)
            if ((*held)[n] > 0)
                at_line(flow_.nodes[n].line, [&] { make_interruptible(n); });
        for (const std::size_t n : nodes)
            flow_.nodes[n].role == Node::Role::takes ? take(n, feeders[n]) : give(flow_.nodes[n]);
        flow_.displacements.erase(facility_);
    }

private:
    /// What the model keeps about the owner, each with its value for one who takes the facility in this way.
    Table facts(Node::Claim claim) const {
        if (!is_preempted_)
            return {};
        return {{"owner", "id"}, {"rank", "priority"}, {"pre-empted", claim == Node::Claim::seize ? 0 : 1}};
    }

    void take(std::size_t number, const std::vector<std::size_t>& feeders) {
        using enum Node::Claim;
        Node& node = flow_.nodes[number];
        const std::string is_free = names_.variable(facility_) + " == 0";
        admit_when(flow_, number, feeders,
                   node.claim == seize       ? is_free
                   : node.claim == interrupt ? names_.variable(facility_, "pre-empted") + " == 0"
                                             : is_free + " or priority > " + names_.variable(facility_, "rank"));
        count_in(flow_, node);
        node.set.set(names_.of(facility_), 1);
        for (const auto& [fact, value] : facts(node.claim)) {
            const std::string present = names_.variable(facility_, fact);
            if (!displacement_.gives_up_claim)
                node.set.set(names_.of(facility_, fact + " before"), present);
            node.set.set(names_.of(facility_, fact), value);
        }
    }

    void give(Node& node) {
        const bool restores = is_preempted_ && !displacement_.gives_up_claim;
        for (const Entry& fact : facts({}))
            node.set.set(names_.of(facility_, fact.name),
                         restores ? names_.attribute(facility_, fact.name + " before") : "0");
        node.set.set(names_.of(facility_), restores ? names_.attribute(facility_, "owner") + " != 0" : "0");
        node.role = Node::Role::none;
    }

    /// A victim that keeps its claim gets the facility back in its next ADVANCE, and can give it back only then.
    void refuse_early_return() const {
        std::set<std::size_t> seen;
        std::vector<std::size_t> open;
        if (displacement_.to && !displacement_.gives_up_claim)
            open.push_back(*displacement_.to);
        while (!open.empty()) {
            const Node& node = flow_.nodes[open.back()];
            const bool is_new = seen.insert(open.back()).second;
            open.pop_back();
            if (node.role == Node::Role::gives && node.subject == facility_)
                throw Refusal("a pre-empted entity comes here before it has the facility back. Give the PREEMPT its "
                              "operand RE instead.",
                              node.line);
            if (is_new && !node.fields.contains("time"))
                open.append_range(std::views::transform(node.exits, &Exit::to));
        }
    }

    std::string may_work() {
        std::vector<std::string> conditions;
        if (is_preempted_)
            conditions.push_back(names_.variable(facility_, "owner") + " == id");
        if (is_suspended_)
            conditions.push_back(names_.attribute(facility_, "available"));
        return fmt::to_string(fmt::join(conditions, " and "));
    }

    void make_interruptible(std::size_t number) {
        Node& start = flow_.nodes[number];
        const bool waits = start.kind != BlockKind::delay && start.kind != BlockKind::split;
        if (waits && (is_preempted_ || start.fields.contains("patience")))
            refuse("an entity cannot wait here while it has {}, which can be interrupted", names_.title(facility_));
        if (!start.fields.contains("time"))
            return;
        const std::string title = names_.title(facility_);
        const std::size_t pause = flow_.add_like(start, "Back to " + title),
                          work = flow_.add_like(start, "At " + title), away = flow_.add_like(start, "Interrupted"),
                          done = flow_.add_like(start, "Done");
        const Subject left = helper("time left"), due = helper("time due");
        const std::string until_due = names_.attribute(due) + " - now";

        flow_.nodes[done].exits = std::exchange(start.exits, {{.to = displacement_.gives_up_claim ? work : pause}});
        start.set.set(names_.of(left), std::exchange(start.fields, {})["time"]);
        flow_.nodes[pause].kind = flow_.nodes[work].kind = BlockKind::queue;
        flow_.nodes[pause].exits = {{.to = work, .when = may_work()}};
        flow_.nodes[work].lines = std::exchange(start.lines, {});
        flow_.nodes[work].set.set(names_.of(due), "now + " + names_.attribute(left));
        flow_.nodes[work].fields.set("patience", names_.attribute(left));
        flow_.nodes[work].exits = {{.to = away, .when = fmt::format("not ({})", may_work())},
                                   {.to = done, .is_timeout = true}};
        flow_.nodes[away].set.set(names_.of(left), fmt::format("max(0, {})", until_due));
        if (!displacement_.left_in.empty())
            flow_.nodes[away].set.set(displacement_.left_in, names_.attribute(left));
        flow_.nodes[away].exits = {{.to = displacement_.to.value_or(pause)}};
    }

    Flow& flow_;
    Naming& names_;
    Subject facility_;
    bool is_preempted_;
    bool is_suspended_;
    Displacement displacement_;
};

} // namespace

void lower_interruptible(Flow& flow, const Subject& facility, const std::vector<std::size_t>& nodes) {
    at_line(flow.nodes[nodes.front()].line, [&] { Interruptible(flow, facility).lower(nodes); });
}

} // namespace takt::gpss
