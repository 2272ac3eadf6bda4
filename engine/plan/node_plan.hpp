#pragma once

#include "engine/model/block_kind.hpp"
#include "engine/plan/formula.hpp"

#include <optional>

namespace takt::inline core {

class Compiler;
class Fields;
class Node;
struct Plan;

/// So many units of a resource.
struct Units {
    Index resource = 0;
    std::int64_t count = 0;
};

/// Units that a node asks for.
struct Claim : Units {
    bool varies() const { return formula != none; }

    /// Of the plan's waitlists, the one on which the node waits for them, and its number there.
    Index waitlist = none;
    Index claimant = 0;
    /// Into Plan::claim_counts, if the number reads the entity. `count` is then 1.
    Index formula = none;
    /// It waits for the units that the entity had last.
    bool is_for_same = false;
    /// The numbers of free units do not tell whether it can be met, together with the claims that it is made with.
    bool is_intricate = false;
};
using Claims = std::vector<Claim>;

/// A quantity that a node takes from a stock, or puts into it.
struct StockUse {
    /// A node.
    Index stock = 0;
    Formula quantity;
};

/// Who must look again when something changes.
struct Listeners {
    void add(std::vector<Index> Listeners::* list, Index listener) { any = true, (this->*list).push_back(listener); }

    /// Most changes concern nobody, which this tells at one look.
    bool any = false;
    /// Nodes whose entities may now be able to move.
    std::vector<Index> nodes;
    /// Into Plan::followers.
    std::vector<Index> followers;
    /// Nodes whose figures count the entities that wait for their units.
    std::vector<Index> claimants;
};

struct LinkPlan {
    Index to = 0;
    /// Its place among the links that lead to a node that tells them apart.
    Index port = 0;
    Index count = 1;
    bool overflow = false;
    bool scrap = false;
    /// Its `when` reads more than the entity, so waiting can change the answer.
    bool gate = false;
    Formula when;
    Formula weight;
    /// In place of `count`, on a split, if that is not fixed.
    Formula changing_count;
};

enum class Routing : std::uint8_t { first, random, cycle, shortest };

/// The moves of an instant are made class by class, in this order: see docs/time.md.
enum class MoveClass : std::uint8_t {
    none_yet, ///< before all moves
    first_choice,
    work_or_queue,
    later_choice,
    time_out,
    impossible
};

/// What a node that creates entities sends into the model.
struct Supply {
    std::vector<Index> types;
    /// Where their routes begin in Plan::steps.
    std::vector<Index> first_steps;
    /// Its entities may begin at any step of their routes.
    bool starts_midway = false;
    bool some_lack_route = false;
    bool is_from_file = false;
    /// Its entities may have waited before they are created.
    bool has_waited = false;
    bool is_endless = false;
};

/// What a kind of block says of each of its nodes. It is all that the rest of the engine knows of them.
struct NodeTraits {
    /// It takes entities while it holds fewer.
    std::int64_t capacity = unlimited;
    /// It does not go by a capacity alone, so `Node::accepts` must be asked.
    bool is_selective = false;
    bool may_refuse = false;
    /// It may take one entity and refuse another of the same priority.
    bool judges_each = false;
    /// Entering it is a move of the class `work_or_queue`.
    bool starts_work = false;
    /// It offers its entities in an order of its own, and not by priority and time like other nodes.
    bool has_own_order = false;
    bool offers_by_priority = true;
    /// The order changes while they wait.
    bool reorders = false;
    /// The number of keys by which it orders them, after the first.
    Index further_ranks = 0;
    /// It offers only whole loads, of entities for which all of `load_match` are equal.
    bool offers_loads = false;
    std::vector<Formula> load_match;
    /// What its order reads, if that decides which load is first, and so whether any can go.
    std::vector<Formula> load_order;
    /// It holds nobody, and takes only those that it can pass on.
    bool passes_through = false;
    /// The link is chosen before the entity enters, and so before the `set`.
    bool chooses_before_entry = false;
    /// It is the queue of a transport, which settles where an entity goes as that enters.
    bool dispatches = false;
    /// Its entities come bound to a link, whatever its routing.
    bool binds_on_entry = false;
    /// Entities can wait in it, and may have a time-out link.
    bool is_waiting_room = false;
    bool has_servers = false;
    /// Its work can be interrupted, and later go on.
    bool resumes_work = false;
    /// An entity that finds no room may take it from others.
    bool preempts = false;
    /// Its work gives way when the units that it uses go off duty.
    bool pauses = false;
    /// Entities wait in it for others to come.
    bool gathers = false;
    /// It sends a copy down each link.
    bool splits = false;
    /// It tells its incoming links apart, and merges what they bring.
    bool joins = false;
    /// It sets the members of batches free, who may be anywhere on their routes.
    bool unpacks = false;
    /// Entities leave the model here.
    bool is_exit = false;
    bool may_end_run = false;
    /// It spends the time of a route's step, or else its own `time`.
    bool spends_time = false;
    Formula time;
    /// Entities that leave for each that enters, in the long run. NaN if that cannot be told.
    double yield = 1;
    /// The units that an entity takes as it enters, and keeps.
    Claims claims;
    /// Its servers use units, not always the same, and may keep some while they wait for others.
    bool uses_units = false;
    bool uses_vary = false;
    bool keeps_units_while_waiting = false;
    Claims releases;
    /// Its entities can be made to stand still while a seize has taken their units.
    bool can_stand_still = false;
    std::optional<Supply> supply;
    std::vector<StockUse> takes;
    std::vector<StockUse> puts;
    /// The stock whose orders it makes.
    Index replenishes = none;
};

/// A simple block, or one part of a compound, as it is compiled. Each kind derives its own.
struct NodePlan : NodeTraits {
    NodePlan() = default;
    NodePlan(const NodePlan&) = delete;
    NodePlan& operator=(const NodePlan&) = delete;
    virtual ~NodePlan() = default;

    // The stages of compiling, in order. Each reports its problems and carries on.

    /// Makes known the types and data columns that any expression may name.
    virtual void declare(Fields&) {}
    /// Reads the fields of its own kind, and sets the traits.
    virtual void compile(Fields& fields) = 0;
    /// Hears of each link that leads to it.
    virtual void add_inlet(Compiler&, LinkPlan&, const Place&) {}
    /// All expressions have been read by now.
    virtual void complete(Compiler&) {}
    /// The neighbours of all nodes are known by now.
    virtual void wire(const Plan&) {}
    /// All for which it may have to wait, so that they can be given their waitlists.
    virtual std::vector<Claims*> all_claims() { return {&claims}; }
    /// Looks for mistakes that only the surrounding nodes show.
    virtual void check(Compiler&) const {}

    /// Its state at the start of a run.
    virtual std::unique_ptr<Node> make_node(const Plan& plan) const = 0;

    bool binds_links() const { return routing == Routing::random || routing == Routing::cycle || binds_on_entry; }

    BlockKind kind = BlockKind::delay;
    Index index = 0;
    /// The block of the model that it is, or is a part of.
    Index block = 0;
    /// It is a later part of a compound, which is one block to whoever watches.
    bool continues_block = false;
    /// Where it stands on the floor; -1 if nowhere, or if nothing moves there.
    int place = -1;
    /// A resource that moves, of those that it claims.
    Index calls = none;
    /// Where entities are once they have entered it; -1 if nowhere, or if no transport asks.
    int leaves_at = -1;

    /// Of the plan's payers, its block's. A later part of a compound has none.
    Index payer = none;
    /// An entity that enters may cost something, end a stay that did, or leave with an order.
    bool keeps_accounts = false;

    std::vector<Assignment> sets;
    /// All that the steps of routes may set as they bring an entity here.
    std::vector<Assignment> step_sets;
    Routing routing = Routing::first;
    Index routing_stream = none;
    std::vector<LinkPlan> links;
    std::optional<LinkPlan> timeout;
    /// Those that are offered its entities in reverse order. Like a time-out, they are no choice of its routing.
    std::vector<LinkPlan> links_from_back;
    /// Into Plan::records.
    std::vector<Index> begins_records, takes_records;
    /// It has some of those, or entities that are between the ends of a record may leave the model here.
    bool concerns_records = false;

    // The rest is worked out by `wire`.

    /// All that it can send to by links or routes, time-outs aside, and all that can send to it.
    std::vector<Index> targets;
    std::vector<Index> feeders;
    /// It has no links, and may send entities along flexible routes.
    bool settles_steps = false;
    /// Where every entity goes, if it has one link and no `when`.
    Index only_way = none;
    /// None of its moves is of an earlier class.
    MoveClass earliest_class = MoveClass::first_choice;
    /// Under `random`, the running sums of the links' weights, if all are constant and none has a `when`.
    std::vector<double> weight_sums;
    /// The nodes whose entities and servers count towards its load under `shortest`.
    std::vector<Index> served_by;

    /// All that an entity's ways and their order depend on, if it is that simple.
    enum class ChoicesBy : std::uint8_t { more, type, bound_link } choices_by = ChoicesBy::more;

    /// Its ready entities are parted into lanes, within which every link treats them alike.
    bool has_lanes = false;
    bool lanes_by_priority = false;
    /// The conditions on the entity alone within its links' `when`. Entities that agree on all share a lane.
    std::vector<Term> tests;
    /// A bit for each, if they read nothing but the type.
    std::vector<std::uint32_t> tests_by_type;
    /// No lanes can be made, so every ready entity must be asked.
    bool asks_each = false;

    /// The nodes whose entities it may refuse, and so must wake when it has room.
    std::vector<Index> refused_nodes;
    Listeners on_enter;
    Listeners on_leave;
};

} // namespace takt::inline core
