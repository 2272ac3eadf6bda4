#pragma once

#include "engine/kernel/event_set.hpp"
#include "engine/random/durations.hpp"
#include "engine/state/facility_state.hpp"
#include "engine/state/key_map.hpp"
#include "engine/state/ready_set.hpp"
#include "engine/state/trace.hpp"
#include "engine/stats/tally.hpp"

namespace takt::inline core {

struct Timer {
    /// At one instant, those up to `delay_ends` come first, and `arrival` and `bell` last.
    enum Kind : std::uint8_t {
        stint_ends,
        delay_ends,
        patience_ends,
        batch_due, // of an entity
        schedule_changes,
        server_fails,
        repair_ends, // these alone do not keep a run going
        arrival,
        bell // of a generator; the bell rings at its start and stop
    };

    Timer() = default;
    Timer(Tick time, Kind kind, Index subject, std::uint32_t stamp)
        : time(time), stamp(stamp), packed_(subject << 4 | kind) {}

    Kind kind() const { return static_cast<Kind>(packed_ & 15); }
    /// An entity, schedule, facility or generator.
    Index subject() const { return packed_ >> 4; }
    bool is_background() const { return kind() >= schedule_changes && kind() <= repair_ends; }

    Tick time;
    /// For a failure or repair, which is never cancelled, the server.
    std::uint32_t stamp;

private:
    std::uint32_t packed_;
};

struct NodeState {
    /// A facility keeps its own account of time, so it gives none.
    void count_in() { ++entered, inside.add_untimed(1); }
    void count_out() { ++left, inside.add_untimed(-1); }
    void count_in(Tick now) { ++entered, inside.add(1, now); }
    void count_out(Tick now) { ++left, inside.add(-1, now); }

    bool anything_waits() const { return ready.size() > 0 || has_other_moves; }

    ReadySet ready;
    bool to_examine = false;
    /// Of a claimant: whether it is in Run::to_review, and whether its resources tell it of changes.
    bool to_review = false;
    bool is_listening = false;
    /// A facility with interrupted work, or a queue in which somebody's patience has run out.
    bool has_other_moves = false;
    /// The next link under `cycle`.
    Index turn = 0;
    /// Since time 0.
    std::int64_t entered = 0;
    std::int64_t left = 0;
    Level inside;
    /// Of the stays that ended since the warm-up.
    TickSum time_spent = 0;
    std::int64_t stays = 0;
    std::int64_t entered_in_warmup = 0;
};

struct GeneratorState {
    /// Whether it may yet create an entity.
    bool has_more(Tick now) const { return left_to_make > 0 && now < stop; }

    Tick start = 0;
    Tick stop = never;
    std::int64_t left_to_make = unlimited;
    std::int64_t lot = 1;
    std::int64_t left_in_lot = 0;
    /// The next of its file.
    std::size_t row = 0;
    Index type = 0;
    Index draft = none;
    Tick next_arrival = 0;
    std::uint32_t arrival_timer = 0;
    std::uint32_t bell_timer = 0;
    /// Under a rate: how much of it must add up before the next arrival, as of `exposed`.
    double exposure = 0;
    double rate = 0;
    Tick exposed = 0;
};

struct QueueState {
    /// A copy, since the entity may yet be served and its place in the pool be used again.
    struct Late {
        Index index;
        Entity entity;
    };

    std::int64_t timed_out = 0;
    /// A heap in the queue's order.
    std::vector<Late> late;
};

/// Waits or flow times of one type at one place.
struct alignas(64) Observations {
    void add(Tick duration, Tick target) {
        durations.add(duration);
        within_target += duration <= target ? 1 : 0;
    }

    Tally durations;
    std::int64_t within_target = 0;
};

struct JoinState {
    /// First in, first out, through Entity::next.
    struct Parts {
        Index first = none;
        Index last = none;
        Index size = 0;
    };

    /// By port.
    using Set = boost::container::small_vector<Parts, 2>;

    /// By the value of `match`.
    KeyMap<Set> waiting;
    std::vector<std::int64_t> held;
};

struct Batch {
    std::vector<Index> members;
    std::uint64_t key = 0;
    /// How far it has carried its members along their routes.
    Index steps_taken = 0;
};

struct ResourceState {
    std::int64_t units = 0;
    /// There are enough free units for any claim.
    bool is_plentiful = false;
    /// Those of the plan's `claimants` to which a change may matter. Thousands can share it, but few wait at a time.
    IndexSet listening;
    Level in_use;
    Level on_duty;
    Level overtime;
};

struct VariableState {
    double value = unset;
    double at_warmup = 0;
    double area = 0;
    Tick changed = 0;
};

struct ScheduleState {
    double value = 0;
    Index next = 0;
    Tick period_start = 0;
};

struct Census {
    std::int64_t created = 0, copies = 0, finished = 0, merged = 0;
};

/// All the state of one replication, as a value. What changes it is in `blocks`.
struct Run {
    /// Empties everything but keeps the memory.
    void reset(const Plan& new_plan, std::int64_t replication);
    void clear_statistics();
    std::size_t bytes() const;

    // Entities

    /// A blank one. References to others may not outlast this call.
    Index allocate() {
        Index e = first_free;
        if (e == none)
            e = grow_pool();
        first_free = entities[e].next;
        entities[e] = {};
        if (plan->slots > 0)
            blank_slots(e);
        return e;
    }

    /// The same in all but that it holds nothing and carries nobody.
    Index allocate_like(Index e);

    void release(Index e) {
        entities[e].node = none;
        entities[e].next = std::exchange(first_free, e);
    }

    double& slot(Index e, Index n) { return slots[std::size_t{e} * plan->slots + n]; }
    double slot(Index e, Index n) const { return slots[std::size_t{e} * plan->slots + n]; }
    /// The units that the entity has seized, by ascending resource.
    std::span<const Claim> held_by(Index e) const {
        return e < holdings.size() ? holdings[e] : std::span<const Claim>();
    }

    std::int64_t size_of(Index e) const {
        return entities[e].batch == none ? 1 : std::ssize(batches[entities[e].batch].members);
    }

    std::int64_t family_of(Index e) const {
        return plan->family_slot == none || std::isnan(slot(e, plan->family_slot))
                   ? entities[e].id
                   : static_cast<std::int64_t>(slot(e, plan->family_slot));
    }

    /// The slot holds it bit for bit. No row has the bits of a NaN.
    FileRow origin_of(Index e) const {
        return plan->row_slot == none || std::isnan(slot(e, plan->row_slot))
                   ? FileRow()
                   : std::bit_cast<FileRow>(slot(e, plan->row_slot));
    }

    /// For a queue, `row` is its part. For a sink see `sink_row`.
    Observations& observed(Index row, Index type) {
        return observations[std::size_t{row} * plan->reported_types + (type < plan->reported_types ? type : 0)];
    }

    /// One past the last sink is for entities that leave at the end of their routes.
    Index sink_row(Index sink) const { return static_cast<Index>(plan->queues.size()) + sink; }

    // Timers

    /// Returns the stamp, or 0 if the time never comes.
    std::uint32_t set_timer(Tick time, Timer::Kind kind, Index subject) {
        if (time >= never)
            return 0;
        last_stamp += last_stamp == ~std::uint32_t{0} ? 2 : 1;
        if (kind != Timer::patience_ends) {
            timers.push({time, kind, subject, last_stamp});
        } else {
            doubtful_timers.emplace_back(time, kind, subject, last_stamp);
            first_doubtful = std::ssize(doubtful_timers) > 2 * most_doubtful ? 0 : std::min(first_doubtful, time);
        }
        return last_stamp;
    }

    void set_background_timer(Tick time, Timer::Kind kind, Index subject, Index server = 0) {
        if (time >= never)
            return;
        timers.push({time, kind, subject, server});
        ++background_timers;
    }

    void cancel(std::uint32_t& stamp) {
        if (std::exchange(stamp, 0) != 0)
            ++cancelled_timers;
    }

    bool is_cancelled(const Timer& timer) const {
        if (timer.kind() < Timer::schedule_changes)
            return entities[timer.subject()].timer != timer.stamp;
        if (timer.is_background())
            return false;
        const GeneratorState& generator = generators[timer.subject()];
        return (timer.kind() == Timer::arrival ? generator.arrival_timer : generator.bell_timer) != timer.stamp;
    }

    /// `never` if there is none.
    Tick next_time() {
        if (timers.empty() || timers.top().time >= first_doubtful || (cancelled_timers > 0 && needs_sweeping()))
            [[unlikely]]
            sweep_timers();
        return timers.empty() ? never : timers.top().time;
    }

    /// Cancelled ones too.
    template <class Visit>
    void for_each_timer(Visit visit) const {
        timers.for_each(visit);
        std::ranges::for_each(doubtful_timers, visit);
    }

    /// With many entities, waiting for their memory takes most of the time unless it is asked for early.
    void prefetch(Index e) const {
        __builtin_prefetch(&entities[e].id);
        __builtin_prefetch(&entities[e].entered);
        __builtin_prefetch(&entities[e].batch);
    }

    bool only_background_is_left() const {
        return std::ssize(timers) + std::ssize(doubtful_timers) == cancelled_timers + background_timers;
    }

    // Waking

    void wake(Index node) {
        NodeState& state = nodes[node];
        if (!state.to_examine && state.anything_waits()) {
            state.to_examine = true;
            to_examine.push_back(node);
        }
    }

    void tell(const Listeners& listeners) {
        if (!listeners.any)
            return;
        for (const Index node : listeners.nodes)
            wake(node);
        if (!listeners.levels.empty()) [[unlikely]]
            outdate(listeners.levels);
    }

    /// The claimant listens to its resources until the end of the instant, and is then looked at: see `end_review`.
    void review(Index claimant) {
        NodeState& state = nodes[claimant];
        if (std::exchange(state.to_review, true))
            return;
        to_review.push_back(claimant);
        if (!state.is_listening)
            set_listening(claimant, true);
    }

    /// Who is ready at the node may have changed.
    void review_for(Index node) {
        for (const Index claimant : plan->nodes[node].reviews)
            review(claimant);
    }

    void set_listening(Index claimant, bool on) {
        nodes[claimant].is_listening = on;
        for (const auto& [resource, place] : plan->nodes[claimant].claimant_places)
            resources[resource].listening.set(place, on);
    }

    // Watching

    void note(TraceEvent::Kind kind, Index node, Index e, Index server = none, Index from = none) {
        if (tracing) [[unlikely]]
            add_to_trace(kind, node, e, server, from);
    }

    /// Throws a RunFault that names the node's block and the time.
    [[noreturn]] void fault(Index node, std::string_view message) const;
    /// The same for the node that holds the most.
    [[noreturn]] void overflow(std::string_view cause) const;
    [[noreturn]] void refuse_more_entities() const;
    std::string time_text(Tick time) const;
    /// Such as `entity 7 (orders.csv, line 9)`.
    std::string entity_text(Index e) const;

    const Plan* plan = nullptr;
    Tick now = 0;
    /// The model's end, or the instant at which a sink stopped the run.
    Tick end = never;
    Tick measured_from = 0;
    bool tracing = false;
    bool levels_changed = false;

    bool repairs_may_start = false;

    EventSet<Timer> timers;
    /// Those for patience, which are mostly cancelled. They wait here unsorted until one may be next, or they are many.
    std::vector<Timer> doubtful_timers;
    Tick first_doubtful = never;
    std::uint32_t last_stamp = 0;
    std::int64_t cancelled_timers = 0;
    std::int64_t background_timers = 0;
    std::int64_t events = 0;
    std::int64_t moves = 0;

    Entities entities;
    Index first_free = none;
    std::vector<double> slots;
    /// By entity, but only as far as any has seized units or lost its server.
    std::vector<Claims> holdings;
    std::vector<Work> displaced_work;
    std::int64_t last_id = 0;
    /// Numbers the entries to queues.
    std::int64_t last_order = 0;
    std::int64_t alive = 0;
    Level families;
    /// By family, how many more than one it has.
    KeyMap<std::int64_t> relatives;
    Census census;

    std::vector<NodeState> nodes;
    /// An entity that has just become ready. Most move on at once, and so never join their node's ready set.
    Index newcomer = none;
    std::vector<Index> to_examine;
    std::vector<Index> to_review;
    /// Of the plan's levels: those to be read again, and those that have changed since `pause_excess`.
    IndexSet outdated_levels;
    IndexSet shifted_levels;
    /// Generators whose rate is to be read at the end of the instant.
    std::vector<Index> outdated_rates;
    std::vector<GeneratorState> generators;
    std::vector<QueueState> queues;
    std::vector<FacilityState> facilities;
    /// Facilities and servers that wait for a repair, in the order in which they failed.
    std::vector<std::pair<Index, Index>> broken;
    /// By sink, how many more may leave there before the run ends.
    std::vector<std::int64_t> sink_quotas;
    std::vector<JoinState> joins;
    /// By batch block and value of `match`, the carrier that is still filling.
    std::vector<KeyMap<Index>> filling;
    std::vector<Batch> batches;
    std::vector<Index> free_batches;
    std::vector<Observations> observations;
    std::vector<ResourceState> resources;
    std::vector<VariableState> variables;
    std::vector<ScheduleState> schedules;
    std::vector<Stream> streams;
    /// By stream.
    std::vector<Durations> durations;
    std::vector<Index> turns;
    std::vector<TraceEvent> trace;

private:
    static constexpr std::int64_t most_doubtful = 128;

    [[gnu::cold]] Index grow_pool();
    void blank_slots(Index e);
    void outdate(const std::vector<Index>& levels);
    bool is_cluttered() const { return cancelled_timers > 2 * most_doubtful + std::ssize(timers) / 2; }
    bool needs_sweeping() { return is_cancelled(timers.top()) || is_cluttered(); }
    void sweep_timers();
    void sift_doubtful();
    [[gnu::cold]] void add_to_trace(TraceEvent::Kind kind, Index node, Index e, Index server, Index from);
};

} // namespace takt::inline core
