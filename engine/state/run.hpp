#pragma once

#include "engine/state/account.hpp"
#include "engine/state/agenda.hpp"
#include "engine/state/draws.hpp"
#include "engine/state/movers.hpp"
#include "engine/state/population.hpp"
#include "engine/state/record.hpp"
#include "engine/state/resources.hpp"
#include "engine/state/staff.hpp"
#include "engine/state/variable.hpp"

namespace takt::inline core {

/// All the state of one replication, as a value. Assigning a fresh one to it starts it again and reuses its memory.
struct Run {
    /// Its draws are yet to be seeded.
    explicit Run(const Plan& plan);

    /// Tells the units of every resource apart, as far as that is cheap. It must not have begun.
    void number_units();
    void clear_statistics();
    std::size_t bytes() const;

    /// Has all look again whom a change concerns.
    void tell(const Listeners& listeners) {
        if (listeners.any) [[unlikely]]
            tell_each(listeners);
    }

    /// For whoever watches. `from` is the node that the entity has left.
    void note(TraceEvent::Kind kind, Index node, const Entity* entity, Index server = none, Index from = none) {
        if (tracing) [[unlikely]]
            add_to_trace(kind, node, entity, server, from);
    }

    /// Throws a RunFault that names the node's block and the time.
    [[noreturn]] void fault(Index node, std::string_view message) const;
    /// The same for the node that holds the most.
    [[noreturn]] void overflow(std::string_view cause) const;
    std::string time_text(Tick time) const;
    /// Such as `entity 7 (orders.csv, line 9)`.
    std::string entity_text(const Entity& entity) const;

    const Plan* plan;
    Tick now = 0;
    /// The model's end, or the instant at which a sink stopped the run.
    Tick end;
    Tick measured_from = 0;
    /// The timers that have rung.
    std::int64_t events = 0;
    bool tracing = false;
    bool is_over = false;
    /// `staff` knows who has which units. Otherwise they are only counted.
    bool tracks_units;

    Agenda agenda;
    Entities entities;
    Nodes nodes;
    Timers timers;
    Draws draws;
    Population population;
    Batches batches;
    std::vector<Resource> resources;
    /// As the plan's. Their members are claimants.
    std::vector<Waitlist> waitlists;
    Holdings holdings;
    /// In the order in which they failed.
    std::vector<Breakdown> breakdowns;
    Movers movers;
    std::vector<Variable> variables;
    std::vector<SchedulePosition> schedules;
    /// The flow times of those who leave at the end of their routes.
    ObservationsByType route_ends;
    std::vector<RecordState> records;
    /// By payer.
    std::vector<Account> accounts;
    /// Of the entities that have left the model since the warm-up, those that were making a stock's order.
    std::int64_t finished_orders = 0;
    std::vector<TraceEvent> trace;
    Staff staff;

private:
    void tell_each(const Listeners& listeners);
    [[gnu::cold]] void add_to_trace(TraceEvent::Kind kind, Index node, const Entity* entity, Index server, Index from);
};

/// Visits the entity, or else all that a batch carries but for the carriers.
void for_each_single(Run& run, const Entity& entity, const auto& visit) {
    if (!entity.is_batch()) [[likely]]
        return visit(run.entities[entity.index]);
    for (const Index e : run.batches.with_contents(run.entities, entity))
        if (!run.entities[e].is_batch())
            visit(run.entities[e]);
}

Token token_of(const Run& run, const Entity& entity);

} // namespace takt::inline core
