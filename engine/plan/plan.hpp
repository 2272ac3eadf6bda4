#pragma once

#include "engine/data/arrivals.hpp"
#include "engine/expression/term.hpp"
#include "engine/plan/cells.hpp"
#include "engine/plan/compile.hpp"

#include <cmath>
#include <optional>

// A plan is made of nodes. Node n is block n; a machine group is a queue there, and has its facility as a further node.
namespace takt::inline core {

inline constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max() / 2;
inline constexpr Tick no_time = -1;
/// A leap looks at all of a station's servers for each entity, which is slower than the general loop beyond this.
inline constexpr std::uint32_t most_plain_servers = 128;

/// Allows for the rounding in such as `0.1 * 30`.
inline bool is_nearly_whole(double value) {
    return !(std::abs(value - std::round(value)) > 1e-9);
}
/// `value` must not be negative.
inline std::int64_t to_count(double value) {
    return value < 1e18 ? std::llround(value) : unlimited;
}

/// A field, ready to be read. The common forms need no tree.
struct Formula {
    /// `draw` is a continuous distribution with constant arguments.
    enum class Form : std::uint8_t { absent, constant, draw, general };

    Form form = Form::absent;
    Family family = Family::uniform;
    std::uint8_t argument_count = 0;
    Index stream = none;
    /// Into Plan::origins.
    Index origin = none;
    /// A constant's value is the first.
    std::array<double, 3> arguments{};

    explicit operator bool() const { return form != Form::absent; }
    bool is_constant() const { return form == Form::constant; }
    double value() const { return arguments[0]; }
    Distribution distribution() const { return {family, {arguments.data(), argument_count}}; }
};

/// The part of a formula that the common forms seldom need.
struct Origin {
    Term term;
    Usage usage;
    Place place;
    std::string text;
};

struct Assignment {
    /// An attribute, a variable, `priority` or `type`.
    Reading target;
    Formula value;
};

struct Claim {
    Index resource = 0;
    std::int64_t units = 0;
};
using Claims = std::vector<Claim>;

/// A number that is followed as it changes.
struct LevelPlan {
    enum Kind : std::uint8_t { units, servers, rate };

    Kind kind = units;
    /// The resource, facility or generator.
    Index of = 0;
};

/// Who must look again when something changes.
struct Listeners {
    void add_node(Index node) { any = true, nodes.push_back(node); }
    void add_level(Index level) { any = true, levels.push_back(level); }

    /// Most changes concern nobody, which this tells at one look.
    bool any = false;
    std::vector<Index> nodes;
    /// Into Plan::levels.
    std::vector<Index> levels;
};

struct LinkPlan {
    Index to = 0;
    /// Its place among the links that lead to a join.
    Index port = 0;
    Index count = 1;
    bool overflow = false;
    /// Its `when` reads more than the entity, so waiting can change the answer.
    bool gate = false;
    Formula when;
    Formula weight;
};

enum class Routing : std::uint8_t { first, random, cycle, shortest };
enum class Order : std::uint8_t { priority, fifo, lifo, random };

/// What decides whether a node takes an entity, in the cases that are quick to tell.
enum class Door : std::uint8_t { open, spare_server, room, other };

/// The steps of an instant. `impossible` is for an entity that cannot move.
enum class MoveStep : std::uint32_t { first_choice = 1, work_or_queue, later_choice, time_out, impossible };

struct NodePlan {
    /// Never `machine_group`.
    BlockKind kind = BlockKind::delay;
    Routing routing = Routing::first;
    /// It offers its entities in an order of its own: a queue or a batch.
    bool is_queue = false;
    /// Entering it is step 2 of an instant.
    bool starts_work = false;
    bool may_refuse = false;
    Door door = Door::open;
    /// What parts its ready entities into lanes, beside their links: see `tests`.
    bool has_lanes = false;
    bool lanes_by_priority = false;
    /// No lanes can be made, so every ready entity must be asked.
    bool asks_each = false;
    Index block = 0;
    /// Into the plan's and the run's array for its kind.
    Index part = 0;
    /// Where every entity goes, if it has one link and no `when`.
    Index only_way = none;
    Index only_port = 0;
    MoveStep only_step = MoveStep::impossible;
    /// The facility, on both nodes of a queue and a facility that only it feeds, if no choice, condition or `set` is
    /// involved.
    Index station = none;
    std::vector<Assignment> sets;
    Listeners on_enter;
    Listeners on_leave;
    std::vector<LinkPlan> links;
    /// Under `random`, the running sums of their weights, if all are constant and none has a `when`.
    std::vector<double> weight_sums;
    /// The claimants whose wait for a resource depends on who is ready here.
    std::vector<Index> reviews;
    /// Of a claimant: each resource that it needs, and its place among the claimants of that.
    std::vector<std::pair<Index, Index>> claimant_places;
    /// The conditions on the entity alone within its links' `when`. Entities that agree on all are treated alike.
    std::vector<Term> tests;
    /// All that it can send to by links or routes, time-outs aside, and all that can send to it.
    std::vector<Index> targets;
    std::vector<Index> feeders;
    /// The facilities that count towards a queue's load under `shortest`.
    std::vector<Index> served_by;
};

struct GeneratorPlan {
    enum class Supply : std::uint8_t { interval, rate, file, on_demand };

    /// A column of the file that an expression reads.
    struct Column {
        const Arrivals::Cells* cells = nullptr;
        Index slot = 0;
        std::vector<Index> texts;
    };

    Supply supply = Supply::on_demand;
    /// Otherwise the first arrival is one interval after the start.
    bool arrives_at_start = false;
    Index node = 0;
    Formula interval, rate, start, stop, count, group, lot;
    std::vector<Index> types;
    std::vector<Formula> weights;
    /// Their running sums, if all are constant.
    std::vector<double> weight_sums;
    Index type_stream = none;
    /// For the arrivals at a rate.
    Index arrival_stream = none;
    std::shared_ptr<const Arrivals> file;
    std::vector<Index> file_types;
    std::vector<Column> columns;
    /// Where the file's routes begin in Plan::steps.
    Index first_step = 0;
};

struct QueuePlan {
    std::int64_t capacity = unlimited;
    Order order = Order::priority;
    Index node = 0;
    Index order_stream = none;
    /// The other half of a machine group.
    Index machines = none;
    Formula order_by, patience, target;
    std::optional<LinkPlan> timeout;
};

struct FacilityPlan {
    enum class Preempt : std::uint8_t { no, resume, restart };

    /// Fixed servers, and none of the features below `time`.
    bool plain = true;
    bool pauses = false;
    /// A pause or a higher priority can take work from its server.
    bool interrupts = false;
    bool fails_by_calendar = false;
    Preempt preempt = Preempt::no;
    Index node = 0;
    Formula time;
    Formula servers;
    /// The most servers that it can ever have.
    std::int64_t most = unlimited;
    Claims uses;
    bool has_setup = false;
    Formula setup;
    std::map<std::pair<Index, Index>, Formula> setup_table;
    Formula between, repair;
    Claims crew;
    /// The least priority that pre-empts.
    double preempt_from = -std::numeric_limits<double>::infinity();
};

struct SinkPlan {
    Formula stop_after, target;
};

struct JoinPlan {
    Formula match;
    std::int64_t capacity = unlimited;
    /// By port.
    std::vector<Index> counts;
};

struct BatchPlan {
    std::int64_t size = 1;
    std::int64_t least = 1;
    std::int64_t capacity = unlimited;
    Formula max_wait, match;
};

/// A route is a run of steps that ends with one that has no node.
struct Step {
    Index node = none;
    /// Into Plan::step_times, and the entity's slot that keeps the draw; none if `time` holds.
    Index formula = none;
    Index slot = none;
    /// The stream of a formula that is one plain draw.
    Index stream = none;
    /// It reads what the entity is given after its creation, so it is drawn when first needed.
    bool deferred = false;
    Tick time = no_time;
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
    Listeners listeners;
};

struct VariablePlan {
    Formula first;
    Listeners listeners;
};

struct ResourcePlan {
    Formula units;
    std::int64_t most = unlimited;

    /// With this many free, no change matters to anybody: the largest claim, unless an expression reads the number.
    std::int64_t plenty = 0;
    /// Those whose expressions read it.
    Listeners listeners;
    /// The nodes that need it to take an entity: seize blocks, and facilities whose work uses it.
    std::vector<Index> claimants;
    /// Those of the facilities whose work can be interrupted.
    std::vector<Index> interruptible_users;
};

struct Plan {
    Outline outline;

    std::vector<NodePlan> nodes;
    /// By block: the node that entities leave it from.
    std::vector<Index> exits;
    std::vector<GeneratorPlan> generators;
    std::vector<QueuePlan> queues;
    std::vector<FacilityPlan> facilities;
    std::vector<Formula> delays;
    std::vector<SinkPlan> sinks;
    /// Of seize and release blocks.
    std::vector<Claims> claims;
    std::vector<JoinPlan> joins;
    std::vector<BatchPlan> batches;

    /// For each of the outline's type names.
    std::vector<TypePlan> types;
    /// Types below this have statistics of their own.
    Index reported_types = 1;
    /// Step 0 is the empty route.
    std::vector<Step> steps{Step()};
    std::vector<Formula> step_times;
    std::vector<SchedulePlan> schedules;
    std::vector<VariablePlan> variables;
    std::vector<ResourcePlan> resources;

    /// Each entity has this many numbers beside it. The attributes come first.
    Index slots = 0;
    std::vector<std::string> attribute_names;
    /// Only if the model splits.
    Index family_slot = none;
    /// Only if it replays a file.
    Index row_slot = none;

    std::vector<Origin> origins;
    std::vector<std::uint64_t> stream_keys;
    /// By node, for `random` routing.
    std::vector<Index> routing_streams;
    Index sequences = 0;

    Listeners clock_listeners;
    /// In the order in which they are read: all resources, then the servers and the rates that can change.
    std::vector<LevelPlan> levels;
    bool may_deadlock = false;
    /// Only if the model has nothing but plain stations: about the most arrivals and services in a tick.
    std::optional<double> plain_pace;
    /// Of such a model, the queues that a generator reaches without a fork or a junction on the way, in that order.
    std::vector<Index> line_stations;

    /// One for each row of the outline, then those that only measures read.
    std::vector<Cell> cells;
    std::vector<Formula> measures;

    const std::string& name_of(Index node) const { return outline.model.blocks[nodes[node].block].name; }
    const std::string& resource_name(Index resource) const { return outline.model.resources.entries[resource].name; }

    const Usage& usage(const Formula& formula) const {
        static const Usage nothing;
        return formula.origin == none ? nothing : origins[formula.origin].usage;
    }
    MoveStep step_of(Index from, Index to, bool is_first_choice) const {
        if (to != none && nodes[to].starts_work)
            return MoveStep::work_or_queue;
        if (!is_first_choice)
            return MoveStep::later_choice;
        return nodes[from].is_queue ? MoveStep::work_or_queue : MoveStep::first_choice;
    }
    /// The units that must be free for the node to take an entity.
    const Claims& claims_of(Index node) const {
        static const Claims nothing;
        const NodePlan& own = nodes[node];
        return own.kind == BlockKind::facility ? facilities[own.part].uses
               : own.kind == BlockKind::seize  ? claims[own.part]
                                               : nothing;
    }

    bool passes_through(Index node) const {
        return nodes[node].kind == BlockKind::queue && queues[nodes[node].part].capacity == 0;
    }
};

} // namespace takt::inline core
