#pragma once

#include "engine/blocks/kind.hpp"

#include <map>

namespace takt::inline core {

/// `key` and `label` are those of the number of servers.
FieldList working_fields(std::string_view key, std::string_view label);
FieldList stop_fields();
std::vector<StopPlan> compile_stops(Fields& fields);
const FigureList& facility_figures();

/// What a server does with an entity, in order. `none` is before the first and after the last, and uses no units.
struct Phase {
    enum Kind : std::uint8_t { setup, load, work, unload, none };
    static constexpr std::size_t count = none + 1;
};

/// What becomes of the units in use when one phase follows another.
struct Handover {
    Claims given_back, kept, missing;
};

struct FacilityPlan final : NodePlan {
    /// In the order of the field's choices.
    enum class Preempt : std::uint8_t { no, resume, restart };

    void compile(Fields& fields) override;
    void wire(const Plan& plan) override;
    std::vector<Claims*> all_claims() override;
    std::unique_ptr<Node> make_node(const Plan&) const override;

    /// A server takes one entity, and after any setup does nothing but its work.
    bool has_one_phase() const { return !has_phases && !takes_loads && !counts_vary && !awaits_units; }
    /// An entity only takes a server, works and leaves, although a stop may come between.
    bool has_simple_work() const { return has_one_phase() && !has_setup && !uses_units && !preempts && !pauses; }
    /// Its servers are fixed, and nothing takes their time but the work.
    bool only_works() const { return has_simple_work() && servers.is_constant() && stops.empty(); }
    bool has_handling() const { return load || unload; }
    const Handover& handover(Phase::Kind from, Phase::Kind to) const {
        return handovers_[uses_units ? from * Phase::count + to : 0];
    }

    Formula servers;
    /// The most that it can ever have.
    std::int64_t most = unlimited;
    bool has_setup = false;
    Formula setup, setup_by;
    /// By the keys of what the server is set up for, and of what it is to be.
    std::map<std::pair<std::uint64_t, std::uint64_t>, Formula> setup_table;
    /// Its phases may differ in the units that they use.
    bool has_phases = false;
    Formula load, unload;
    /// How many units it uses depends on the entity; or that, or which.
    bool counts_vary = false;
    bool asks_by_entity = false;
    /// A phase may have to wait for units that it has to get there.
    bool awaits_units = false;
    /// A server takes several entities at a time.
    bool takes_loads = false;
    /// The queue whose entities share its servers, if they do. It is then no Facility in a run, but SharedServers.
    Index shared_by = none;
    std::vector<StopPlan> stops;
    Preempt preempt = Preempt::no;
    /// The least priority that pre-empts.
    double preempt_from = -std::numeric_limits<double>::infinity();

private:
    void compile_servers(Fields& fields);
    void compile_setup(Fields& fields);
    void compile_phases(Fields& fields);

    /// Without units there is only one, which is empty.
    std::vector<Handover> handovers_;
};

/// Whether its value for an entity is known before the entity enters, and stays the same while it waits.
inline bool is_foreseeable(const Formula& time) {
    const Usage& usage = time.usage();
    return !usage.draws && !usage.changes() && !usage.reads(Source::work_left);
}

} // namespace takt::inline core
