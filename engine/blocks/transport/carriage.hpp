#pragma once

#include "engine/blocks/kind.hpp"

// A transport is a queue, in which entities wait for a unit, and a carriage, in which they are on their way.
namespace takt::inline core {

struct CarriagePlan final : NodePlan {
    void compile(Fields& fields) override;
    void complete(Compiler&) override { binds_on_entry = links.size() > 1; }
    std::vector<Claims*> all_claims() override { return {&unit}; }
    void check(Compiler& compiler) const override;
    std::unique_ptr<Node> make_node(const Plan&) const override;

    /// One of what carries. Empty if entities walk, at this speed.
    Claims unit;
    double speed = 0;
    Formula load, unload;
};

/// That of the first placed block along sole links from this node; -1 if there is none.
int place_ahead(const Plan& plan, Index node);
/// Whether nobody who comes to the transport with this queue from that place needs to be moved.
bool lets_all_pass(const Plan& plan, Index queue, int from);

class Carriage final : public NodeOf<Carriage, CarriagePlan> {
public:
    /// For those who have not waited in the queue, since they need no unit.
    static constexpr Index unaided_port = 1;

    using NodeOf::NodeOf;

    // dispatch.cpp: what the queue before it asks
    /// Settles where an entity goes that has just entered the transport. False if it needs no unit to get there.
    bool dispatch(Run& run, Entity& entity);
    /// It is no longer on its way: it has arrived, or given up waiting.
    void call_off(Run& run, const Entity& entity) const;
    /// Whether an entity that has not yet entered the transport is sure to need no unit.
    bool will_pass(const Run& run, const Entity& entity) const;
    double distance_to_free_unit(const Run& run, const Entity& entity) const;

    // carriage.cpp: the way itself
    bool accepts(Run& run, Entity& entity, Index) override;
    void enter(Run& run, Entity& entity, Index port) override;
    void on_timer(Run& run, Entity& entity) override;
    void leave(Run& run, Entity& entity);

    // waits.cpp: what it says of itself
    Needs needs_to_enter(const Run& run, const Entity& entity, Index) const override;
    Wait waits_for(const Run& run, const Entity& entity) const override;
    Occupants occupants_for(const Run& run, const Entity& entity) const override;
    std::string why_not_gone(Run& run, const Entity& entity, const std::string& reasons) override;
    std::string_view timer_text(const Run& run, const Timer& timer) const override;
    void show(const Run& run, BlockView& view, std::size_t most_servers) const override;
    void show_movement(const Run& run, Snapshot& snapshot) const override;
    std::size_t further_bytes() const override { return bytes_of(trips_) + bytes_of(free_trips_); }

private:
    /// An entity has the number of its trip as its `server`, unless it only passes.
    struct Trip {
        enum Stage : std::uint8_t { fetching, loading, travelling, unloading, arrived };

        /// `none` while this is free.
        Index entity = none;
        Stage stage = fetching;
        Tick began = 0;
        Tick ends = 0;
        /// Of the entity. Its times are known once it sets off.
        Journey journey;
    };

    /// A link, or else the node of the next step; `none` for one that has done its route.
    Index way_of(const Run& run, const Entity& entity) const;
    Index node_along(Index way) const { return plan->links.empty() ? way : plan->links[way].to; }
    Index choose_way(Run& run, Entity& entity);
    /// -1 if it need not be moved.
    int destination(const Run& run, const Entity& entity, Index next_node) const;

    void go_on_from(Run& run, Entity& entity, Trip& trip);
    Tick begin_stage(Run& run, Entity& entity, Trip& trip);
    void offer_on_its_way(Run& run, Entity& entity);
    /// Empty if it walks or passes.
    static std::span<const Grant> unit_of(const Run& run, const Entity& entity) {
        return run.staff.held_by(entity.index, Taker::work);
    }
    std::string carrier_of(const Run& run, const Entity& entity) const;
    ServerView view_of(const Run& run, const Entity& entity) const;

    std::vector<Trip> trips_;
    std::vector<Index> free_trips_;
};

} // namespace takt::inline core
