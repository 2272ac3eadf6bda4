#pragma once

#include "engine/plan/compile.hpp"
#include "engine/plan/cost_plan.hpp"
#include "engine/plan/figure.hpp"
#include "engine/plan/node_plan.hpp"
#include "engine/plan/route_plan.hpp"
#include "engine/plan/stop_plan.hpp"

#include <algorithm>
#include <deque>

namespace takt::inline core {

/// The nodes of one block, which follow each other.
struct BlockNodes {
    Index entry = 0;
    Index exit = 0;
};

struct TypePlan {
    std::vector<Assignment> properties;
    Index first_step = 0;
};

struct SchedulePlan {
    struct Change {
        Tick at = 0;
        Formula value;
    };

    /// The first is at 0.
    std::vector<Change> changes;
    Tick repeat = never;
    /// The changes before this one happen only once.
    Index first_repeated = 0;
    Listeners listeners;
};

struct VariablePlan {
    Formula first;
    Listeners listeners;
};

/// A resource or a team, whose units are those of its members.
struct ResourcePlan {
    struct Membership {
        Index team;
        Index position;
    };

    bool is_team() const { return !members.empty(); }
    bool moves() const { return speed > 0; }

    Formula units;
    std::int64_t most = unlimited;
    bool serves_repairs = false;
    /// In metres for each time unit, and where its units start. Without a home they start where they are first needed.
    double speed = 0;
    int home = -1;
    /// Those whose expressions read it.
    Listeners listeners;
    std::vector<Index> waitlists;
    /// The nodes that need it to take an entity.
    std::vector<Index> claimants;
    /// Those of them whose work can be made to give it up.
    std::vector<Index> interruptible_users;
    Index payer = none;

    /// The fewest that are ever on duty, as far as can be told.
    std::int64_t fewest = 0;
    /// It matters which of its units is taken. Otherwise they are only counted.
    bool is_numbered = false;
    /// A seize may take it from entities that have seized it.
    bool can_be_taken = false;
    /// In order of preference.
    std::vector<Index> members;
    std::vector<Membership> teams;
    std::vector<StopPlan> breaks;
    /// An entity remembers so many of the units that it had last, in the slots from this one on.
    Index remembered = 0;
    Index memory_slot = none;
};

/// The nodes that ask for the same number of units of one resource.
struct WaitlistPlan {
    /// With a count of 0 it is for the nodes that pre-empt, to which any unit that comes free may matter.
    Units units;
    std::vector<Index> claimants;
};

struct RecordPlan {
    /// Nodes.
    std::vector<Index> from, at;
    Formula value, target;
    bool is_time = true;
    /// Among the slots for trips; `none` if it has no `from`.
    Index slot = none;
};

/// A number that is followed as it changes: the units of a resource, or something of a node's, such as its servers.
struct Follower {
    Formula formula;
    Index node = none;
    Index resource = none;
    /// Of a rate of cost, which has neither of the above.
    Index payer = none;
};

/// Where the numbers that each entity has beside it lie. Its attributes come first.
struct Slots {
    Index count = 0;
    Index attributes = 0;
    /// The others are `none` unless the model needs them. This is the first of a run of one for each attribute.
    Index write_stamps = none;
    Index family = none;
    Index file_row = none;
    Index further_ranks = none;
    /// The step that it began last.
    Index present_step = none;
    /// The last place where it was, and in a transport the way that it is to take.
    Index place = none;
    Index way_ahead = none;
    /// One for each record that has a `from`.
    Index trips = none;
    /// What it had waited when it was created, until a queue counts that; and then when it came to its queue.
    Index earlier_wait = none;
    /// Two each: who pays for its present stay and at what rate, and the stock and number of the order that it makes.
    Index stay = none;
    Index order = none;

    bool has_accounts() const { return stay != none || order != none; }
};

struct Plan {
    Outline outline;

    std::vector<std::unique_ptr<NodePlan>> nodes;
    std::vector<BlockNodes> blocks;
    /// The nodes at which entities leave the model.
    std::vector<Index> exits;

    /// For each of the outline's type names.
    std::vector<TypePlan> types;
    /// Types below this have statistics of their own.
    Index reported_types = 1;
    /// Those below this are declared, or named by a generator or its file.
    Index named_types = 1;
    /// Step 0 is the empty route.
    std::vector<Step> steps{Step()};
    std::vector<Formula> step_times;
    /// By step, up to the end of the last flexible route.
    std::vector<StepRules> step_rules;
    std::vector<SchedulePlan> schedules;
    std::vector<VariablePlan> variables;
    /// The model's resources, and then its teams.
    std::vector<ResourcePlan> resources;
    std::vector<Formula> claim_counts;
    /// Those of which a claim wants the same units again.
    std::vector<Index> remembered_resources;
    /// Some seize pre-empts.
    bool has_loans = false;
    std::vector<WaitlistPlan> waitlists;
    std::vector<PayerPlan> payers;
    /// No move that needs units is of an earlier class.
    MoveClass earliest_claim = MoveClass::work_or_queue;
    std::vector<RecordPlan> records;
    /// Those that have a `from`.
    std::vector<Index> timed_records;
    Slots slots;

    /// Formulas point into it.
    std::deque<Origin> origins;
    std::vector<std::uint64_t> stream_keys;
    Index sequences = 0;

    Listeners clock_listeners;
    /// In the order in which they are read, resources first.
    std::vector<Follower> followers;
    bool may_deadlock = false;

    /// One for each row of the outline, then those that only measures read.
    std::vector<Cell> cells;
    std::vector<Together> together;
    std::vector<Formula> measures;

    Index size() const { return static_cast<Index>(nodes.size()); }
    const NodePlan& operator[](Index node) const { return *nodes[node]; }
    NodePlan& operator[](Index node) { return *nodes[node]; }

    const Ways& ways() const { return *outline.ways; }
    const std::string& name_of(Index node) const { return outline.model.blocks[nodes[node]->block].name; }
    const std::string& resource_name(Index resource) const {
        const std::vector<Entry>& own = outline.model.resources.entries;
        return resource < own.size() ? own[resource].name : outline.model.teams[resource - own.size()].name;
    }
    /// Such as `Doctor 2`.
    std::string unit_name(Index resource, Index unit) const {
        return resource_name(resource) + (resources[resource].most == 1 ? "" : ' ' + std::to_string(unit + 1));
    }
    /// Whether a unit of the resource will do for a claim of that resource or team.
    bool supplies(Index resource, Index claimed) const {
        return resource == claimed ||
               std::ranges::contains(resources[resource].teams, claimed, &ResourcePlan::Membership::team);
    }
    /// The members of a team, or else the resource alone.
    std::span<const Index> suppliers(const Index& claimed) const {
        return resources[claimed].is_team() ? std::span(resources[claimed].members) : std::span(&claimed, 1);
    }
};

/// `to` is null for leaving the model.
inline MoveClass class_of_move(const NodePlan& from, const NodePlan* to, bool is_first_choice) {
    if (to && to->starts_work)
        return MoveClass::work_or_queue;
    if (!is_first_choice)
        return MoveClass::later_choice;
    return from.has_own_order ? MoveClass::work_or_queue : MoveClass::first_choice;
}

} // namespace takt::inline core
